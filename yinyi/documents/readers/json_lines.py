"""JSON Lines: one record a line, with `text` and optionally `id`, `title`, `url` and `date`."""

import json
import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from typing import Any

import orjson

from yinyi.documents.document import Document, Reading, SkippedError, mended_document
from yinyi.documents.encodings import (
    ENCODING_ADVICE,
    UNKNOWN_ENCODING,
    clean_text,
    decoded,
    guessed_encoding,
    is_garbled,
)
from yinyi.documents.readers.dates import find_date
from yinyi.documents.readers.markup import without_markup
from yinyi.text.tracing import Traced

TEXT_FIELDS = ("text", "content", "body")
URL_FIELDS = ("url", "u", "warc-target-uri")
DATE_FIELDS = ("date", "ts", "timestamp", "warc-date", "date_download")
NESTS = ("warc_headers", "meta", "metadata")
"""Where OSCAR, Dolma and datatrove keep a record's address and date. HPLT has `u` and `ts`, and mC4 `timestamp`."""
RECORD_FIELDS = ("id", "title", *TEXT_FIELDS, *URL_FIELDS, *DATE_FIELDS, *NESTS)
NOT_JSON = "not valid JSON"
NO_TEXT = 'no "text" field'
JSON_START = re.compile(rb'(?:(?:```|//).*\n)?\s*\[?\s*\{\s*"')
"""The first record, perhaps under a code fence or a comment."""
WHOLE_JSON = re.compile(rb"\s*(?:\[\s*\{|\{[ \t]*[\r\n])")
"""The start of an array of records or of an indented record, neither of which can be read a line at a time."""

_sources_with_odd_dates: set[str] = set()
log = logging.getLogger(__name__)


def json_documents(data: bytes, reading: Reading) -> Iterator[Document | SkippedError]:
    for line, record in json_records(data, reading):
        yield record if isinstance(record, SkippedError) else record_document(record, reading.source, line)


def json_records(data: bytes, reading: Reading) -> Iterator[tuple[int, Any]]:
    """Each value with its line (in an array, its position). A line that is not JSON gives a `SkippedError`."""
    if WHOLE_JSON.match(reading.head):
        value = _lenient_json(decoded(data, reading.source, reading.encoding), reading.source)
        yield from enumerate(value if isinstance(value, list) else [value], 1)
        return
    if encoding := reading.encoding:
        data, encoding = data.decode(encoding, "replace").encode(), "utf-8"
    for number, line in enumerate(BytesIO(data) if b"\n" in data else data.splitlines(), reading.first_line):
        try:
            yield number, orjson.loads(line)
        except orjson.JSONDecodeError:
            encoding = encoding or guessed_encoding(data, reading.source)
            text, place = line.decode(encoding, "replace"), f"{reading.source}, line {number}"
            if is_garbled(text, guessed=not reading.encoding):
                yield number, SkippedError(place, UNKNOWN_ENCODING, ENCODING_ADVICE)
            elif text := clean_text(text).strip().lstrip("\x1a\ufeff"):
                yield number, _lenient_json(text, place)


def record_document(record: Any, source: str, line: int) -> Document | SkippedError:
    """A record of JSON Lines or Parquet as a document, its title as the first line."""
    if not isinstance(record, dict):
        return SkippedError(f"{source}, line {line}", "not a JSON object")
    text = record.get("text")
    if not isinstance(text, str) or "id" not in record:
        record = {key.strip().lower(): value for key, value in record.items()}
        if (text := _text_of(record)) is None:
            return SkippedError(f"{source}, line {line}", NO_TEXT, f"it has {', '.join(record)[:200]}")
    title, url, name = record.get("title"), _field(record, URL_FIELDS), record.get("id")
    title = title if title and isinstance(title, str) else ""
    text = text.removeprefix(title + "\n") if title else text
    url = clean_text(url) if url and isinstance(url, str) else None
    name = url or f"{source}:{line}" if name is None or name == "" else clean_text(str(name))
    written = _field(record, DATE_FIELDS)
    date = find_date(written) if written else None
    if written and not date and source not in _sources_with_odd_dates:
        _sources_with_odd_dates.add(source)
        log.warning("%s, line %d: ignoring dates like %.40r; write them as 2024-11-17.", source, line, written)
    return mended_document(name, without_markup(Traced(clean_text(text))).text, url, date, title=clean_text(title))


def _field(record: Mapping[str, Any], names: Iterable[str], depth: int = 2) -> Any:
    """The first of some fields that a record has, at its top or in its metadata."""
    if value := next(filter(None, map(record.get, names)), None):
        return value
    nests = (nest for nest in map(record.get, NESTS) if depth and isinstance(nest, dict))
    return next(filter(None, (_field(nest, names, depth - 1) for nest in nests)), None)


def _text_of(record: Mapping[str, Any]) -> str | None:
    for field in TEXT_FIELDS:
        match record.get(field, False):
            case str(text):
                return text
            case None:
                return ""
            case list(paragraphs) if all(isinstance(paragraph, str) for paragraph in paragraphs):
                return "\n".join(paragraphs)
    return None


def _lenient_json(text: str, place: str) -> Any:
    """A value that orjson refuses and scrapers write: with NaN, raw tabs, or half of a surrogate pair."""
    try:
        value = json.loads(text, strict=False)
        return json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
    except (ValueError, RecursionError) as error:
        detail = f"{error.msg} at character {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else str(error)
        return SkippedError(place, NOT_JSON, detail)
