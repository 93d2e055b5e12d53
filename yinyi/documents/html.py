"""Web pages: their text, date, anchors, and the links that a crawler may follow."""

import datetime
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding

from yinyi.documents.dates import find_date
from yinyi.documents.document import Anchor, Document, Reading, SkippedError
from yinyi.documents.encodings import decoded, decoded_as, encoding_of, is_binary, is_utf8
from yinyi.documents.html_limits import too_costly
from yinyi.documents.html_text import page_text
from yinyi.documents.links import anchor_text, link_resolver
from yinyi.documents.plain_text import NOT_TEXT, clean_text
from yinyi.documents.streams import LARGEST_RECORD, TOO_LARGE, is_url

_DATE_NAMES = re.compile(r"(?:article:|og:)?published_time|datepublished|(?:pub|publish|publish_|dc\.|dcterms\.)?date")
_JSON_DATE = re.compile(rb'"datePublished"\s*:\s*"([^"]{8,40})"')
_REFRESH_TARGET = re.compile(r"""[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_FEED_TYPES = ("application/rss+xml", "application/atom+xml")


@dataclass(frozen=True, slots=True)
class Page:
    document: Document
    links: tuple[str, ...] = ()
    """The distinct http and https URLs that a crawler may follow: links, frames, a refresh, feeds and next pages."""
    noindex: bool = False
    nofollow: bool = False


def parse_page(body: bytes, url: str, content_type: str | None = None) -> Page:
    """Read a response. Raises `SkippedError` if it is binary, too large or too deeply nested."""
    if _is_plain_text(content_type):
        return Page(page_document(body, url, content_type, details=True))
    _refuse_unreadable(body, url)
    return _whole_page(_parsed(body, url, content_type), url, url, url)


def page_document(body: bytes, url: str, content_type: str | None, *, details: bool) -> Document:
    """The document of a response. Its anchors and date cost time, and are read only for `details`."""
    _refuse_unreadable(body, url)
    if _is_plain_text(content_type):
        return Document(url, clean_text(decoded(body, http_content_type_encoding(content_type))), url)
    tree = _parsed(body, url, content_type)
    return _whole_page(tree, url, url, url).document if details else Document(url, page_text(tree), url)


def html_documents(data: Iterable[bytes], reading: Reading) -> Iterator[Document]:
    """The one document of an HTML file."""
    name = reading.source
    tree = _parsed(b"".join(data), name, None)
    if not reading.details:
        yield Document(name, page_text(tree))
    elif is_url(name):
        yield _whole_page(tree, name, name, name).document
    else:
        yield _whole_page(tree, name, None, Path(name).absolute().as_uri()).document


def _is_plain_text(content_type: str | None) -> bool:
    return content_type is not None and content_type.lstrip().lower().startswith("text/plain")


def _refuse_unreadable(body: bytes, name: str) -> None:
    if len(body) > LARGEST_RECORD:
        raise SkippedError(name, TOO_LARGE)
    if is_binary(body):
        raise SkippedError(name, NOT_TEXT)


def _parsed(body: bytes, name: str, content_type: str | None) -> LexborHTMLParser:
    html = _as_utf8(body, content_type).replace(b"\0", b"")
    if reason := too_costly(html):
        raise SkippedError(name, reason)
    return LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)


def _as_utf8(body: bytes, content_type: str | None) -> bytes:
    if is_utf8(body):
        # ISO-2022-JP is valid UTF-8, and is known by its escapes.
        is_japanese = b"\x1b" in body and b"\x1b$B" in body
        return decoded_as(body, "iso2022_jp").encode() if is_japanese else body.removeprefix(BOM_UTF8)
    label = http_content_type_encoding(content_type) or html_body_declared_encoding(body)
    return decoded_as(body, encoding_of(body, label)).encode()


def _whole_page(tree: LexborHTMLParser, name: str, url: str | None, base: str) -> Page:
    meta = _meta(tree)
    robots = set(re.split(r"[\s,]+", f"{meta.get('robots', '')},{meta.get('yinyi', '')}".lower()))
    noindex, nofollow = not robots.isdisjoint({"noindex", "none"}), not robots.isdisjoint({"nofollow", "none"})
    declared_base = next(filter(None, (element.attrs.get("href") for element in tree.tags("base"))), None)
    resolve = link_resolver((declared_base and link_resolver(base)(declared_base)) or base)

    anchors: dict[Anchor, None] = {}
    links = []
    for element in tree.tags("a"):
        attributes = element.attributes
        href = attributes.get("href")
        if not href or href[0] == "#" or not (target := resolve(href)):
            continue
        # Links to two places in one page do not name the same thing.
        if (text := anchor_text(element.text())) and "#" not in href:
            anchors[Anchor(target, text)] = None
        if "nofollow" not in (attributes.get("rel") or "").lower():
            links.append(target)
    links += filter(None, map(resolve, _other_links(tree, meta)))

    date = _published(tree, meta, base)
    followed = () if nofollow else tuple(link for link in dict.fromkeys(links) if link.startswith("http"))
    return Page(Document(name, page_text(tree), url, date, tuple(anchors)), followed, noindex, nofollow)


def _meta(tree: LexborHTMLParser) -> dict[str, str]:
    """Each name's content. A name that is given twice keeps both."""
    meta: dict[str, str] = {}
    for element in tree.tags("meta"):
        get = element.attributes.get
        name = (get("name") or get("property") or get("itemprop") or get("http-equiv") or "").lower()
        meta[name] = f"{meta[name][:200]},{get('content')}" if name in meta else get("content") or ""
    return meta


def _other_links(tree: LexborHTMLParser, meta: dict[str, str]) -> Iterator[str]:
    if refresh := _REFRESH_TARGET.search(meta.get("refresh", "")):
        yield refresh[1]
    for tag in ("link", "area", "frame", "iframe"):
        for element in tree.tags(tag):
            get = element.attributes.get
            relations = (get("rel") or "").lower().split()
            wanted = tag != "link" or "next" in relations or get("type") in _FEED_TYPES
            if wanted and "nofollow" not in relations and (href := get("href") or get("src")):
                yield href


def _published(tree: LexborHTMLParser, meta: dict[str, str], url: str) -> datetime.date | None:
    def claims() -> Iterator[str | None]:
        yield from (content for name, content in meta.items() if "publish" in name and _DATE_NAMES.fullmatch(name))
        yield from (content for name, content in meta.items() if name.endswith("date") and _DATE_NAMES.fullmatch(name))
        if match := _JSON_DATE.search(tree.raw_html):
            yield match[1].decode("utf-8", "replace")
        yield from (element.attrs.get("datetime") for element in tree.tags("time")[:1])
        yield url if url.startswith("http") else None

    return next(filter(None, map(find_date, claims())), None)
