"""One crawl, from seeding the frontier to saying why it stopped."""

import asyncio
import logging
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, cast

from scrapy.crawler import Crawler
from sqlalchemy import Engine

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.download import GuardedHandler
from yinyi.crawler.fetch.pace import PaceMiddleware
from yinyi.crawler.fetch.robots import RobotsMiddleware
from yinyi.crawler.ledger import Ledger
from yinyi.crawler.plan import Plan
from yinyi.crawler.policy.scope import Scope
from yinyi.crawler.seeds import Seeds
from yinyi.crawler.spider import CONNECTIONS, FrontierSpider
from yinyi.db.crawl import frontier
from yinyi.db.crawl.pages import relabel_pages
from yinyi.db.engine.locks import Locks, holding_locks
from yinyi.db.engine.transactions import writing
from yinyi.documents.readers.html_meta import ROBOT_NAME
from yinyi.documents.urls import host_of
from yinyi.text.english import quantity

STILL_FRESH = 600.0
"""Seconds. A run that follows another sooner than this takes the backlog before the news."""

# What Scrapy would warn of is counted in the run's report, and its messages quote URLs with their secrets.
logging.getLogger("scrapy").addHandler(logging.NullHandler())
logging.getLogger("scrapy").propagate = False


def crawl(ledger: Ledger, run_locks: Locks, should_stop: Callable[[], bool]) -> None:
    """Fetch what is due. The ledger's run gets the counts, and a note if URLs are left waiting."""
    engine, scope = ledger.engine, ledger.scope
    plan, run, reach = scope.plan, scope.run, scope.reach
    if plan.outlets:
        _relabel(engine, scope)
    with frontier.writing_frontier(engine) as connection:
        if plan.follow_external:
            frontier.reread_for_external_links(connection, reach)
        frontier.add_links(connection, scope.seed_links(), broad=plan.follow_external)
        frontier.hurry_indexes(connection, reach, run.started - STILL_FRESH, plan.max_pages // 4)
        if plan.revisit == "all":
            frontier.make_all_due(connection, reach)
        elif plan.include or plan.exclude:  # So that the stored pages which they now leave out are reported at once.
            resting = frontier.resting_places(connection, reach)
            frontier.make_due(connection, [each.url for each in resting if scope.excludes(each)])
    with holding_locks(engine, run_locks) as leases:
        crawler = Crawler(FrontierSpider, _settings(plan))
        asyncio.run(crawler.crawl_async(ledger, leases, should_stop))
    spider = cast(FrontierSpider, crawler.spider)
    if spider.failure:
        raise spider.failure
    with engine.connect() as connection:
        if too_deep := frontier.count_too_deep(connection, reach):
            run.links[outcomes.TOO_DEEP] = too_deep
        waiting = frontier.count_due(connection, reach)
    causes = {
        f"The limit of {quantity(plan.max_pages, 'page')} is reached": not ledger.has_room,
        "The time budget is spent": should_stop(),
        "A host has asked for a long pause": bool(spider.put_off),
    }
    if waiting and (cause := next(filter(causes.get, causes), None)):
        run.note = f"{cause}, with {quantity(waiting, 'known URL')} waiting."


def _relabel(engine: Engine, scope: Scope) -> None:
    """Apply the outlets' patterns to the stored pages, since they may have changed since the last run."""

    def labels(url: str) -> tuple[str | None, str | None] | None:
        found = scope.plan.outlet_of(url)
        return found if any(found) or host_of(url) in scope.hosts else None

    with writing(engine) as connection:
        relabel_pages(connection, labels)


def _settings(plan: Plan) -> dict[str, Any]:
    about = "; ".join(filter(None, ["a crawler that collects transliterated names", plan.contact]))
    # The crawler listens on no port and keeps no cookies. A redirect's target goes through the frontier, like a link.
    off = ("TELNETCONSOLE", "REMOTE_CONTROL", "COOKIES", "REDIRECT", "METAREFRESH", "HTTPPROXY", "MEMUSAGE")
    # What `Scope`, `Seeds` and the handler do in their place.
    replaced = ("offsite.Offsite", "httpauth.HttpAuth", "uriuserinfo.UriUserInfo", "downloadtimeout.DownloadTimeout")
    return {
        **{f"{name}_ENABLED": False for name in off},
        # A Twisted reactor runs only once in a process, and only on its main thread.
        "TWISTED_REACTOR_ENABLED": False,
        "DOWNLOADER_MIDDLEWARES": {RobotsMiddleware: 100, Seeds: 300, PaceMiddleware: 950}
        | {f"scrapy.downloadermiddlewares.{name}Middleware": None for name in replaced},
        "DOWNLOAD_HANDLERS": {"http": GuardedHandler, "https": GuardedHandler}
        | dict.fromkeys(("data", "file", "ftp", "ftps", "s3")),
        "RETRY_HTTP_CODES": outcomes.RETRIED_STATUSES,
        "RETRY_EXCEPTIONS": [outcomes.PassingError],
        "USER_AGENT": f"{ROBOT_NAME}/{version('yinyi')} ({about})",
        "DEFAULT_REQUEST_HEADERS": {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.5"},
        "DOWNLOAD_TIMEOUT": plan.timeout,
        "DOWNLOAD_MAXSIZE": plan.max_body,
        "CONCURRENT_REQUESTS_PER_DOMAIN": CONNECTIONS,
        "RESPONSE_MAX_ACTIVE_SIZE": 0,
        "DOWNLOADER_STATS": False,
        "EXTENSIONS": {"scrapy.extensions.logcount.LogCount": None},  # It would add a handler to the root logger.
        "LOG_VERSIONS": [],
    }
