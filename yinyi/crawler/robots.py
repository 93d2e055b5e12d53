"""The rules of robots.txt, fetched as RFC 9309 says."""

from dataclasses import dataclass

from protego import Protego
from scrapy.http import Response
from sqlalchemy import Engine

from yinyi.crawler import outcomes
from yinyi.crawler.client import REDIRECTS, RETRIES, Client, redirect_target, validators_of
from yinyi.crawler.outcomes import FetchError
from yinyi.crawler.urls import host_of
from yinyi.db.hosts import RobotsFile, save_robots, stored_robots
from yinyi.db.identity import storable
from yinyi.db.transactions import writing

NAME = "yinyi"
"""The name that a robots.txt addresses this crawler by."""
MAX_REDIRECTS = 5
MAX_BODY = 10_000_000
MAX_READ = 512 * 1024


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


async def load_robots(origin: str, client: Client, engine: Engine) -> Robots:
    url = f"{origin}/robots.txt"
    with engine.connect() as connection:
        file = stored_robots(connection, url)
    try:
        response = await _fetch(url, client, file)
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


async def _fetch(url: str, client: Client, stored: RobotsFile | None) -> Response | None:
    """None if the redirects leave the host or do not end."""
    validators = (stored.etag, stored.last_modified) if stored else (None, None)
    for _ in range(MAX_REDIRECTS + 1):
        response = await client.get(url, validators, MAX_BODY, any_type=True)
        if response.status not in REDIRECTS:
            return response
        target = redirect_target(response, keep_session=True)
        if not target or host_of(target) != host_of(url):
            break
        url = target
    return None
