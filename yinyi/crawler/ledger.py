"""Saving visits. A page, its links and its place in the frontier are committed together, or not at all."""

import time
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, Engine

from yinyi.crawler import outcomes
from yinyi.crawler.plan import Plan
from yinyi.crawler.policy.revisits import after_visit, leads_to_news
from yinyi.crawler.visit import Visit
from yinyi.db.crawl import frontier
from yinyi.db.crawl.hosts import save_ready
from yinyi.db.crawl.pages import FetchedPage, forget_pages, store_pages
from yinyi.db.runs import Run, save_progress

MAX_LISTED = 500_000


def stored_pages(run: Run) -> int:
    return run.pages[outcomes.NEW] + run.pages[outcomes.CHANGED]


class Ledger:
    """Holds visits until `save`, and keeps the counts that the page limit applies to."""

    def __init__(self, engine: Engine, plan: Plan, run: Run) -> None:
        self.engine, self.plan, self.run = engine, plan, run
        self.visits: list[Visit] = []
        self.unsettled = 0
        """Requests under way and documents not yet saved. Each may turn out to be a new page."""
        self.unkept = 0
        """New pages marked noindex. They count as pages, or a site's search results would never end."""
        self.listed = 0
        """The sitemaps and feeds that were read, and the unknown pages that they gave."""

    @property
    def has_room(self) -> bool:
        return stored_pages(self.run) + self.unkept + self.unsettled < self.plan.max_pages

    @property
    def has_listed_enough(self) -> bool:
        """A large site's sitemaps list millions of URLs, and would take hours to read before the first article."""
        return self.listed > min(self.plan.max_pages, MAX_LISTED)

    def add(self, visit: Visit) -> None:
        self.visits.append(visit)
        self.unsettled += visit.document is not None
        self.unkept += visit.outcome == outcomes.NOINDEX and visit.place.visited is None

    def save(self, ready: Mapping[str, float]) -> None:
        """Commit the visits, and the time at which each host may next be asked."""
        visits, self.visits = self.visits, []
        with frontier.writing_frontier(self.engine) as connection:
            results = self._store_documents(connection, visits)
            self._advance_frontier(connection, visits, results)
            save_ready(connection, ready)
            save_progress(connection, self.run)
        for visit, outcome in zip(visits, results, strict=True):
            self.unsettled -= visit.document is not None
            # /sitemap.xml is only a guess, so its absence is no news.
            if outcome == outcomes.LISTING or visit.place.kind != "listing" or not _is_guess(visit.place.url):
                self.run.pages[outcome] += 1
                self.run.examples.setdefault(outcome, visit.place.url)

    def _store_documents(self, connection: Connection, visits: Sequence[Visit]) -> list[str]:
        pages = [
            FetchedPage(each.document, *self.plan.outlet_of(each.place.url), each.place.url)
            for each in visits
            if each.document
        ]
        stored = iter(store_pages(connection, pages, self.run.id) if pages else ())
        # A 404 withdraws nothing: news sites retire old articles, and the names in them are still real.
        if withdrawn := [visit.place.url for visit in visits if visit.outcome in (outcomes.GONE, outcomes.NOINDEX)]:
            forget_pages(connection, withdrawn)
        return [next(stored) if visit.document else visit.outcome for visit in visits]

    def _advance_frontier(self, connection: Connection, visits: Sequence[Visit], results: Sequence[str]) -> None:
        urls, now = [link.url for visit in visits for link in visit.links], time.time()
        known = frontier.known_urls(connection, urls) if urls else set()
        places, links = [], list[frontier.Link]()
        for visit, outcome in zip(visits, results, strict=True):
            finds = [link for link in visit.links if link.url not in known]
            places.append(after_visit(visit, outcome, len(finds), now, self.run.started))
            links += (
                [link._replace(due=frontier.HURRIED) for link in visit.links] if leads_to_news(visit) else visit.links
            )
            if visit.kind == "listing":
                self.listed += 1 + sum(link.kind != "listing" for link in finds)
        frontier.save_places(connection, places)
        frontier.add_links(connection, links, broad=self.plan.follow_external)


def _is_guess(url: str) -> bool:
    return url.endswith("/sitemap.xml")
