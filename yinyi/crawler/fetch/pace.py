"""How fast each host is asked.

Scrapy's delay and AutoThrottle count from the start of a request, and know neither `Retry-After` nor earlier runs.
"""

import asyncio
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Self

from scrapy import Request
from scrapy.http import Response

from yinyi.crawler.fetch.download import header
from yinyi.crawler.outcomes import BUSY_STATUSES
from yinyi.documents.urls import host_of

LONGEST_WAIT = 300.0
"""A host that wants a longer pause is left for a later run."""
LONGEST_REST = 24 * 3600.0
LONGEST_COURTESY = 10.0
LONGEST_PENALTY = 30.0
RETRY_PAUSE = 0.5


class LongWaitError(Exception):
    """The host must not be asked again in this run."""


class Pace:
    """The pace of one host. With a delay: one request at a time, each followed by a pause.

    The pause is the delay or, if longer, the time that the request took. A server under strain answers more slowly,
    and so is asked less often.
    """

    def __init__(self, delay: float) -> None:
        self.delay = delay
        self.ready = 0.0
        """The time of the next request."""
        self._penalty = 0.0
        self._alone = asyncio.Lock()

    async def begin(self) -> float | None:
        """Wait for a request's turn. If it goes alone, this returns its starting time, which `end` must be given."""
        if is_alone := bool(self.delay or self._penalty):
            await self._alone.acquire()
        while (wait := self.ready - time.time()) > 0:
            if wait > LONGEST_WAIT:
                if is_alone:
                    self._alone.release()
                raise LongWaitError
            await asyncio.sleep(wait)
        return time.time() if is_alone else None

    def end(self, start: float | None) -> None:
        if start is not None:
            self.rest(max(self.delay, min(time.time() - start, LONGEST_COURTESY), self._penalty))
            self._alone.release()

    def rest(self, seconds: float) -> None:
        self.ready = max(self.ready, time.time() + min(seconds, LONGEST_REST))

    def back_off(self, retry_after: str | None) -> None:
        """Slow down, because the host has said that it is busy."""
        # Refusals of requests that were under way together count as one.
        if time.time() >= self.ready:
            self._penalty = min(2 * self._penalty or 0.5, LONGEST_PENALTY)
        self.rest(max(self._penalty, _seconds(retry_after or "")))

    def recover(self) -> None:
        self._penalty = self._penalty / 2 if self._penalty > 0.1 else 0.0


class PaceMiddleware:
    """The downloader middleware that holds each request, and each retry, until its host may be asked."""

    def __init__(self, paces: Mapping[str, Pace]) -> None:
        self.paces = paces

    @classmethod
    def from_crawler(cls, crawler: Any) -> Self:
        return cls(crawler.spider.paces)

    async def process_request(self, request: Request) -> None:
        if retries := request.meta.get("retry_times"):
            await asyncio.sleep(RETRY_PAUSE * retries)
        request.meta["pace_start"] = await self.paces[host_of(request.url)].begin()

    def process_response(self, request: Request, response: Response) -> Response:
        pace = self.paces[host_of(request.url)]
        if response.status in BUSY_STATUSES:
            pace.back_off(header(response, "Retry-After"))
        else:
            pace.recover()
        pace.end(request.meta.pop("pace_start"))
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self.paces[host_of(request.url)].end(request.meta.pop("pace_start", None))


def _seconds(retry_after: str) -> float:
    """The pause that a Retry-After header asks for, in seconds or as a date."""
    if retry_after.strip().replace(".", "", 1).isdecimal():
        return float(retry_after)
    try:
        return mktime_tz(date) - time.time() if (date := parsedate_tz(retry_after)) else 0.0
    except (ValueError, OverflowError):
        return 0.0
