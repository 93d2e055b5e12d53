"""The spider. It takes its requests from the frontier in the database, and works each host under a lease."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any

import scrapy
from sqlalchemy import Engine

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.client import Client
from yinyi.crawler.fetch.pace import LongWaitError, Pace
from yinyi.crawler.ledger import Ledger
from yinyi.crawler.policy.scope import Scope
from yinyi.crawler.policy.traps import Traps
from yinyi.crawler.site import Site
from yinyi.db.crawl import frontier
from yinyi.db.crawl.hosts import host_ready
from yinyi.db.engine.locks import Locks
from yinyi.db.engine.transactions import writing

HOSTS_AT_ONCE = 32
CONNECTIONS = 8
"""To one host, when it is not throttled."""
BATCH = 500
TURN = 30.0
"""Seconds for which a host is leased, before others get a chance."""
TICK = 0.25
"""Seconds between commits, and between looks at `should_stop`."""


class FrontierSpider(scrapy.Spider):
    name = "yinyi"

    def __init__(self, engine: Engine, scope: Scope, leases: Locks, should_stop: Callable[[], bool]) -> None:
        super().__init__()
        self.engine, self.scope, self.reach = engine, scope, scope.reach
        self.leases, self.should_stop = leases, should_stop
        self.ledger, self.traps = Ledger(engine, scope.plan, scope.run), Traps()
        self.sites: dict[str, Site] = {}
        self.turns: dict[str, asyncio.Task[None]] = {}
        self.queue: deque[str] = deque()
        """Hosts that had work when last looked up. A broad crawl knows too many to look for each turn."""
        self.put_off: set[str] = set()
        self.failure: Exception | None = None

    async def start(self) -> AsyncIterator[Any]:
        """Requests go straight to the engine, since the frontier does the work of Scrapy's scheduler."""
        try:
            await self._crawl()
        except Exception as error:  # Scrapy would only log it.
            self.failure = error
        return
        yield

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
                self.turns[host] = asyncio.create_task(self._take_turn(host, self._site(host)))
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
        with self.engine.connect() as connection:
            if not self.ledger.has_room or not frontier.count_too_deep(connection, self.reach):
                return False
        with writing(self.engine) as connection:
            frontier.lock_frontier(connection)
            return frontier.reread_for_depth(connection, self.reach) > 0

    def _site(self, host: str) -> Site:
        if host not in self.sites:
            client = Client(self.crawler.engine.download_async, Pace(self.scope.plan.delay), self.scope.seeds)
            self.sites[host] = Site(client, self.scope, self.traps, self.ledger)
        with self.engine.connect() as connection:
            self.sites[host].client.pace.ready = host_ready(connection, host)
        return self.sites[host]

    async def _take_turn(self, host: str, site: Site) -> None:
        """Breadth first, a level at a time, so that each page is read at its true depth."""
        end, depth = time.monotonic() + TURN, 0
        while self.ledger.has_room and time.monotonic() < end and host not in self.put_off:
            with self.engine.connect() as connection:
                batch = frontier.due_places(connection, self.reach, host, depth, BATCH)
            if not batch:
                return
            depth, places = batch[0].depth if batch[0].due >= 0 else depth, iter(batch)
            workers = [self._work(site, places, end) for _ in range(1 if site.client.pace.delay else CONNECTIONS)]
            try:
                async with asyncio.TaskGroup() as group:
                    for worker in workers:
                        group.create_task(worker)
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
            self._save()

    async def _work(self, site: Site, places: Iterator[frontier.Place], end: float) -> None:
        while self.ledger.has_room and time.monotonic() < end and (place := next(places, None)):
            self.ledger.unsettled += 1
            try:
                self.ledger.add(await site.visit(place))
            except LongWaitError:
                self._put_off(place)
                return
            finally:
                self.ledger.unsettled -= 1

    def _put_off(self, place: frontier.Place) -> None:
        if place.host not in self.put_off:
            self.put_off.add(place.host)
            self.scope.run.pages[outcomes.LONG_WAIT] += 1
            self.scope.run.examples.setdefault(outcomes.LONG_WAIT, place.url)

    def _save(self) -> None:
        self.leases.confirm()
        self.ledger.save({host: self.sites[host].client.pace.ready for host in self.turns})
