"""What to crawl, and within which limits. Light to import."""

import re
from dataclasses import dataclass, field
from typing import Literal

from yinyi.documents.urls import matches
from yinyi.errors import InputError

REVISITS = ("due", "all")
_RANGES = {
    "max_depth": (0, 10**9),
    "max_pages": (1, 10**12),
    "max_body": (1, 10**9),
    "delay": (0, 300),
    "timeout": (0.01, 3600),
}


@dataclass(frozen=True, slots=True)
class Outlet:
    """Names the source and the region of the pages whose URL matches `pattern`."""

    pattern: str
    name: str | None = None
    region: str | None = None

    def __post_init__(self) -> None:
        _check_pattern("pattern", self.pattern)
        if self.region is not None and not re.fullmatch("[a-z]{2}", self.region):
            raise InputError(f"region: {self.region!r} is not a two-letter code such as cn, tw or hk")


@dataclass(frozen=True, slots=True)
class Plan:
    seeds: tuple[str, ...] = field(default=(), repr=False)
    include: tuple[str, ...] = ()
    """Regular expressions. If there are any, a link is followed only where one is found in its URL."""
    exclude: tuple[str, ...] = ()
    follow_external: bool = False
    sitemaps: bool = True
    outlets: tuple[Outlet, ...] = ()
    max_depth: int = 1000
    """Links from a seed. High, because an archive is often one long chain of "next page" links."""
    max_pages: int = 20_000
    """New or changed pages in one run."""
    max_body: int = 10_000_000
    """Bytes, compressed or not."""
    delay: float = 0.25
    """The least pause between two requests to one host, in seconds. 0 turns throttling off."""
    timeout: float = 20.0
    revisit: Literal["due", "all"] = "due"
    contact: str | None = None
    """A URL or an e-mail address for the User-Agent header."""

    def __post_init__(self) -> None:
        for name in ("seeds", "include", "exclude"):  # A lone string would be taken a character at a time.
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))
        for name, (least, most) in _RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(f"{name}: {getattr(self, name)} is not between {least} and {most:,}")
        for name in ("include", "exclude"):
            for pattern in getattr(self, name):
                _check_pattern(name, pattern)
        if self.revisit not in REVISITS:
            raise InputError(f"revisit: {self.revisit!r} is neither due nor all")
        if self.contact and not (self.contact.isascii() and self.contact.isprintable()):
            raise InputError("contact: an HTTP header holds only one line of ASCII")

    def outlet_of(self, url: str) -> tuple[str | None, str | None]:
        """A page's source and region, each from the first outlet that matches and names one."""
        found = [outlet for outlet in self.outlets if matches(re.compile(outlet.pattern), url)]
        name = next((outlet.name for outlet in found if outlet.name), None)
        return name, next((outlet.region for outlet in found if outlet.region), None)


def _check_pattern(name: str, pattern: str) -> None:
    try:
        re.compile(pattern)
    except re.error as error:
        hint = "; for any text write .* and not *" if "*" in pattern else ""
        raise InputError(f"{name}: {pattern!r} is not a regular expression ({error}){hint}") from None
