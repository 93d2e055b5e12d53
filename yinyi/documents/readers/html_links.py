"""A page's anchors, the links that a crawler may follow, and its twins in other languages."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from yinyi.documents.document import Anchor, anchor_text
from yinyi.documents.urls import Resolver, link_resolver, without_secrets
from yinyi.text.facts import fact_rows

_REFRESH_TARGET = re.compile(r"""[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_FEED_TYPES = ("application/rss+xml", "application/atom+xml")


def page_resolver(tree: LexborHTMLParser, url: str, encoding: str) -> Resolver:
    """Links count from the page's `<base>`, if it has one."""
    declared = next(filter(None, (element.attrs.get("href") for element in tree.tags("base"))), None)
    return link_resolver((declared and link_resolver(url)(declared)) or url, encoding)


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
            anchors[without_secrets(target) if "=" in target else target, text] = None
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


def twin_links(tree: LexborHTMLParser, anchors: Iterable[Anchor], resolve: Resolver) -> dict[str, str]:
    """The URLs that `hreflang` or a language switch gives for a page, each with its language: en, zh-tw."""
    labels = _language_labels()
    twins = {anchor.url: language for anchor in anchors if (language := labels.get(anchor.text.lower()))}
    named = [
        (option.attrs.get("value") or "", labels.get(option.text().strip().lower())) for option in tree.tags("option")
    ]
    named = [(href, language) for href, language in named if "/" in href or "." in href]
    if b"hreflang" in tree.raw_html:
        named += [(link.attrs.get("href") or "", link.attrs.get("hreflang")) for link in tree.css("[hreflang]")]
    for href, language in named:
        if language and language != "x-default" and href and (target := resolve(href)):
            twins[target] = language.strip().lower().replace("_", "-")
    return twins


@cache
def _language_labels() -> dict[str, str]:
    rows = fact_rows("language_labels", Path(__file__).parents[1] / "data")
    return {label: language for language, labels in rows for label in labels.split("|")}
