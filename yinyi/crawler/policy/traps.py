"""Telling a site's endless parts (calendars, session ids, looping paths and redirects) from its real pages."""

import re
from collections import Counter

MAX_HOPS = 10
"""How many redirects, or sitemaps within sitemaps, are followed in a row."""
MAX_COPIES = 3
"""How many queries of one path may give the same text, before their links are no longer followed."""
MAX_REPEATS = 2000
MAX_SUSPECT_REPEATS = 100
"""Pages in a row, of one URL shape, that say nothing new. Suspect URLs have a query, a date, or "calendar"."""
MAX_REMEMBERED = 500_000

_LOOPING_PATH = re.compile(r"((?:/[^/?]++){1,3})\1{3,}(?=/|$)")
_SUSPECT = re.compile(r"\?|calendar|/\d{4}[-/]\d\d?\b", re.IGNORECASE)
_VARIABLE = re.compile(r"(?<==)[^&]*|(?<![^/])[^/?&=%\d]*\d[^/?&=%]*(?![^/?])")
_DIGITS = b"0123456789"


def has_looping_path(url: str) -> bool:
    """Whether a path repeats, as in /a/b/a/b/a/b/a/b/, which a wrong relative link makes longer for ever."""
    return url.count("/") > 5 and bool(_LOOPING_PATH.search(url.partition("?")[0]))


class Traps:
    """What a crawl remembers of repeats. Only a page that repeats another has links cut, so no real page is lost."""

    def __init__(self) -> None:
        self._texts: set[int] = set()
        self._copies: Counter[int] = Counter()
        self._repeats: Counter[str] = Counter()
        self._redirects: dict[str, str] = {}

    def followable(self, url: str, text: str, links: tuple[str, ...]) -> tuple[str, ...]:
        if len(self._texts) + len(self._copies) > MAX_REMEMBERED:
            self._texts.clear()
            self._copies.clear()
        if "?" in url:
            copy = hash((url.partition("?")[0], text))
            self._copies[copy] += 1
            if self._copies[copy] > MAX_COPIES:
                return ()
        # A calendar's pages differ in nothing but their numbers.
        gist = hash(text.encode(errors="replace").translate(None, _DIGITS))
        if gist not in self._texts:
            self._texts.add(gist)
            if self._repeats:
                self._repeats.pop(_shape(url), None)
            return links
        self._repeats[_shape(url)] += 1
        return tuple(link for link in links if not self._is_barren(link))

    def is_redirect_loop(self, url: str, target: str, hops: int) -> bool:
        self._redirects[url] = target
        for _ in range(MAX_HOPS - hops):
            if target not in self._redirects:
                return False
            target = self._redirects[target]
        return True

    def _is_barren(self, url: str) -> bool:
        return self._repeats[_shape(url)] >= (MAX_SUSPECT_REPEATS if _SUSPECT.search(url) else MAX_REPEATS)


def _shape(url: str) -> str:
    """The URL without the values of its query and the segments of its path that hold a number."""
    host, _, rest = url.partition("://")[2].partition("/")
    return f"{host}/{_VARIABLE.sub('*', rest)}"
