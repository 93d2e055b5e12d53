"""Which reader a file needs. A signature decides; failing that the name, and failing that the look of the start."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.encodings import NOT_TEXT, refuse_binary
from yinyi.documents.readers.catalogues import MEMORY_START, PO_START, memory_documents, po_documents
from yinyi.documents.readers.html import MHTML_START, html_documents, mhtml_documents
from yinyi.documents.readers.json_lines import JSON_START, WHOLE_JSON, json_documents
from yinyi.documents.readers.markup import suffix_of, text_documents
from yinyi.documents.readers.mediawiki import PAGE_END, wiki_documents
from yinyi.documents.readers.office import docx_documents, epub_documents, odt_documents, pdf_documents, xlsx_documents
from yinyi.documents.readers.parquet import batch_documents, parquet_documents
from yinyi.documents.readers.subtitles import SUBTITLES_START, subtitle_documents
from yinyi.documents.readers.warc import RECORD_END, warc_documents
from yinyi.documents.streams.blocks import LINE_END, Boundary
from yinyi.documents.streams.opening import LARGEST_PACKAGE, LARGEST_RECORD


@dataclass(frozen=True, slots=True)
class Format:
    read: Callable[[Any, Reading], Iterator[Document | SkippedError]]
    """From a block of whole records to documents."""
    boundary: Boundary | None = None
    """Where a file may be cut. Without one it is read whole, up to `largest` bytes."""
    largest: int = LARGEST_RECORD
    is_text: bool = False
    """Whether the file has lines of its own, which a person can open in an editor."""
    counts_lines: bool = False


HTML = Format(html_documents, is_text=True)
MHTML = Format(mhtml_documents, largest=LARGEST_PACKAGE)
TEXT = Format(text_documents, LINE_END, is_text=True)
SUBTITLES = Format(subtitle_documents, is_text=True)
PO = Format(po_documents, largest=LARGEST_PACKAGE, is_text=True)
MEMORY = Format(memory_documents, largest=LARGEST_PACKAGE, is_text=True)
JSON_LINES = Format(json_documents, LINE_END, is_text=True, counts_lines=True)
JSON = Format(json_documents, is_text=True)
WARC = Format(warc_documents, RECORD_END)
WIKI_DUMP = Format(wiki_documents, PAGE_END)
PARQUET = Format(parquet_documents, largest=LARGEST_PACKAGE)
PARQUET_ROWS = Format(batch_documents)
PDF = Format(pdf_documents, largest=LARGEST_PACKAGE)

_BY_SIGNATURE = {b"WARC/": WARC, b"PAR1": PARQUET, b"%PDF-": PDF}
_BY_CONTENT = {
    "word/document.xml word/document2.xml": Format(docx_documents),
    "xl/workbook.xml": Format(xlsx_documents),
    "META-INF/container.xml": Format(epub_documents),
    "content.xml": Format(odt_documents),
}
_BY_SUFFIX = {
    **dict.fromkeys(("html", "htm", "xhtml", "shtml"), HTML),
    **dict.fromkeys(("ass", "ssa"), SUBTITLES),
    **dict.fromkeys(("po", "pot"), PO),
    **dict.fromkeys(("tmx", "xlf", "xliff", "sdlxliff", "mqxliff"), MEMORY),
    **dict.fromkeys(("mht", "mhtml"), MHTML),
    **dict.fromkeys(("jsonl", "ndjson", "json"), JSON_LINES),
    **dict.fromkeys(("md", "markdown", "mdx", "rst", "tex"), TEXT),
}
_WIKI_START = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<mediawiki\b", re.DOTALL)
_HTML_START = re.compile(rb"\s*<(?:[!?]|[a-z][a-z0-9]*[\s>/])|.*?<(?:html|body|head)\b", re.IGNORECASE | re.DOTALL)


def format_by_signature(head: bytes) -> Format | None:
    """The format that the first bytes of a file leave no doubt about."""
    signed = _BY_SIGNATURE.get(head[:5]) or _BY_SIGNATURE.get(head[:4])
    return signed or (WIKI_DUMP if _WIKI_START.match(head) else None)


def package_format(name: str, members: set[str]) -> Format | None:
    """The format of a zip that is one document, by the files in it."""
    if members.isdisjoint(("[Content_Types].xml", "mimetype")):
        return None
    for telling, format in _BY_CONTENT.items():
        if not members.isdisjoint(telling.split()):
            return format
    raise SkippedError(name, NOT_TEXT, "save it as DOCX, ODT, XLSX or PDF")


def format_of(name: str, head: bytes) -> Format:
    """The format of a file that starts with `head` once decompressed. Raises `SkippedError` if no reader suits it."""
    if format := format_by_signature(head):
        return format
    refuse_binary(head, name)
    named = _BY_SUFFIX.get(suffix_of(name))
    if named is not HTML and SUBTITLES_START.match(head):
        return SUBTITLES
    if suffix_of(name) == "srt" and b"-->" in head:  # Some have notes before their first cue.
        return SUBTITLES
    if named is None and PO_START.match(head):
        return PO
    if named is None and MEMORY_START.match(head):
        return MEMORY
    if named is JSON_LINES or (named is None and JSON_START.match(head)):
        return JSON if WHOLE_JSON.match(head) else JSON_LINES
    return named or (MHTML if MHTML_START.match(head) else HTML if _HTML_START.match(head) else TEXT)
