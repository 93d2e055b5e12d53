"""The spider. It takes its requests from the frontier in the database, and works each host under a lease."""

import asyncio
import logging
import math
import time
from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any

import scrapy
from protego import Protego
from scrapy.http import Response
from sqlalchemy.exc import SQLAlchemyError

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.download import REDIRECTS, WantedBody, fetch, redirect_target
from yinyi.crawler.fetch.pace import LONGEST_WAIT, LongWaitError, Pace
from yinyi.crawler.ledger import Ledger
from yinyi.crawler.outcomes import FetchError, RefusedError
from yinyi.crawler.policy.traps import Traps
from yinyi.crawler.visit import Visit, read_response
from yinyi.db.crawl import frontier
from yinyi.db.crawl.frontier import Place
from yinyi.db.crawl.hosts import host_ready
from yinyi.db.engine.locks import Locks
from yinyi.documents.readers.html_meta import ROBOT_NAME
from yinyi.documents.urls import host_of, origin_of, without_secrets
from yinyi.errors import YinyiError

HOSTS_AT_ONCE = 32
CONNECTIONS = 8
"""How many requests go to one host at once, when it is not throttled."""
BATCH = 500
TURN = 30.0
"""Seconds for which a host is leased, before others get a chance."""
TICK = 0.25
"""Seconds between commits, and between looks at `should_stop`."""
MAX_FAILURES = 20
"""After this many failures in a row, a run asks an origin no more."""
LISTING_ALLOWANCE = 6
"""How many times larger than a page a sitemap may be. Its protocol allows 50 MiB."""
_FAILURES = outcomes.RETRIED - {"HTTP 408", "HTTP 500"}
"""The failures that concern the whole host, and not one page."""
log = logging.getLogger(__name__)


class FrontierSpider(scrapy.Spider):
    name = "yinyi"

    def __init__(self, ledger: Ledger, leases: Locks, should_stop: Callable[[], bool]) -> None:
        super().__init__()
        self.engine, self.scope, self.reach = ledger.engine, ledger.scope, ledger.scope.reach
        self.leases, self.should_stop = leases, should_stop
        self.ledger, self.traps = ledger, Traps()
        self.paces: dict[str, Pace] = defaultdict(lambda: Pace(ledger.plan.delay))
        self.failures_in_a_row: Counter[str] = Counter()
        self.turns: dict[str, asyncio.Task[None]] = {}
        self.queue: deque[str] = deque()
        """Hosts that had work when last looked up. A broad crawl knows too many to look for each turn."""
        self.put_off: set[str] = set()
        self.failure: Exception | None = None

    async def start(self) -> AsyncIterator[Any]:
        """Run the crawl. It yields no request, since the frontier does the work of Scrapy's scheduler."""
        try:
            await self._crawl()
        except Exception as error:  # Scrapy would only log it.
            self.failure = error
        return
        yield

    def take_in_robots(self, origin: str, rules: Protego) -> None:
        """Keep to the delay that a robots.txt asks for, and queue a seeded host's sitemaps."""
        plan, host, delay = self.scope.plan, host_of(f"{origin}/"), rules.crawl_delay(ROBOT_NAME) or 0.0
        self.paces[host].delay = max(self.paces[host].delay, delay)
        if delay < LONGEST_WAIT:  # Or no run would ever get past robots.txt.
            self.paces[host].rest(delay)
        if host in self.scope.hosts and delay > max(plan.delay, 1):
            log.info("%s asks for %g seconds between requests.", origin, delay)
        if links := self.scope.sitemap_links(origin, list(rules.sitemaps)):
            with frontier.writing_frontier(self.engine) as connection:
                frontier.add_links(connection, links, broad=plan.follow_external)

    async def _crawl(self) -> None:
        try:
            while not self.should_stop() and (self._start_turns() or self.turns or self._deepen()):
                if self.turns:
                    await asyncio.wait(self.turns.values(), timeout=TICK, return_when=asyncio.FIRST_COMPLETED)
                else:
                    await asyncio.sleep(TICK)
                self._end_turns()
        finally:
            for turn in self.turns.values():
                turn.cancel()
            await asyncio.gather(*self.turns.values(), return_exceptions=True)
        self._save()
        self.ledger.settle()

    def _start_turns(self) -> bool:
        """Lease hosts that have work. Says whether any has, even if another crawler holds it for now."""
        if not self.ledger.has_room or len(self.turns) == HOSTS_AT_ONCE:
            return False
        taken = self.put_off.union(self.turns)
        if not self.queue and (self.reach.broad or not taken.issuperset(self.reach.hosts)):
            with self.engine.connect() as connection:
                self.queue.extend(frontier.due_hosts(connection, self.reach, taken, 16 * HOSTS_AT_ONCE))
        has_work = bool(self.queue)
        while self.queue and len(self.turns) < HOSTS_AT_ONCE:
            if self.leases.acquire(f"host {(host := self.queue.popleft())}"):
                self.turns[host] = asyncio.create_task(self._take_turn(host))
        return has_work

    def _end_turns(self) -> None:
        self.leases.confirm()
        ended = [host for host, turn in self.turns.items() if turn.done()]
        for host in ended:
            self.turns[host].result()
        if ended or self.ledger.visits:
            self._save()
        for host in ended:
            del self.turns[host]
            self.leases.release(f"host {host}")

    def _deepen(self) -> bool:
        """Queue again the pages whose links a shorter way has brought within the depth limit. Says if there are any."""
        with self.engine.connect() as connection:
            if not self.ledger.has_room or not frontier.count_too_deep(connection, self.reach):
                return False
        with frontier.writing_frontier(self.engine) as connection:
            return frontier.reread_for_depth(connection, self.reach) > 0

    async def _take_turn(self, host: str) -> None:
        """Crawl one host for a while, a level at a time, so that each page is read at its true depth."""
        with self.engine.connect() as connection:
            self.paces[host].ready = host_ready(connection, host)
        end, depth = time.monotonic() + TURN, 0
        while self.ledger.has_room and time.monotonic() < end and host not in self.put_off:
            with self.engine.connect() as connection:
                batch = frontier.due_places(connection, self.reach, host, depth, BATCH)
            if not batch:
                return
            if batch[0].due != frontier.HURRIED:
                depth = batch[0].depth
            places = iter(batch)
            try:
                async with asyncio.TaskGroup() as group:
                    for _ in range(1 if self.paces[host].delay else CONNECTIONS):
                        group.create_task(self._work(places, end))
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
            self._save()

    async def _work(self, places: Iterator[Place], end: float) -> None:
        while self.ledger.has_room and time.monotonic() < end and (place := next(places, None)):
            self.ledger.unsettled += 1
            try:
                self.ledger.add(await self._visit(place))
            except LongWaitError:
                self._put_off(place)
                return
            finally:
                self.ledger.unsettled -= 1

    async def _visit(self, place: Place) -> Visit:
        origin, wanted = origin_of(place.url), self._wanted(place)
        if self.scope.excludes(place):
            return Visit(place, outcomes.EXCLUDED)
        if place.kind == "listing" and place.hops and self.ledger.has_listed_enough:
            return Visit(place, outcomes.ENOUGH_LISTED)
        if self.failures_in_a_row[origin] >= MAX_FAILURES:
            return Visit(place, outcomes.HOST_FAILING)
        try:
            visit = read_response(place, await self._fetch(place, wanted), wanted.max_body, self.scope, self.traps)
        except RefusedError as error:
            return Visit(place, error.outcome)
        except FetchError as error:
            visit = Visit(place, error.outcome)
        except (LongWaitError, YinyiError, SQLAlchemyError):
            raise
        except Exception as error:  # One bad page never stops a run.
            log.warning("%s: skipped, as it could not be read: %s", *map(without_secrets, (place.url, repr(error))))
            visit = Visit(place, outcomes.UNREADABLE)
        self.failures_in_a_row[origin] = self.failures_in_a_row[origin] + 1 if visit.outcome in _FAILURES else 0
        return visit

    def _wanted(self, place: Place) -> WantedBody:
        plan = self.scope.plan
        if place.kind == "listing":
            return WantedBody(LISTING_ALLOWANCE * plan.max_body, any_type=True)
        # A stream is given up soon. If it was only a slow page, the next run waits for all of it.
        return WantedBody(plan.max_body, max_flow=plan.timeout / 6 if place.visited is None else math.inf)

    async def _fetch(self, place: Place, wanted: WantedBody) -> Response:
        url, validators = self.scope.seeds.urls.get(place.url, place.url), (place.etag, place.last_modified)
        site = None if self.reach.broad else place.host
        response = await fetch(self.crawler, url, validators, wanted, site=site)
        # Some sites redirect a visitor without cookies to the same page with a session id.
        is_same_page = response.status in REDIRECTS and redirect_target(response) == url
        if is_same_page and (target := redirect_target(response, keep_session=True)) and target != url:
            return await fetch(self.crawler, target, validators, wanted, site=site)
        return response

    def _put_off(self, place: Place) -> None:
        if place.host not in self.put_off:
            self.put_off.add(place.host)
            self.scope.count(outcomes.LONG_WAIT, place.url)

    def _save(self) -> None:
        self.leases.confirm()
        self.ledger.save({host: self.paces[host].ready for host in self.turns})
