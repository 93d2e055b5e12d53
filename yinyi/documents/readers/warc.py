"""Web archives: pages from WARC, their text from WET, and their link texts from WAT."""

import gzip
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING, Any

import orjson

from yinyi.documents.document import CUT_OFF, Anchor, Document, Reading, SkippedError, anchor_text, mended_document
from yinyi.documents.encodings import clean_text, unescaped
from yinyi.documents.readers.dates import find_date
from yinyi.documents.readers.html import Markup, is_plain_text, page_document
from yinyi.documents.streams.blocks import Boundary
from yinyi.documents.streams.opening import LARGEST_PACKAGE, LARGEST_RECORD
from yinyi.documents.urls import link_resolver, without_secrets
from yinyi.extras import needs_extra

if TYPE_CHECKING:
    from fastwarc.warc import WarcRecord

RECORD_END = Boundary(b"\r\n\r\n", b"WARC/1.")
LATIN_PAGE = Document("", "")
"""Stands for any page that was passed over, so that it can be counted."""

_PAGE_TYPES = ("text/html", "application/xhtml", "text/plain")
_PAGE_RECORD = re.compile(rb"WARC-Type: (?:request|response|conversion)")
"""What a WARC or a WET has near its start, and a WAT has not."""
_LAST_CONTENT = b"the end of a range"
_LAST_RECORD = gzip.compress(
    b"WARC/1.0\r\nWARC-Type: resource\r\nContent-Length: %d\r\n\r\n%b\r\n\r\n" % (len(_LAST_CONTENT), _LAST_CONTENT)
)
_CHUNK_BYTES = 1 << 16
_MARKUP = re.compile(rb"</(?:p|a|div|li|td|span|script|body)>", re.IGNORECASE)


def warc_documents(block: bytes, reading: Reading) -> Iterator[Document | SkippedError]:
    """The documents in a block of records. After a damaged record, reading goes on from the next."""
    start, is_damaged = 0, False
    while start < len(block):
        read = 0
        try:
            for record, content in _records(block[start:], every_type=True):
                read, is_damaged = record.stream_pos + len(content), False
                if found := _document_or_error(record, content, reading):
                    yield found
            return
        except (OSError, ValueError) as error:
            if not is_damaged:
                yield SkippedError(reading.source, f"a record {CUT_OFF}", str(error))
            start, is_damaged = RECORD_END.first(block, start + read) or len(block), True


def intact_warc_documents(gzipped: bytes, reading: Reading) -> list[Document | SkippedError] | None:
    """The documents of records that are still gzipped, which FastWARC passes over fastest. None if any is damaged."""
    found: list[Document | SkippedError] = []
    size = 0
    with suppress(OSError, ValueError):
        # A range that is cut short never gets to the record that is added at its end.
        for record, content in _records(gzipped + _LAST_RECORD, every_type=not _PAGE_RECORD.search(reading.head)):
            if (size := size + len(content)) > LARGEST_PACKAGE:
                break
            if content == _LAST_CONTENT:
                return found
            if document := _document_or_error(record, content, reading):
                found.append(document)
    return None


def _records(data: bytes, every_type: bool) -> Iterator[tuple["WarcRecord", bytes]]:
    """Each record with its content. Requests and metadata can be left out, unless they are the links of a WAT."""
    with needs_extra("archives", "Reading WARC, WET and WAT"):
        from fastwarc.warc import ArchiveIterator
        from fastwarc.warc import WarcRecordType as Type

    types = Type.any_type if every_type else Type.response | Type.conversion | Type.resource | Type.continuation
    is_gzipped = data.startswith(b"\x1f\x8b")
    for record in ArchiveIterator(BytesIO(data), types, parse_http=False, stream_detect=is_gzipped, inplace=True):
        length = record.content_length
        content = record.reader.read(min(length, 2 * LARGEST_RECORD))
        # FastWARC hands over a record that was cut short without complaint.
        if len(content) < length or not (content or "Content-Length" in record.headers):
            raise OSError("the record is shorter than its header says")
        yield record, content


def _document_or_error(record: "WarcRecord", content: bytes, reading: Reading) -> Document | SkippedError | None:
    # Most of an archive ends here, so this comes before all else.
    is_page = not reading.details and content.startswith(b" 200", len("HTTP/1.1"))
    if is_page and _is_passed_over(content, record.headers.get("WARC-Target-URI") or "", reading):
        return LATIN_PAGE
    try:
        return _document(record, content, reading)
    except SkippedError as error:
        return SkippedError(f"{reading.source}, {error.place}", error.reason, error.detail)


def _document(record: "WarcRecord", content: bytes, reading: Reading) -> Document | None:
    header = record.headers.get
    kind, content_type = header("WARC-Type"), (header("Content-Type") or "").lower()
    if kind == "request" or content_type == "application/warc-fields":
        return None
    url = clean_text(header("WARC-Target-URI") or "").strip("<>") or reading.source
    match kind:
        case "conversion" if content_type.startswith("text/plain"):
            if _is_passed_over(content, url, reading):
                return LATIN_PAGE
            text = clean_text(content.decode("utf-8", "replace"))
            document: Document | None = mended_document(url, text, url, wrapped=False)
        case "metadata" if content_type.startswith("application/json"):
            document = _link_texts(content, url)
        case "resource" if content_type.startswith(_PAGE_TYPES) and not url.startswith(("metadata:", "urn:")):
            document = _page(content, url, content_type, reading)
        case "continuation" if _MARKUP.search(content, 0, 4096):  # It has no type, and may be the rest of a film.
            document = _page(content, url, "text/html", reading)
        case "response" if record.is_http:
            document = _response(record, content, url, reading)
        case _:
            return None
    if document and not document.date and document is not LATIN_PAGE:
        return replace(document, date=find_date(header("WARC-Date")))
    return document


def _response(record: "WarcRecord", content: bytes, url: str, reading: Reading) -> Document | None:
    # Some crawlers store the body decoded, yet keep the header that says it is compressed or chunked.
    for undo in ("all", "content", "none"):
        response = type(record)()
        response.is_http = True
        response.set_bytes_content(content)
        try:
            response.parse_http(auto_decode=undo)
            content_type = response.http_headers.get("Content-Type") or "text/html"
            if response.http_headers.status_code != 200 or not content_type.lower().startswith(_PAGE_TYPES):
                return None
            chunks = iter(partial(response.reader.read, _CHUNK_BYTES), b"")
            body = b"".join(islice(chunks, 1 + LARGEST_RECORD // _CHUNK_BYTES))
        except (OSError, ValueError):
            continue
        if body or undo == "none":
            return _page(body, url, content_type, reading)
    raise SkippedError(url, f"a record {CUT_OFF}")


def _page(body: bytes, url: str, content_type: str, reading: Reading) -> Document:
    """The document of a page. Of one that is all in Latin script, only the link texts that may pair."""
    if not _is_passed_over(body, url, reading):
        return page_document(body, url, content_type, details=reading.details)
    has_links = reading.details and not is_plain_text(content_type)
    anchors = Markup.of(body, url, content_type).anchors(_latin_pages().may_pair) if has_links else ()
    return Document(url, "", url, anchors=anchors) if anchors else LATIN_PAGE


def _is_passed_over(content: bytes, url: str, reading: Reading) -> bool:
    return not reading.every_page and _latin_pages().gives_no_pair(content, url)


@cache
def _latin_pages() -> Any:
    return import_module("yinyi.documents.readers.latin_pages")  # It loads Numba.


def _link_texts(content: bytes, url: str) -> Document | None:
    try:
        page: Any = orjson.loads(content)["Envelope"]["Payload-Metadata"]["HTTP-Response-Metadata"]["HTML-Metadata"]
        head = page.get("Head", {})
        resolve = link_resolver(link_resolver(url)(head.get("Base", "")) or url)
        anchors = {
            Anchor(without_secrets(target), text): None
            for link in page.get("Links", ())
            if link.get("path") == "A@/href"
            and (text := anchor_text(unescaped(link.get("text", ""))))
            and "#" not in (href := link.get("url", "#").replace("&amp;", "&"))
            and (target := resolve(href))
        }
        title = " ".join(clean_text(unescaped(head.get("Title", ""))).split())
        return Document(url, title, url, anchors=tuple(anchors))
    except KeyError:
        return None
    except (ValueError, TypeError, AttributeError) as error:
        raise SkippedError(url, f"a record {CUT_OFF}", str(error)) from error
