"""What a page says of itself: when it was published, and what robots may do with it."""

import datetime
import re
from collections.abc import Iterator, Mapping

from selectolax.lexbor import LexborHTMLParser

from yinyi.documents.readers.dates import find_date

_DATE_NAMES = (
    *("article:published_time", "og:published_time", "published_time", "datepublished", "publishdate"),
    *("publish_date", "pubdate", "dc.date", "dcterms.date", "date"),
)
_WANTED = frozenset({"robots", "yinyi", "refresh", *_DATE_NAMES})
_JSON_DATE = re.compile(rb'"datePublished"\s*:\s*"([^"]{8,40})"')


def meta_contents(tree: LexborHTMLParser) -> dict[str, str]:
    """The content of each `<meta>` that matters, by its name. A name that is given twice keeps both."""
    meta: dict[str, str] = {}
    for element in tree.tags("meta"):
        get = element.attributes.get
        name = (get("name") or get("property") or get("itemprop") or get("http-equiv") or "").lower()
        if name in _WANTED:
            meta[name] = f"{meta[name][:200]},{get('content')}" if name in meta else get("content") or ""
    return meta


def robots_directives(meta: Mapping[str, str]) -> tuple[bool, bool]:
    """noindex and nofollow."""
    words = set(re.split(r"[\s,]+", f"{meta.get('robots', '')},{meta.get('yinyi', '')}".lower()))
    return not words.isdisjoint({"noindex", "none"}), not words.isdisjoint({"nofollow", "none"})


def publication_date(tree: LexborHTMLParser, meta: Mapping[str, str], url: str | None) -> datetime.date | None:
    def claims() -> Iterator[str | None]:
        yield from map(meta.get, _DATE_NAMES)
        if match := _JSON_DATE.search(tree.raw_html):
            yield match[1].decode("utf-8", "replace")
        yield from (element.attrs.get("datetime") for element in tree.tags("time")[:1])
        yield url

    return next(filter(None, map(find_date, filter(None, claims()))), None)
