"""The downloader middleware for robots.txt, as RFC 9309 has it.

It stands in for Scrapy's own, which crawls on when the file cannot be had, and knows nothing of earlier runs.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from sqlalchemy import Engine

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.download import REDIRECTS, WantedBody, fetch, redirect_target, validators_of
from yinyi.crawler.outcomes import FetchError, RefusedError
from yinyi.db.crawl.hosts import RobotsFile, save_robots, stored_robots
from yinyi.db.engine.transactions import writing
from yinyi.db.identity import storable
from yinyi.documents.readers.html_meta import ROBOT_NAME
from yinyi.documents.urls import origin_of

MAX_REDIRECTS = 5
LIFETIME = 24 * 3600.0
MAX_READ = 512 * 1024
_WANTED = WantedBody(10_000_000, any_type=True, enough=MAX_READ)


@dataclass(frozen=True, slots=True)
class Robots:
    rules: Protego
    failure: str | None = None
    """Why the file could not be had. Nothing may be fetched then."""
    read_at: float = field(default_factory=lambda: time.time())


class RobotsMiddleware:
    """Refuses what an origin's robots.txt does. `announce` is told the rules of each origin when they are read."""

    def __init__(self, crawler: Crawler, engine: Engine, announce: Callable[[str, Protego], None]) -> None:
        self.crawler, self.engine, self.announce = crawler, engine, announce
        self.robots: dict[str, Robots] = {}
        """The rules by origin, since http and https, with and without www., may each have their own."""
        self.loading: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @classmethod
    def from_crawler(cls, crawler: Any) -> Self:
        return cls(crawler, crawler.spider.engine, crawler.spider.take_in_robots)

    async def process_request(self, request: Request) -> None:
        if request.meta.get("dont_obey_robotstxt"):
            return
        if self._is_stale(origin := origin_of(request.url)):
            async with self.loading[origin]:
                if self._is_stale(origin):
                    self.robots[origin] = await self._load(origin, request.meta.get("site"))
        robots = self.robots[origin]
        if robots.failure or not robots.rules.can_fetch(request.url, ROBOT_NAME):
            raise RefusedError(robots.failure or outcomes.DISALLOWED)

    def _is_stale(self, origin: str) -> bool:
        return origin not in self.robots or time.time() > self.robots[origin].read_at + LIFETIME

    async def _load(self, origin: str, site: str | None) -> Robots:
        try:
            text = await self._text(f"{origin}/robots.txt", site)
        except FetchError as error:
            is_answer = error.outcome.startswith("HTTP") or error.outcome in (outcomes.TOO_LARGE, outcomes.UNREADABLE)
            if not error.outcome.startswith(("HTTP 2", "HTTP 3", "HTTP 4")) or error.outcome in outcomes.RETRIED:
                return Robots(Protego.parse(""), f"{error.outcome} for robots.txt" if is_answer else error.outcome)
            text = ""
        self.announce(origin, rules := Protego.parse(text))
        return Robots(rules)

    async def _text(self, url: str, site: str | None) -> str:
        """The file that `url` leads to, on any host, or nothing if its redirects lead nowhere."""
        for _ in range(MAX_REDIRECTS + 1):
            with self.engine.connect() as connection:
                stored = stored_robots(connection, url)
            validators = (stored.etag, stored.last_modified) if stored else (None, None)
            response = await fetch(self.crawler, url, validators, _WANTED, dont_obey_robotstxt=True, site=site)
            if response.status == 304:
                return stored.text if stored else ""
            if response.status not in REDIRECTS:
                text = storable(response.body[:MAX_READ].decode("utf-8-sig", "replace"))
                with writing(self.engine) as connection:
                    save_robots(connection, RobotsFile(url, text, *validators_of(response)))
                return text
            if not (url := redirect_target(response, keep_session=True) or ""):
                break
        return ""
