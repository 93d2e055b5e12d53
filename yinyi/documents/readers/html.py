"""Web pages as documents."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_encoding, html_to_unicode

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.encodings import clean_text, is_garbled
from yinyi.documents.readers.binary import refuse_binary
from yinyi.documents.readers.html_limits import too_costly
from yinyi.documents.readers.html_links import anchors_and_links, other_links, page_resolver, twin_links
from yinyi.documents.readers.html_meta import meta_contents, publication_date, robots_directives
from yinyi.documents.readers.html_text import page_text
from yinyi.documents.streams.opening import LARGEST_RECORD, TOO_LARGE, is_url
from yinyi.documents.urls import file_url

WRONG_ENCODING = "not in the encoding that it declares"


@dataclass(frozen=True, slots=True)
class Page:
    document: Document
    links: tuple[str, ...] = ()
    """The distinct http and https URLs that a crawler may follow: links, frames, a refresh, feeds and next pages."""
    noindex: bool = False
    nofollow: bool = False
    twins: Mapping[str, str] = field(default_factory=dict)
    """The URLs that it gives for itself in other languages, each with its language."""
    asks_for_password: bool = False


def parse_page(body: bytes, url: str, content_type: str | None = None, robots_headers: Iterable[str] = ()) -> Page:
    """Read a response for a crawler. Raises `SkippedError` if it is binary, garbled, too large or too deeply nested."""
    if _is_plain_text(content_type):
        return Page(page_document(body, url, content_type, details=True), (), *robots_directives({}, robots_headers))
    _refuse_unreadable(body, url)
    tree, encoding = _parsed(body, url, content_type)
    meta, resolve = meta_contents(tree), page_resolver(tree, url, encoding)
    noindex, nofollow = robots_directives(meta, robots_headers)
    anchors, links = anchors_and_links(tree, resolve)
    links += other_links(tree, meta.get("refresh", ""), resolve)
    followed = () if nofollow else tuple(link for link in dict.fromkeys(links) if link.startswith("http"))
    date, twins = publication_date(tree, meta, url), twin_links(tree, anchors, resolve)
    asks_for_password = any((input.attrs.get("type") or "").lower() == "password" for input in tree.tags("input"))
    return Page(
        Document(url, _text(tree, url), url, date, anchors), followed, noindex, nofollow, twins, asks_for_password
    )


def page_document(body: bytes, url: str, content_type: str | None, *, details: bool) -> Document:
    """The document of a response. Its anchors and date cost time, and are read only for `details`."""
    _refuse_unreadable(body, url)
    if _is_plain_text(content_type):
        return Document(url, clean_text(html_to_unicode(content_type, body)[1]), url)
    return _document(*_parsed(body, url, content_type), url, url, details)


def html_documents(data: Iterable[bytes], reading: Reading) -> Iterator[Document]:
    """The one document of an HTML file."""
    name, body = reading.source, b"".join(data)
    if reading.encoding:
        body = body.decode(reading.encoding, "replace").encode("utf-8-sig")
    yield _document(*_parsed(body, name, None), name, name if is_url(name) else None, reading.details)


def _is_plain_text(content_type: str | None) -> bool:
    return content_type is not None and content_type.lstrip().lower().startswith("text/plain")


def _refuse_unreadable(body: bytes, name: str) -> None:
    if len(body) > LARGEST_RECORD:
        raise SkippedError(name, TOO_LARGE)
    refuse_binary(body, name)


def _parsed(body: bytes, name: str, content_type: str | None) -> tuple[LexborHTMLParser, str]:
    """A page's tree, and the encoding that it came in."""
    # Lexbor reads UTF-8, so a page in it is spared the round trip through a string.
    if (encoding := html_encoding(content_type, body)) != "utf-8":
        body = html_to_unicode(content_type, body)[1].encode()
    html = body.removeprefix(b"\xef\xbb\xbf").replace(b"\0", b"")
    if reason := too_costly(html):
        raise SkippedError(name, reason)
    return LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS), encoding


def _document(tree: LexborHTMLParser, encoding: str, name: str, url: str | None, details: bool) -> Document:
    if not details:
        return Document(name, _text(tree, name), url)
    anchors, _ = anchors_and_links(tree, page_resolver(tree, url or file_url(name), encoding))
    date = publication_date(tree, meta_contents(tree), url)
    return Document(name, _text(tree, name), url, date, anchors)


def _text(tree: LexborHTMLParser, name: str) -> str:
    text = page_text(tree)
    if is_garbled(text):
        raise SkippedError(name, WRONG_ENCODING)
    return text
