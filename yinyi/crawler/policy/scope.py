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
from yinyi.documents.urls import canonical_url, host_of, link_resolver, matches, without_secrets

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
        self._twins: set[str] = set()

    def seed_links(self) -> list[Link]:
        return [Link(url, host_of(url), 0, changed=self.run.started) for url in self.seeds.urls]

    def sitemap_links(self, origin: str, named: Sequence[str]) -> list[Link]:
        """The sitemaps that a seeded host's robots.txt names, or else the usual one, guessed once for each host."""
        host = host_of(f"{origin}/")
        if host not in self.hosts or not (self.plan.sitemaps and self.plan.max_depth):
            return []
        urls = named if named or host in self._hosts_met else ["/sitemap.xml"]
        self._hosts_met.add(host)
        found = filter(None, map(link_resolver(f"{origin}/"), urls))
        # A sitemap on a foreign host is part of the site that names it.
        owners = {url: host_of(url) if self.has_host_of(url) else host for url in found}
        return [Link(url, owner, 0, "listing", changed=self.run.started) for url, owner in owners.items()]

    def has_host_of(self, url: str) -> bool:
        return self.plan.follow_external or host_of(url) in self.hosts

    def new_links(self, urls: Iterable[str], depth: int) -> list[Link]:
        """The links among a page's URLs, less those that this run has queued before, such as a site's menus."""
        if len(self._depths) > MAX_REMEMBERED:
            self._depths.clear()
            self._twins.clear()
        known = self._depths.get
        fresh = [url for url in urls if known(url, depth + 1) > depth]
        links = [link for url in fresh if (link := self.link(url, depth))]
        self._depths.update(dict.fromkeys(fresh, depth))
        return links

    def twin_links(self, place: Place, urls: Iterable[str]) -> list[Link]:
        """Links to a page's twins on its host, at its own depth. A page that is only here as a twin brings none."""
        if place.twin_of and not self._includes(place.url):
            return []
        links = [link for url in urls if url not in self._twins and (link := self.link(url, max(place.depth, 1)))]
        links = [link for link in links if link.host == place.host]
        self._twins.update(link.url for link in links)
        return [link._replace(twin_of=place.url) for link in links]

    def link(self, url: str, depth: int, source: Place | None = None) -> Link | None:
        """The link to a URL, unless it is turned away. A `source` on a foreign host, a sitemap, may lead on there."""
        canonical = canonical_url(url)
        if canonical is None:
            self.turn_away(outcomes.MALFORMED)
        elif not self.has_host_of(canonical):
            if source and host_of(canonical) == host_of(source.url):
                return Link(canonical, source.host, depth)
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
            self.show(reason, example)

    def count(self, outcome: str, url: str) -> None:
        self.run.pages[outcome] += 1
        self.show(outcome, url)

    def show(self, outcome: str, url: str) -> None:
        """Make a URL the report's example of an outcome, if it is the first."""
        if outcome not in self.run.examples:
            self.run.examples[outcome] = without_secrets(url)

    def excludes(self, place: Place) -> bool:
        """Whether the options leave a URL out. They are applied at its turn, so a change holds for what is queued."""
        if place.kind == "listing" and place.depth == 0 and not self.plan.sitemaps:
            return True
        if place.url in self.seeds.urls:
            return False
        if any(matches(pattern, place.url) for pattern in self._exclude):
            return True
        is_way_in = place.depth == 0 or place.kind == "listing"
        is_twin = place.url in self._twins or bool(place.twin_of and self._includes(place.twin_of))
        return not (is_way_in or is_twin or self._includes(place.url))

    def _includes(self, url: str) -> bool:
        return not self._include or url in self.seeds.urls or any(matches(pattern, url) for pattern in self._include)
