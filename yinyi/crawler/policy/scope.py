"""Which links a crawl follows."""

import re
from collections.abc import Iterable, Sequence

from scrapy.linkextractors import IGNORED_EXTENSIONS

from yinyi.crawler import outcomes
from yinyi.crawler.plan import Plan
from yinyi.crawler.policy.traps import MAX_REMEMBERED, has_looping_path
from yinyi.crawler.seeds import Seeds
from yinyi.db.crawl.frontier import Link, Place, Reach
from yinyi.db.runs import Run
from yinyi.documents.urls import canonical_url, host_of, matches

# A feed is wanted, and the others also end the names of pages: /wiki/Node.js, /whois/example.com.au.
_NOT_TEXT = frozenset(IGNORED_EXTENSIONS) - {"rss", "js", "py", "rb", "sh", "ai", "au", "ps"}


class Scope:
    """Turns the URLs on pages into links for the frontier, and counts those that it turns away."""

    def __init__(self, plan: Plan, run: Run) -> None:
        self.plan, self.run = plan, run
        self.seeds = Seeds(plan.seeds)
        self.hosts = {host_of(url) for url in self.seeds.urls}
        self.reach = Reach(self.hosts, plan.follow_external, plan.max_depth, run.started)
        self._include = [re.compile(pattern) for pattern in plan.include]
        self._exclude = [re.compile(pattern) for pattern in plan.exclude]
        self._depths: dict[str, int] = {}
        self._hosts_met: set[str] = set()

    def seed_links(self) -> list[Link]:
        return [Link(url, host_of(url), 0, changed=self.run.started) for url in self.seeds.urls]

    def sitemap_links(self, origin: str, named: Sequence[str]) -> list[Link]:
        """The sitemaps that a seeded host's robots.txt names, or else the usual one, guessed once for each host."""
        host = host_of(f"{origin}/")
        if host not in self.hosts or not (self.plan.sitemaps and self.plan.max_depth):
            return []
        urls = named or ["/sitemap.xml"] * (host not in self._hosts_met)
        self._hosts_met.add(host)
        links = (self.link(origin + url if url[:1] == "/" else url, 0) for url in urls)
        return [link._replace(kind="listing", changed=self.run.started) for link in links if link]

    def has_host_of(self, url: str) -> bool:
        return self.plan.follow_external or host_of(url) in self.hosts

    def new_links(self, urls: Iterable[str], depth: int) -> list[Link]:
        """Most of a page's links are its site's menus, which this run has queued before."""
        if len(self._depths) > MAX_REMEMBERED:
            self._depths.clear()
        known = self._depths.get
        fresh = [url for url in urls if known(url, depth + 1) > depth]
        links = [link for url in fresh if (link := self.link(url, depth))]
        self._depths.update(dict.fromkeys(fresh, depth))
        return links

    def link(self, url: str, depth: int) -> Link | None:
        canonical = canonical_url(url)
        if canonical is None:
            self.turn_away(outcomes.MALFORMED)
        elif not self.has_host_of(canonical):
            self.turn_away(outcomes.OFF_SITE, canonical)
        elif canonical.partition("?")[0].rpartition(".")[2].lower() in _NOT_TEXT:
            self.turn_away(outcomes.NOT_TEXT, canonical)
        elif has_looping_path(canonical):
            self.turn_away(outcomes.ENDLESS, canonical)
        else:
            return Link(canonical, host_of(canonical), depth)
        return None

    def turn_away(self, reason: str, example: str | None = None, count: int = 1) -> None:
        self.run.links[reason] += count
        if example:
            self.run.examples.setdefault(reason, example)

    def excludes(self, place: Place) -> bool:
        """Whether the options leave a URL out. They are applied at its turn, so a change holds for what is queued."""
        if place.kind == "listing" and place.depth == 0 and not self.plan.sitemaps:
            return True
        if not (self._include or self._exclude) or place.url in self.seeds.urls:
            return False
        if any(matches(pattern, place.url) for pattern in self._exclude):
            return True
        is_way_in = place.depth == 0 or place.kind == "listing"
        return bool(self._include) and not is_way_in and not any(matches(p, place.url) for p in self._include)
