"""The visits to one host, under its robots.txt."""

import asyncio
import logging
import math
from collections import Counter
from dataclasses import dataclass, field

from scrapy.http import Response

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.client import BUSY, REDIRECTS, Client, redirect_target
from yinyi.crawler.fetch.download import Wanted
from yinyi.crawler.fetch.pace import LONGEST_WAIT, LongWaitError
from yinyi.crawler.ledger import Ledger
from yinyi.crawler.outcomes import FetchError
from yinyi.crawler.policy.robots import Robots, load_robots
from yinyi.crawler.policy.scope import Scope
from yinyi.crawler.policy.traps import Traps
from yinyi.crawler.visit import Visit, read_response
from yinyi.db.crawl.frontier import Place, add_links, lock_frontier
from yinyi.db.engine.transactions import writing
from yinyi.documents.urls import host_of, origin_of

MAX_FAILURES = 20
"""After this many in a row, a run asks an origin no more."""
LISTING_ALLOWANCE = 6
"""How many times larger than a page a sitemap may be. Its protocol allows 50 MiB."""
_FAILURES = {outcomes.CANNOT_CONNECT, outcomes.TIMED_OUT, outcomes.BROKEN, *(f"HTTP {n}" for n in (502, 504, *BUSY))}
log = logging.getLogger(__name__)


@dataclass(slots=True)
class Site:
    client: Client
    scope: Scope
    traps: Traps
    ledger: Ledger
    robots: dict[str, Robots] = field(default_factory=dict)
    """By origin, since a host's twins (http and https, with and without www.) may each have their own."""
    failures: Counter[str] = field(default_factory=Counter)
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def visit(self, place: Place) -> Visit:
        origin = origin_of(place.url)
        if refusal := await self._refusal(place, origin):
            return Visit(place, refusal)
        try:
            wanted = self._wanted(place)
            response = await self._fetch(place, origin, wanted)
            visit = read_response(place, response, wanted.max_body, self.scope, self.traps)
        except FetchError as error:
            visit = Visit(place, error.outcome)
        except LongWaitError:
            raise
        except Exception as error:  # One bad page never stops a run.
            log.warning("%s: skipped, as it could not be read: %r", place.url, error)
            visit = Visit(place, outcomes.UNREADABLE)
        self.failures[origin] = self.failures[origin] + 1 if visit.outcome in _FAILURES else 0
        return visit

    async def _refusal(self, place: Place, origin: str) -> str | None:
        if self.scope.excludes(place):
            return outcomes.EXCLUDED
        if place.kind == "listing" and place.depth == 0 and not self.scope.plan.sitemaps:
            return outcomes.EXCLUDED
        if place.kind == "listing" and place.hops and self.ledger.has_listed_enough:
            return outcomes.ENOUGH_LISTED
        if self.failures[origin] >= MAX_FAILURES:
            return outcomes.HOST_FAILING
        if origin not in self.robots:
            async with self.loading:
                if origin not in self.robots:
                    await self._meet(origin)
        return self.robots[origin].refusal(place.url)

    async def _meet(self, origin: str) -> None:
        robots = await load_robots(origin, self.client, self.scope, self.ledger.engine)
        self.client.pace.delay = max(self.client.pace.delay, robots.delay)
        if robots.delay < LONGEST_WAIT:  # Or no run would ever get past robots.txt.
            self.client.pace.rest(robots.delay)
        plan, is_first, is_seeded = self.scope.plan, not self.robots, host_of(f"{origin}/") in self.scope.hosts
        if is_seeded and robots.delay > max(plan.delay, 1):
            log.info("%s asks for %g seconds between requests.", origin, robots.delay)
        if plan.sitemaps and plan.max_depth and is_seeded and not robots.failure:
            urls = list(robots.rules.sitemaps) or [f"{origin}/sitemap.xml"] * is_first
            links = [link for url in urls if (link := self.scope.link(origin + url if url[:1] == "/" else url, 0))]
            sitemaps = [link._replace(kind="listing", changed=self.scope.run.started) for link in links]
            with writing(self.ledger.engine) as connection:
                lock_frontier(connection)
                add_links(connection, sitemaps, broad=plan.follow_external)
        self.robots[origin] = robots

    def _wanted(self, place: Place) -> Wanted:
        plan = self.scope.plan
        if place.kind == "listing":
            return Wanted(LISTING_ALLOWANCE * plan.max_body, any_type=True)
        # A stream is given up soon. If it was only a slow page, the next run waits for all of it.
        return Wanted(plan.max_body, max_flow=plan.timeout / 6 if place.visited is None else math.inf)

    async def _fetch(self, place: Place, origin: str, wanted: Wanted) -> Response:
        validators = (place.etag, place.last_modified)
        response = await self.client.get(place.url, validators, wanted)
        # Some sites redirect a visitor without cookies to the same page with a session id.
        if response.status in REDIRECTS and redirect_target(response) == place.url:
            target = redirect_target(response, keep_session=True)
            if target and target != place.url and not self.robots[origin].refusal(target):
                return await self.client.get(target, validators, wanted)
        return response
