"""A page's anchors, and the links that a crawler may follow."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from yinyi.documents.document import Anchor
from yinyi.documents.links import Resolver, anchor_text, link_resolver

_REFRESH_TARGET = re.compile(r"""[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_FEED_TYPES = ("application/rss+xml", "application/atom+xml")


def page_resolver(tree: LexborHTMLParser, url: str) -> Resolver:
    """Links count from the page's `<base>`, if it has one."""
    declared = next(filter(None, (element.attrs.get("href") for element in tree.tags("base"))), None)
    return link_resolver((declared and link_resolver(url)(declared)) or url)


def anchors_and_links(tree: LexborHTMLParser, resolve: Resolver) -> tuple[tuple[Anchor, ...], list[str]]:
    """From the `<a>` elements: the distinct anchors, and the targets that are not marked `nofollow`."""
    anchors: dict[tuple[str, str], None] = {}
    links = []
    for element in tree.tags("a"):
        attributes = element.attributes
        href = attributes.get("href")
        if not href or href[0] == "#" or not (target := resolve(href)):
            continue
        # Links to two places in one page do not name the same thing.
        if "#" not in href and (text := anchor_text(element.text())):
            anchors[target, text] = None
        if "rel" not in attributes or "nofollow" not in (attributes["rel"] or "").lower():
            links.append(target)
    return tuple(map(Anchor._make, anchors)), links


def other_links(tree: LexborHTMLParser, refresh: str, resolve: Resolver) -> Iterator[str]:
    """The targets of a refresh, of feeds, next pages, image maps and frames."""
    hrefs = _REFRESH_TARGET.findall(refresh)[:1]
    for tag in ("link", "area", "frame", "iframe"):
        for element in tree.tags(tag):
            get = element.attributes.get
            relations = (get("rel") or "").lower().split()
            wanted = tag != "link" or "next" in relations or get("type") in _FEED_TYPES
            if wanted and "nofollow" not in relations and (href := get("href") or get("src")):
                hrefs.append(href)
    return filter(None, map(resolve, hrefs))
