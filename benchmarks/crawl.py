"""`crawl --delay 0` on agora-news, storing everything, beside a bare Scrapy CrawlSpider that stores nothing."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.archived_site import serve_archive
from benchmarks.measure import YINYI, Cost, compare, report, time_command

BARE = (sys.executable, "-m", "benchmarks.bare_spider")


def main() -> None:
    site, elsewhere = serve_archive("agora-news")
    start = f"{site.url}/pen/2411/"
    with tempfile.TemporaryDirectory() as folder:
        ours = (*YINYI, "crawl", start, "--delay", "0", "--db")
        our_start_up, _ = _crawl(site, [*ours, Path(folder, "one.db"), "--max-pages", "1"])
        our_cost, our_pages = _crawl(site, [*ours, Path(folder, "all.db")])
    bare_start_up, _ = _crawl(site, [*BARE, start, "1"])
    bare_cost, bare_pages = _crawl(site, [*BARE, start])

    our_cost, bare_cost = our_cost - our_start_up, bare_cost - bare_start_up
    compare("crawl --delay 0, agora-news", our_cost, bare_cost, against="bare CrawlSpider", target=1.25)
    report("  pages fetched", our_pages, "pages", at_least=bare_pages)
    report("  ours", our_pages / our_cost.wall, "pages a second")
    report("  bare CrawlSpider", bare_pages / bare_cost.wall, "pages a second")
    report("  requests that left the site", elsewhere.requests.total(), "requests", at_most=0)


def _crawl(site: Any, command: Sequence[object]) -> tuple[Cost, int]:
    """What the command costs, and how many distinct pages it downloads."""
    site.requests.clear()
    cost = time_command(command, repeats=1)
    return cost, sum(status == 200 for _, status in site.requests)


if __name__ == "__main__":
    main()
