"""Web pages as documents, with their links and dates from one pass of frostwork."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import frostwork
from w3lib.encoding import html_encoding, html_to_unicode

from yinyi.documents.document import Anchor, Document, Reading, SkippedError, mended_document
from yinyi.documents.encodings import clean_text, is_garbled, refuse_binary
from yinyi.documents.readers.html_links import ANCHOR_FIELDS, LINK_FIELDS, PageLinks
from yinyi.documents.readers.html_meta import DATE_FIELDS, ROBOT_FIELDS, publication_date, robots_directives
from yinyi.documents.readers.markup import prose_document
from yinyi.documents.streams.opening import LARGEST_RECORD, TOO_LARGE, is_url, is_web
from yinyi.documents.urls import file_url

WRONG_ENCODING = "not in the encoding that it declares"
MHTML_START = re.compile(rb"(?:[\w-]+:.*\n|[ \t].*\n)*?Content-Type:\s*multipart/related", re.IGNORECASE)
MOST_TAGS = 600_000
DEEPEST_NESTING = 40_000

_MOST_SEARCHING = 10**9
_TAG = re.compile(rb"<(/?)([a-z][a-z0-9-]*)")
_NEVER_NESTED = frozenset(b"area br col hr img input li link meta option p param path source td th tr wbr".split())


def _scanner(*parts: Mapping[str, str]) -> frostwork.Page:
    scanner = frostwork.Page()
    for part in parts:
        for name, selector in part.items():
            scanner.field_all(name, selector)
    return scanner


_ANCHORS = _scanner(ANCHOR_FIELDS)
_DETAILS = _scanner(ANCHOR_FIELDS, DATE_FIELDS)
_EVERYTHING = _scanner(
    ANCHOR_FIELDS, DATE_FIELDS, LINK_FIELDS, ROBOT_FIELDS, {"passwords": 'input[type="password" i]::attr(type)'}
)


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


@dataclass(frozen=True, slots=True)
class Markup:
    """A page in an encoding in which the byte of `<` is always that character."""

    name: str
    html: bytes
    encoding: str

    @classmethod
    def of(cls, body: bytes, name: str, content_type: str | None = None) -> "Markup":
        """A page in the encoding that a browser would take."""
        if (encoding := html_encoding(content_type, body)).startswith(("utf-16", "iso2022")):
            body, encoding = html_to_unicode(content_type, body)[1].encode(), "utf-8"
        return cls(name, body, encoding)

    def text(self) -> str:
        from yinyi.documents.readers.html_text import page_text  # It loads Numba.

        if is_garbled(text := page_text(self.html, self.encoding)):
            raise SkippedError(self.name, WRONG_ENCODING)
        return text

    def document(self, url: str | None, *, details: bool) -> Document:
        """The page as a document. Its anchors and date cost time, and are read only for `details`."""
        if not details:
            return mended_document(self.name, self.text(), url, wrapped=False)
        found = self.scan(_DETAILS)
        anchors = PageLinks(found, url or file_url(self.name), self.encoding).anchors()
        return mended_document(self.name, self.text(), url, publication_date(found, url), anchors, wrapped=False)

    def anchors(self, is_wanted: Callable[[str], bool]) -> tuple[Anchor, ...]:
        return PageLinks(self.scan(_ANCHORS), self.name, self.encoding).anchors(is_wanted)

    def scan(self, scanner: frostwork.Page) -> dict[str, list[str]]:
        if len(self.html) > 3 * DEEPEST_NESTING:
            _refuse_costly(self.html.replace(b"\0", b""), self.name)
        return scanner.extract(self.html, self.encoding).to_dict()


def parse_page(body: bytes, url: str, content_type: str | None = None, robots_headers: Iterable[str] = ()) -> Page:
    """Read a response for a crawler. Raises `SkippedError` if it is binary, garbled, too large or too deeply nested."""
    if is_plain_text(content_type):
        return Page(page_document(body, url, content_type, details=True), (), *robots_directives(robots_headers))
    markup = Markup.of(_readable(body, url), url, content_type)
    found = markup.scan(_EVERYTHING)
    noindex, nofollow = robots_directives([*found["robots"], *robots_headers])
    links = PageLinks(found, url, markup.encoding)
    document = mended_document(url, markup.text(), url, publication_date(found, url), links.anchors(), wrapped=False)
    followed = () if nofollow else links.followed()
    return Page(document, followed, noindex, nofollow, links.twins(document.anchors), bool(found["passwords"]))


def page_document(body: bytes, url: str, content_type: str | None, *, details: bool) -> Document:
    """The document of a response, be it HTML or plain text."""
    if is_plain_text(content_type):
        return prose_document(url, clean_text(html_to_unicode(content_type, _readable(body, url))[1]), url)
    return Markup.of(_readable(body, url), url, content_type).document(url, details=details)


def html_documents(body: bytes, reading: Reading) -> Iterator[Document]:
    """The one document of an HTML file."""
    name = reading.source
    if reading.encoding:
        body = body.decode(reading.encoding, "replace").encode("utf-8-sig")
    yield Markup.of(body, name).document(name if is_url(name) else None, details=reading.details)


def mhtml_documents(data: bytes, reading: Reading) -> Iterator[Document]:
    """The page and the frames that a browser saved as one file."""
    from email import message_from_bytes

    for part in message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(body := part.get_payload(decode=True), bytes):
            location = "".join(str(part.get("Content-Location", "")).split())
            charset = reading.encoding or part.get_content_charset()
            markup = Markup.of(body, reading.source, f"text/html; charset={charset}")
            yield markup.document(location if is_web(location) else None, details=reading.details)


def is_plain_text(content_type: str | None) -> bool:
    return content_type is not None and content_type.lstrip().lower().startswith("text/plain")


def _readable(body: bytes, name: str) -> bytes:
    if len(body) > LARGEST_RECORD:
        raise SkippedError(name, TOO_LARGE)
    refuse_binary(body, name)
    return body


def _refuse_costly(html: bytes, name: str) -> None:
    """Refuse a page that would stall a scan, in which each end tag that closes nothing searches all open elements."""
    if (tags := html.count(b"<")) > MOST_TAGS:
        raise SkippedError(name, f"more than {MOST_TAGS:,} tags")
    open_tags: Counter[bytes] = Counter()
    depth = searching = 0
    for closing, tag in _TAG.findall(html.lower()) if tags > DEEPEST_NESTING else ():
        if closing and not open_tags[tag]:
            searching += depth
        else:
            step = -1 if closing else 1
            open_tags[tag] += step
            depth += 0 if tag in _NEVER_NESTED else step
        if depth > DEEPEST_NESTING or searching > _MOST_SEARCHING:
            raise SkippedError(name, "tags nested too deeply")
