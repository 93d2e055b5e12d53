"""How fast one host is asked."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.utils import mktime_tz, parsedate_tz

LONGEST_WAIT = 300.0
"""A host that wants a longer pause is left for a later run."""
LONGEST_REST = 24 * 3600.0
LONGEST_COURTESY = 10.0
LONGEST_PENALTY = 30.0


class LongWaitError(Exception):
    pass


class Pace:
    """With a delay: one request at a time, each followed by the delay or, if longer, by the time that it took.

    A server under strain answers more slowly, and so is asked less often.
    """

    def __init__(self, delay: float) -> None:
        self.delay = delay
        self.ready = 0.0
        """The time of the next request."""
        self._penalty = 0.0
        self._alone = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if not (self.delay or self._penalty):
            await self._wait()
            yield
            return
        async with self._alone:
            await self._wait()
            start = time.time()
            try:
                yield
            finally:
                self.rest(max(self.delay, min(time.time() - start, LONGEST_COURTESY), self._penalty))

    def rest(self, seconds: float) -> None:
        self.ready = max(self.ready, time.time() + min(seconds, LONGEST_REST))

    def back_off(self, retry_after: str | None) -> None:
        """The host has said that it is busy."""
        # Refusals of requests that were under way together count as one.
        if time.time() >= self.ready:
            self._penalty = min(2 * self._penalty or 0.5, LONGEST_PENALTY)
        self.rest(max(self._penalty, _seconds(retry_after or "")))

    def recover(self) -> None:
        self._penalty = self._penalty / 2 if self._penalty > 0.1 else 0.0

    async def _wait(self) -> None:
        while (wait := self.ready - time.time()) > 0:
            if wait > LONGEST_WAIT:
                raise LongWaitError
            await asyncio.sleep(wait)


def _seconds(retry_after: str) -> float:
    """The header holds seconds or a date."""
    if retry_after.strip().replace(".", "", 1).isdecimal():
        return float(retry_after)
    try:
        return mktime_tz(date) - time.time() if (date := parsedate_tz(retry_after)) else 0.0
    except (ValueError, OverflowError):
        return 0.0
