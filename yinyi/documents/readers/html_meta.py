"""What a page says of itself: when it was published, and what robots may do with it."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping

from selectolax.lexbor import LexborHTMLParser

from yinyi.documents.readers.dates import find_date

_DATE_NAMES = (
    *("article:published_time", "og:published_time", "published_time", "datepublished", "publishdate"),
    *("publish_date", "pubdate", "dc.date", "dcterms.date", "date"),
)
ROBOT_NAME = "yinyi"
"""The name by which pages and robots.txt address this crawler."""
_WANTED = frozenset({"robots", ROBOT_NAME, "refresh", *_DATE_NAMES})
_RULE_WITH_VALUE = re.compile(r"max-[\w-]+\s*[:=]\s*[\w-]*|unavailable_after\s*:[^,]*(?:,\s*\d[^,]*)?")
_RULE_OR_ROBOT = re.compile(r"([\w*.-]+)\s*(:?)")
_JSON_DATE = re.compile(rb'"datePublished"\s*:\s*"([^"]{8,40})"')


def meta_contents(tree: LexborHTMLParser) -> dict[str, str]:
    """The content of each `<meta>` that matters, by its name. A name that is given twice keeps both, a line each."""
    meta: dict[str, str] = {}
    for element in tree.tags("meta"):
        get = element.attributes.get
        name = (get("name") or get("property") or get("itemprop") or get("http-equiv") or "").lower()
        if name in _WANTED:
            meta[name] = f"{meta[name][:2000]}\n{get('content')}" if name in meta else get("content") or ""
    return meta


def robots_directives(meta: Mapping[str, str], headers: Iterable[str] = ()) -> tuple[bool, bool]:
    """Whether a page's `<meta>` or its `X-Robots-Tag` headers say noindex, and nofollow, to this crawler."""
    rules = set()
    for line in "\n".join((meta.get("robots", ""), meta.get(ROBOT_NAME, ""), *headers)).lower().split("\n"):
        is_for_us = True
        # In "otherbot: noindex, nofollow" the name holds for the rest of the line.
        for word, colon in _RULE_OR_ROBOT.findall(_RULE_WITH_VALUE.sub("", line)):
            if colon:
                is_for_us = word in (ROBOT_NAME, "robots", "*")
            elif is_for_us:
                rules.add(word)
    return not rules.isdisjoint({"noindex", "none"}), not rules.isdisjoint({"nofollow", "none"})


def publication_date(tree: LexborHTMLParser, meta: Mapping[str, str], url: str | None) -> datetime.date | None:
    def claims() -> Iterator[str | None]:
        yield from map(meta.get, _DATE_NAMES)
        if match := _JSON_DATE.search(tree.raw_html):
            yield match[1].decode("utf-8", "replace")
        yield from (element.attrs.get("datetime") for element in tree.tags("time")[:1])
        yield url

    return next(filter(None, map(find_date, filter(None, claims()))), None)
