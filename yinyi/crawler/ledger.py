"""Saving visits. A page, its links and its place in the frontier are committed together, or not at all."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection, Engine

from yinyi.crawler import outcomes
from yinyi.crawler.policy.replacements import Replacements
from yinyi.crawler.policy.revisits import after_visit, leads_to_news
from yinyi.crawler.policy.scope import Scope
from yinyi.crawler.visit import Visit
from yinyi.db.crawl import frontier
from yinyi.db.crawl.hosts import save_ready
from yinyi.db.crawl.pages import FetchedPage, forget_pages, mark_missing, store_pages, stored_texts
from yinyi.db.lexicon.bitexts import add_declared_twins
from yinyi.db.runs import Run, save_progress

MAX_LISTED = 500_000


def pages_taken(run: Run) -> int:
    """The new and changed pages of a run."""
    return run.pages[outcomes.NEW] + run.pages[outcomes.CHANGED]


class Ledger:
    """Holds visits until `save`, and keeps the counts that the page limit applies to."""

    def __init__(self, engine: Engine, scope: Scope, replacements: Replacements) -> None:
        self.engine, self.scope, self.plan, self.run = engine, scope, scope.plan, scope.run
        self.visits: list[Visit] = []
        self.replacements = replacements
        self.unsettled = 0
        """Requests under way and documents not yet saved. Each may turn out to be a new page."""
        self.unkept = 0
        """New pages marked noindex, and notices. They count as pages, or a site's search results would never end."""
        self.listed = 0
        """The sitemaps and feeds that were read, and the unknown pages that they gave."""

    @property
    def has_room(self) -> bool:
        taken = pages_taken(self.run) + self.unkept + self.unsettled + len(self.replacements.held)
        return taken < self.plan.max_pages

    @property
    def has_listed_enough(self) -> bool:
        """Whether to put off further sitemaps. A large site's would take hours to read before the first article."""
        return self.listed > min(self.plan.max_pages, MAX_LISTED)

    def add(self, visit: Visit) -> None:
        self.visits.append(visit)
        self.unsettled += _may_count(visit)

    def save(self, ready: Mapping[str, float]) -> None:
        """Commit the visits, and the time at which each host may next be asked."""
        visits, self.visits = self.visits, []
        with frontier.writing_frontier(self.engine) as connection:
            visits = self._with_finds(connection, visits)
            before = stored_texts(connection, [each.place.url for each in visits if each.page and each.place.visited])
            sure, held = list[Visit](), list[Visit]()
            for visit in visits:
                (held if self.replacements.holds(visit, before.get(visit.place.url, "")) else sure).append(visit)
            # Should this run be killed before it has judged them, the next asks again.
            again = [each.place._replace(visited=time.time(), due=self.run.started) for each in held]
            frontier.save_places(connection, again)
            results = self._store(connection, sure)
            frontier.add_links(connection, list(_links(visits)), broad=self.plan.follow_external)
            save_ready(connection, ready)
            save_progress(connection, self.run)
        self.unsettled -= sum(map(_may_count, visits))
        self._count(sure, results)

    def settle(self) -> None:
        """At the end of a crawl, commit the answers that were held back, and drop the old copies of moved pages."""
        with self.engine.connect() as connection:
            visits, moved = self.replacements.judge(connection)
        if visits or moved:
            with frontier.writing_frontier(self.engine) as connection:
                results = self._store(connection, visits)
                forget_pages(connection, moved)
            # A redirect to a notice was first counted as a redirect.
            self.run.pages -= {outcomes.REDIRECTED: sum(visit.redirects_to is not None for visit in visits)}
            self._count(visits, results)
        self.replacements.held.clear()

    def _with_finds(self, connection: Connection, visits: Sequence[Visit]) -> list[Visit]:
        """The visits, each with the number of its links that are new to the frontier."""
        urls = [link.url for visit in visits for link in visit.links]
        known = frontier.known_urls(connection, urls) if urls else set()
        counted = []
        for visit in visits:
            finds = [link for link in visit.links if link.url not in known]
            if visit.kind == "listing":
                self.listed += 1 + sum(link.kind != "listing" for link in finds)
            counted.append(replace(visit, finds=len(finds)) if finds else visit)
        return counted

    def _store(self, connection: Connection, visits: Sequence[Visit]) -> list[str]:
        """Store the visits' documents and places, and return their outcomes."""

        def urls(*wanted: str) -> list[str]:
            return [visit.place.url for visit in visits if visit.outcome in wanted and visit.place.visited]

        pages = [
            FetchedPage(visit.page.document, *self.plan.outlet_of(visit.place.url), visit.place.url)
            for visit in visits
            if visit.page and visit.outcome == outcomes.NEW
        ]
        stored = iter(store_pages(connection, pages, self.run.id) if pages else ())
        add_declared_twins(connection, {visit.place.url: visit.page.twins for visit in visits if visit.page})
        results = [next(stored) if visit.outcome == outcomes.NEW else visit.outcome for visit in visits]
        # A 404 withdraws nothing: news sites retire old articles, and the names in them are still real.
        forget_pages(connection, urls(outcomes.GONE, outcomes.NOINDEX))
        mark_missing(connection, urls(*outcomes.ANSWERED), None)
        if left_out := mark_missing(connection, urls(outcomes.EXCLUDED, outcomes.DISALLOWED), self.run.started):
            self.scope.turn_away(outcomes.LEFT_OUT, left_out[0], len(left_out))
        now = time.time()
        places = [
            after_visit(visit, result, now, self.run.started) for visit, result in zip(visits, results, strict=True)
        ]
        frontier.save_places(connection, places)
        return results

    def _count(self, visits: Sequence[Visit], results: Sequence[str]) -> None:
        for place, outcome in zip((visit.place for visit in visits), results, strict=True):
            if outcome in (outcomes.NOTICE, outcomes.CLOSED) or (outcome == outcomes.NOINDEX and not place.visited):
                self.unkept += 1
            # /sitemap.xml is only a guess, so its absence is no news.
            if outcome == outcomes.LISTING or place.kind != "listing" or not place.url.endswith("/sitemap.xml"):
                self.scope.count(outcome, place.url)


def _may_count(visit: Visit) -> bool:
    """Whether a visit may count towards the page limit, once it is saved."""
    return visit.outcome == outcomes.NEW or (visit.outcome == outcomes.NOINDEX and not visit.place.visited)


def _links(visits: Sequence[Visit]) -> Iterator[frontier.Link]:
    for visit in visits:
        is_hurried = leads_to_news(visit)
        yield from (link._replace(due=frontier.HURRIED) if is_hurried else link for link in visit.links)
