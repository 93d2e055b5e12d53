"""A page's anchors, the links that a crawler may follow, and its twins in other languages."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from yinyi.documents.document import Anchor, anchor_text
from yinyi.documents.urls import link_resolver, without_secrets
from yinyi.text.facts import fact_rows

_FOLLOWED = ':not([rel*="nofollow" i])'
ANCHOR_FIELDS = {
    "base": "base::attr(href)",
    "hrefs": "a::attr(href)",
    "hrefs and texts": "a::attr(href), a[href] ::text",
}
LINK_FIELDS = {
    "nofollow": 'a[rel*="nofollow" i]::attr(href)',
    "refresh": 'meta[http-equiv="refresh" i]::attr(content)',
    "other links": (
        f'link{_FOLLOWED}:is([rel~="next" i], [type="application/rss+xml"], [type="application/atom+xml"])::attr(href),'
        f"area{_FOLLOWED}::attr(href), frame::attr(src), iframe::attr(src)"
    ),
    "options": "option::attr(value)",
    "options and texts": "option::attr(value), option[value]::text",
    "twins": "[hreflang][href]::attr(href)",
    "twins' languages": "[hreflang][href]::attr(hreflang)",
}

_REFRESH_TARGET = re.compile(r"""[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)


class PageLinks:
    """The links in what a scan found. They count from the page's `<base>`, if it has one."""

    def __init__(self, found: Mapping[str, list[str]], url: str, encoding: str) -> None:
        base = next(filter(None, found["base"]), None)
        self._found, self._resolve = found, link_resolver((base and link_resolver(url)(base)) or url, encoding)

    def anchors(self, is_wanted: Callable[[str], bool] = bool) -> tuple[Anchor, ...]:
        """The distinct link texts. Links to two places in one page do not name the same thing, and are left out."""
        anchors: dict[tuple[str, str], None] = {}
        for href, written in _labelled(self._found["hrefs"], self._found["hrefs and texts"]):
            text = anchor_text(written)
            if text and is_wanted(text) and href and "#" not in href and (target := self._resolve(href)):
                anchors[without_secrets(target) if "=" in target else target, text] = None
        return tuple(map(Anchor._make, anchors))

    def followed(self) -> tuple[str, ...]:
        """The distinct web targets of links not marked `nofollow`, a refresh, feeds, next pages, maps and frames."""
        hrefs = Counter(self._found["hrefs"])
        hrefs.subtract(self._found["nofollow"])
        others = [*_REFRESH_TARGET.findall("".join(self._found["refresh"][:1]))[:1], *self._found["other links"]]
        targets = (self._resolve(href) for href in (*+hrefs, *others) if href and href[0] != "#")
        return tuple(dict.fromkeys(target for target in targets if target and target.startswith("http")))

    def twins(self, anchors: Iterable[Anchor]) -> dict[str, str]:
        """The URLs that `hreflang` or a language switch gives for the page, each with its language: en, zh-tw."""
        found, labels = self._found, _language_labels()
        twins = {anchor.url: language for anchor in anchors if (language := labels.get(anchor.text.lower()))}
        options = _labelled(found["options"], found["options and texts"])
        named = [(href, labels.get(text.strip().lower())) for href, text in options if "/" in href or "." in href]
        for href, language in (*named, *zip(found["twins"], found["twins' languages"], strict=True)):
            if language and language != "x-default" and href and (target := self._resolve(href)):
                twins[target] = language.strip().lower().replace("_", "-")
        return twins


def _labelled(values: list[str], values_and_texts: list[str]) -> Iterator[tuple[str, str]]:
    """Each attribute with the text after it. frostwork's groups would take cubic time on links that are left open."""
    at = 0
    for value, following in zip(values, [*values[1:], None], strict=False):
        end = len(values_and_texts) if following is None else values_and_texts.index(following, at + 1)
        yield value, "".join(values_and_texts[at + 1 : end])
        at = end


@cache
def _language_labels() -> dict[str, str]:
    rows = fact_rows("language_labels", Path(__file__).parents[1] / "data")
    return {label: language for language, labels in rows for label in labels.split("|")}
