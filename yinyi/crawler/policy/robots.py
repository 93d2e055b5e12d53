"""The rules of robots.txt, fetched as RFC 9309 says."""

from dataclasses import dataclass

from protego import Protego
from scrapy.http import Response
from sqlalchemy import Engine

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.client import REDIRECTS, RETRIES, Client, redirect_target, validators_of
from yinyi.crawler.fetch.download import Wanted
from yinyi.crawler.outcomes import FetchError
from yinyi.crawler.policy.scope import Scope
from yinyi.db.crawl.hosts import RobotsFile, save_robots, stored_robots
from yinyi.db.engine.transactions import writing
from yinyi.db.identity import storable

NAME = "yinyi"
"""The name that a robots.txt addresses this crawler by."""
MAX_REDIRECTS = 5
MAX_READ = 512 * 1024
_WANTED = Wanted(10_000_000, any_type=True, enough=MAX_READ)


@dataclass(frozen=True, slots=True)
class Robots:
    rules: Protego
    failure: str | None = None
    """Why the file could not be had. Nothing may be fetched then."""

    def refusal(self, url: str) -> str | None:
        return self.failure or (None if self.rules.can_fetch(url, NAME) else outcomes.DISALLOWED)

    @property
    def delay(self) -> float:
        return self.rules.crawl_delay(NAME) or 0.0


async def load_robots(origin: str, client: Client, scope: Scope, engine: Engine) -> Robots:
    url = f"{origin}/robots.txt"
    with engine.connect() as connection:
        file = stored_robots(connection, url)
    try:
        response = await _fetch(url, client, scope, file)
    except FetchError as error:
        is_answer = error.outcome.startswith("HTTP") or error.outcome in (outcomes.TOO_LARGE, outcomes.UNREADABLE)
        is_absent = error.outcome.startswith(("HTTP 2", "HTTP 3", "HTTP 4")) and error.outcome not in RETRIES
        failure = f"{error.outcome} for robots.txt" if is_answer else error.outcome
        return Robots(Protego.parse(""), None if is_absent else failure)
    if response and response.status != 304:
        text = storable(response.body[:MAX_READ].decode("utf-8-sig", "replace"))
        with writing(engine) as connection:
            save_robots(connection, file := RobotsFile(url, text, *validators_of(response)))
    return Robots(Protego.parse(file.text if response and file else ""))


async def _fetch(url: str, client: Client, scope: Scope, stored: RobotsFile | None) -> Response | None:
    """None if the redirects lead to no such file."""
    validators = (stored.etag, stored.last_modified) if stored else (None, None)
    for _ in range(MAX_REDIRECTS + 1):
        response = await client.get(url, validators, _WANTED)
        if response.status not in REDIRECTS:
            return response
        url = redirect_target(response, keep_session=True) or ""
        if url.endswith("robots.txt") and not scope.has_host_of(url):  # There are rules, and they may not be read.
            scope.run.examples.setdefault(outcomes.ROBOTS_OFF_SITE, url)
            raise FetchError(outcomes.ROBOTS_OFF_SITE)
        if not url or not scope.has_host_of(url):
            break
    return None
