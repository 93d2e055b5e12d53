"""Web archives: pages from WARC, their text from WET, and their link texts from WAT."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import TYPE_CHECKING, Any

import orjson

from yinyi.documents.document import CUT_OFF, Anchor, Document, Reading, SkippedError, anchor_text, mended_document
from yinyi.documents.encodings import clean_text, unescaped
from yinyi.documents.readers.dates import find_date
from yinyi.documents.readers.html import page_document
from yinyi.documents.streams.blocks import Boundary
from yinyi.documents.streams.opening import LARGEST_RECORD
from yinyi.documents.urls import link_resolver, without_secrets
from yinyi.extras import needs_extra

if TYPE_CHECKING:
    from fastwarc.warc import WarcRecord

RECORD_END = Boundary(b"\r\n\r\n", b"WARC/1.")
_PAGE_TYPES = ("text/html", "application/xhtml", "text/plain")


def warc_documents(block: bytes, reading: Reading) -> Iterator[Document | SkippedError]:
    for record in _whole_records(block, reading.source):
        try:
            if found := record if isinstance(record, SkippedError) else _document(*record, reading):
                yield found
        except SkippedError as error:
            yield SkippedError(f"{reading.source}, {error.place}", error.reason, error.detail)


def _whole_records(block: bytes, source: str) -> Iterator["tuple[WarcRecord, bytes] | SkippedError"]:
    """Each record with its content. After a damaged one, reading goes on from the next."""
    with needs_extra("archives", "Reading WARC, WET and WAT"):
        from fastwarc.warc import ArchiveIterator

    start, damaged = 0, False
    while start < len(block):
        read = 0
        try:
            for record in ArchiveIterator(BytesIO(block[start:]), parse_http=False, stream_detect=False):
                content = record.reader.read()
                # FastWARC hands over a record that was cut short without complaint.
                if len(content) < record.content_length or "Content-Length" not in record.headers:
                    raise OSError("the record is shorter than its header says")
                read, damaged = record.stream_pos + len(content), False
                yield record, content
            return
        except (OSError, ValueError) as error:
            if not damaged:
                yield SkippedError(source, f"a record {CUT_OFF}", str(error))
            start, damaged = RECORD_END.first(block, start + read) or len(block), True


def _document(record: "WarcRecord", content: bytes, reading: Reading) -> Document | None:
    url = clean_text(record.headers.get("WARC-Target-URI") or "").strip("<>") or reading.source
    content_type = (record.headers.get("Content-Type") or "").lower()
    match record.headers.get("WARC-Type"):
        case "conversion" if content_type.startswith("text/plain"):
            text = clean_text(content.decode("utf-8", "replace"))
            document: Document | None = mended_document(url, text, url, wrapped=False)
        case "metadata" if content_type.startswith("application/json"):
            document = _link_texts(content, url)
        case "resource" if content_type.startswith(_PAGE_TYPES) and not url.startswith(("metadata:", "urn:")):
            document = page_document(content, url, content_type, details=reading.details)
        case "response" if record.is_http:
            document = _response(record, content, url, reading.details)
        case _:
            return None
    if document and not document.date:
        return replace(document, date=find_date(record.headers.get("WARC-Date")))
    return document


def _response(record: "WarcRecord", content: bytes, url: str, details: bool) -> Document | None:
    # Some crawlers store the body decoded, yet keep the header that says it is compressed or chunked.
    for undo in ("all", "content", "none"):
        response = type(record)()
        response.init_headers(record.record_type)
        response.is_http = True
        response.set_bytes_content(content)
        try:
            response.parse_http(auto_decode=undo)
            content_type = response.http_headers.get("Content-Type") or "text/html"
            if response.http_headers.status_code != 200 or not content_type.lower().startswith(_PAGE_TYPES):
                return None
            body = response.reader.read(LARGEST_RECORD + 1)
        except (OSError, ValueError):
            continue
        if body or undo == "none":
            return page_document(body, url, content_type, details=details)
    raise SkippedError(url, f"a record {CUT_OFF}")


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
        return Document(
            url, " ".join(clean_text(unescaped(head.get("Title", ""))).split()), url, anchors=tuple(anchors)
        )
    except KeyError:
        return None
    except (ValueError, TypeError, AttributeError) as error:
        raise SkippedError(url, f"a record {CUT_OFF}", str(error)) from error
