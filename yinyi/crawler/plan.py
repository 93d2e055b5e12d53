"""What to crawl, and within which limits. Light to import."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Outlet:
    """Names the source and the region of the pages whose URL matches `pattern`."""

    pattern: str
    name: str | None = None
    region: str | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    seeds: tuple[str, ...] = ()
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
