"""Which reader a file needs. A signature decides; failing that the name, and failing that the look of the start."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.encodings import refuse_binary
from yinyi.documents.readers.html import html_documents
from yinyi.documents.readers.json_lines import JSON_START, WHOLE_JSON, json_documents
from yinyi.documents.readers.mediawiki import PAGE_END, wiki_documents
from yinyi.documents.readers.parquet import batch_documents, parquet_documents
from yinyi.documents.readers.plain_text import text_documents
from yinyi.documents.readers.warc import RECORD_END, warc_documents
from yinyi.documents.streams.blocks import LINE_END, Boundary
from yinyi.documents.streams.opening import LARGEST_RECORD


@dataclass(frozen=True, slots=True)
class Format:
    read: Callable[[Any, Reading], Iterator[Document | SkippedError]]
    """From a block of whole records to documents."""
    boundary: Boundary | None = None
    """Where a file may be cut. Without one it is read whole, up to `largest` bytes."""
    largest: int = LARGEST_RECORD
    counts_lines: bool = False


HTML = Format(html_documents)
TEXT = Format(text_documents, LINE_END)
JSON_LINES = Format(json_documents, LINE_END, counts_lines=True)
JSON = Format(json_documents)
WARC = Format(warc_documents, RECORD_END)
WIKI_DUMP = Format(wiki_documents, PAGE_END)
PARQUET = Format(parquet_documents, largest=256 << 20)
PARQUET_ROWS = Format(batch_documents)

_SUFFIX = re.compile(r"\.(\w+)(?:\.(?:gz|bz2|xz|zstd?))?$")
_BY_SUFFIX = {
    **dict.fromkeys(("html", "htm", "xhtml", "shtml"), HTML),
    **dict.fromkeys(("jsonl", "ndjson", "json"), JSON_LINES),
    **dict.fromkeys(("md", "srt"), TEXT),
}
_WIKI_START = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<mediawiki\b", re.DOTALL)
_HTML_START = re.compile(rb"\s*<(?:[!?]|[a-z][a-z0-9]*[\s>/])|.*?<(?:html|body|head)\b", re.IGNORECASE | re.DOTALL)


def format_by_signature(head: bytes) -> Format | None:
    if head.startswith(b"WARC/"):
        return WARC
    return PARQUET if head.startswith(b"PAR1") else WIKI_DUMP if _WIKI_START.match(head) else None


def format_of(name: str, head: bytes) -> Format:
    """The format of a file that starts with `head` once decompressed. Raises `SkippedError` if no reader suits it."""
    if format := format_by_signature(head):
        return format
    refuse_binary(head, name)
    suffix = _SUFFIX.search(name[-20:].lower())
    named = _BY_SUFFIX.get(suffix[1]) if suffix else None
    if named is JSON_LINES or (named is None and JSON_START.match(head)):
        return JSON if WHOLE_JSON.match(head) else JSON_LINES
    return named or (HTML if _HTML_START.match(head) else TEXT)
