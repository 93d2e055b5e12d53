"""What may replace a stored page's text: a new text or a move, but never a notice.

One answer seldom tells which it is. So doubtful ones are held back, and judged together when the crawl ends.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from yinyi.crawler import outcomes
from yinyi.crawler.policy.notices import MANY, Suspect, find_notices, suspect_of
from yinyi.crawler.policy.scope import Scope
from yinyi.crawler.policy.traps import MAX_HOPS
from yinyi.crawler.visit import Visit
from yinyi.db.crawl.frontier import Place, places_at, redirecting_places
from yinyi.db.crawl.pages import stored_texts
from yinyi.db.engine.bulk import chunks
from yinyi.documents.urls import origin_of

_INDEX_FILE = re.compile(r"/(?:(?:index|default)\.\w+)?$", re.IGNORECASE)


class _Case(NamedTuple):
    visit: Visit
    suspect: Suspect | None
    """The visit's answer as a possible notice, or None if it is plainly none."""


class Replacements:
    """The answers that a run holds back. It must outlive an outage of the database: the run asks for none again."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.held: dict[str, _Case] = {}
        self._answered: dict[str, dict[str, int]] = defaultdict(dict)
        """By host, the URLs that answered as usual, each with its depth."""
        self._walled: set[str] = set()
        """The hosts where a stored page's answer is held."""

    def holds(self, visit: Visit, before: str) -> bool:
        """Whether a visit is held back for `judge`. `before` is the page's stored text."""
        place, page = visit.place, visit.page
        if page and before != (text := page.document.text):
            lost_links = place.kind == "index" and not page.links
            suspect = suspect_of(before, text, asks_for_password=page.asks_for_password, lost_links=lost_links)
            if suspect and (before or suspect.says_so or place.host in self._walled):
                self.held[place.url] = _Case(replace(visit, links=(), page=replace(page, links=())), suspect)
                if before:
                    self._walled.add(place.host)
                return True
        if visit.outcome in outcomes.ANSWERED:
            self._answered[place.host][place.url] = place.depth
        return False

    def judge(self, connection: Connection) -> tuple[list[Visit], list[str]]:
        """The visits to save, each notice as such, and the URLs of the stored pages that have moved."""
        by_host, visits, moved = defaultdict[str, list[_Case]](list), list[Visit](), list[str]()
        for case in (*self.held.values(), *self._redirects(connection)):
            by_host[case.visit.place.host].append(case)
        for host, cases in by_host.items():
            visits_here, moved_here = self._judge_host(host, cases)
            visits += visits_here
            moved += moved_here
        return visits, moved

    def _judge_host(self, host: str, cases: list[_Case]) -> tuple[list[Visit], list[str]]:
        suspects = {visit.place.url: suspect for visit, suspect in cases if suspect}
        targets = {visit.redirects_to for visit, suspect in cases if suspect}
        depths = [depth for url, depth in self._answered[host].items() if url not in targets]
        verdicts = dict(zip(suspects, find_notices(list(suspects.values()), site_answers=bool(depths)), strict=True))
        real = [visit for visit, _ in cases if not verdicts.get(visit.place.url)]
        pages = [visit for visit in real if visit.page]
        depths += [visit.place.depth for visit in pages if visit.place.url not in targets]
        notices = [visit for visit, _ in cases if verdicts.get(visit.place.url) and self._is_of_this_run(visit)]
        # A site whose start still answers has only withdrawn some pages. A cache may serve a few of a closed one.
        if host in self.scope.hosts and 0 not in depths and len(depths) < len(notices):
            pages += [
                Visit(each.place, outcomes.CLOSED, redirects_to=each.place.redirects_to if not each.page else None)
                for each in notices
            ]
        else:
            pages += [Visit(each.place, outcomes.NOTICE) for each in notices if each.page]
        return pages, [visit.place.url for visit in real if not visit.page]

    def _is_of_this_run(self, visit: Visit) -> bool:
        return bool(visit.page) or (visit.place.visited or 0) >= self.scope.run.started

    def _redirects(self, connection: Connection) -> Iterator[_Case]:
        """The stored pages that redirect to a page which has been read, each with that page's text as its new one."""
        redirecting = {place.url: place for place in redirecting_places(connection, self.scope.reach)}
        moves = {(_path(url), _end_of(url, redirecting)) for url in redirecting}
        arrivals = Counter(end for _, end in moves)
        for urls in chunks(redirecting.keys() - self.held.keys(), 500):
            before = stored_texts(connection, urls)
            ends = {url: _end_of(url, redirecting) for url in before}
            after, targets = stored_texts(connection, set(ends.values())), places_at(connection, set(ends.values()))
            for url, end in ends.items():
                page = self.held[end].visit.page if end in self.held else None
                if end in redirecting or not (page or end in after) or self._is_soft_404(url, end):
                    continue
                suspect = suspect_of(
                    before[url],
                    page.document.text if page else after[end],
                    asks_for_password=bool(page and page.asks_for_password),
                    lost_links=redirecting[url].kind == "index" and targets[end].kind == "page",
                )
                if suspect or arrivals[end] < MANY:
                    yield _Case(Visit(redirecting[url], outcomes.REDIRECTED, redirects_to=end), suspect)

    def _is_soft_404(self, url: str, target: str) -> bool:
        """Whether a redirect leads to a home page or a section, which is how many sites say 404."""
        is_above = _path(url).startswith(_path(target) + "/") or target in self.scope.seeds.urls
        return is_above and _path(url) != _path(target) and url not in self.scope.seeds.urls


def _path(url: str) -> str:
    """What is left of a URL's path and query without the ways to spell one page: /a, /a/ and /a/index.html."""
    return _INDEX_FILE.sub("", url.removeprefix(origin_of(url)))


def _end_of(url: str, redirecting: dict[str, Place]) -> str:
    for _ in range(MAX_HOPS):
        url = (url in redirecting and redirecting[url].redirects_to) or url
    return url
