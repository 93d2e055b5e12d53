"""The files of word processors, spreadsheets and publishers: DOCX, ODT, XLSX, EPUB and PDF. Each is one document."""

import posixpath
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from html import escape
from io import BytesIO
from typing import Any
from urllib.parse import unquote

from yinyi.documents.document import CUT_OFF, Document, Reading, SkippedError, mended_document
from yinyi.documents.encodings import clean_text
from yinyi.documents.readers.html import Markup
from yinyi.documents.streams.compression import refuse_zip_bomb
from yinyi.documents.streams.opening import LARGEST_PACKAGE
from yinyi.documents.tables.spreadsheets import sheets

NO_TEXT_LAYER = "a scan with no text layer"

Reader = Callable[[bytes, Reading], Iterator[Document]]

# An office file's XML is given the names of HTML, so that tables and ruby come out as they do from a page.
_WORD_TAGS = {"p": "p", "br": "br", "cr": "br", "tab": "td", "tr": "tr", "tc": "td", "tbl": "table"}
_WORD_TAGS |= {"ruby": "ruby", "rt": "rt"}
_WORD_UNSEEN = {"pPr", "del", "moveFrom", "Fallback", "instrText", "posOffset", "align", "pctWidth", "pctHeight"}
_OPEN_TAGS = {"p": "p", "h": "p", "line-break": "br", "tab": "td", "table": "table", "table-row": "tr"}
_OPEN_TAGS |= {"table-cell": "td", "ruby": "ruby", "ruby-text": "rt"}
_OPEN_UNSEEN = {"tracked-changes", "annotation", "note", "binary-data"}
_CHARACTERS = {"s": " ", "noBreakHyphen": "-"}


def _package_reader(*, wrapped: bool) -> Callable[[Callable[[bytes, str], str]], Reader]:
    """From a function that gives the text of a zipped file, a reader that refuses bombs and reports damage."""

    def reader(text_of: Callable[[bytes, str], str]) -> Reader:
        @wraps(text_of)
        def read(data: bytes, reading: Reading) -> Iterator[Document]:
            try:
                refuse_zip_bomb(data, reading.source)
                text = text_of(data, reading.source)
            except SkippedError:
                raise
            except Exception as error:  # Zip, XML and each format's library have errors of their own.
                raise SkippedError(reading.source, CUT_OFF, str(error).removeprefix(f"{reading.source}: ")) from error
            yield mended_document(reading.source, clean_text(text), wrapped=wrapped)

        return read

    return reader


@_package_reader(wrapped=True)
def docx_documents(data: bytes, name: str) -> str:
    """The body, then the notes. python-docx's own paragraphs leave out text boxes, ruby and tracked insertions."""
    from docx.package import Package

    body = Package.open(BytesIO(data)).main_document_part
    notes = [link.target_part for link in body.rels.values() if link.reltype.endswith(("/footnotes", "/endnotes"))]
    return "\n".join(filter(None, (_xml_text(_xml(part.blob), _WORD_TAGS, _WORD_UNSEEN) for part in (body, *notes))))


@_package_reader(wrapped=True)
def odt_documents(data: bytes, name: str) -> str:
    """The body of any OpenDocument file, then its notes, which it keeps in mid-sentence."""
    body = _xml(zipfile.ZipFile(BytesIO(data)).read("content.xml")).find("{*}body")
    body.extend(list(body.iter("{*}note-body")))
    return _xml_text(body, _OPEN_TAGS, _OPEN_UNSEEN)


@_package_reader(wrapped=False)
def epub_documents(data: bytes, name: str) -> str:
    """The chapters of a book, in reading order."""
    book = zipfile.ZipFile(BytesIO(data))
    contents = _xml(book.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    package = _xml(book.read(contents))
    pages = {item.get("id"): item.get("href") for item in package.iter("{*}item") if "ml" in item.get("media-type", "")}
    hrefs = dict.fromkeys(filter(None, (pages.get(entry.get("idref")) for entry in package.iter("{*}itemref"))))
    paths = dict.fromkeys(posixpath.normpath(posixpath.join(contents, "..", unquote(href))) for href in hrefs)
    return "\n".join(filter(None, (Markup.of(book.read(path), f"{name}/{path}").text() for path in paths)))


@_package_reader(wrapped=False)
def xlsx_documents(data: bytes, name: str) -> str:
    """The rows of every sheet, with a tab between cells."""
    rows = (row for sheet in sheets(data, name) for row in sheet.values())
    return "\n".join("\t".join(filter(None, (" ".join(cell.split()) for cell in row))) for row in rows)


def pdf_documents(data: bytes, reading: Reading) -> Iterator[Document]:
    """The text layer of a PDF, with its lines joined into paragraphs."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as pdf:
            pages = [page.get_textpage().get_text_range() for page in pdf]
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        raise SkippedError(reading.source, "locked with a password" if is_locked else CUT_OFF) from error
    # PDFium joins the halves of a word that a hyphen split, and marks the place.
    text = clean_text("\n".join(filter(None, map(str.strip, pages)))).replace("\ufffe", "-\n").replace("\x02", "-\n")
    if not any(map(str.isalpha, text)):
        raise SkippedError(reading.source, NO_TEXT_LAYER, "run OCR on it first")
    yield mended_document(reading.source, text)


def _xml(data: bytes) -> Any:
    from lxml import etree

    if len(data) > LARGEST_PACKAGE:
        raise ValueError(f"its XML is larger than {LARGEST_PACKAGE >> 20} MB")
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))


def _xml_text(root: Any, html_tags: Mapping[str, str], unseen: set[str]) -> str:
    from lxml import etree

    from yinyi.documents.readers.html_text import page_text

    html: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        name = str(element.tag).rpartition("}")[2]
        tag = html_tags.get(name)
        if event == "end":
            html += f"</{tag}>" if tag else "", escape(element.tail or "")
        elif name in unseen:
            walk.skip_subtree()
        else:
            html += f"<{tag}>" if tag else _CHARACTERS.get(name, ""), escape(element.text or "")
    return page_text("".join(html).encode())
