"""Asking one host for a URL: in its turn, conditionally, and again if that may help."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urljoin

from scrapy import Request
from scrapy.exceptions import DecompressionError, IgnoreRequest
from scrapy.http import Response

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.download import Wanted
from yinyi.crawler.fetch.pace import Pace
from yinyi.crawler.outcomes import FetchError
from yinyi.crawler.seeds import Seeds
from yinyi.documents.urls import canonical_url, origin_of

REDIRECTS = (301, 302, 303, 307, 308)
BUSY = (429, 503)
RETRIES = dict.fromkeys(
    (outcomes.CANNOT_CONNECT, outcomes.BROKEN, *(f"HTTP {status}" for status in (408, 500, 502, 504, 522, 524, *BUSY))),
    2,
) | {outcomes.TIMED_OUT: 1}
"""How often a request is repeated within a run, by its outcome."""
RETRY_PAUSE = 0.5
_LONGEST_VALIDATOR = 500

Validators = tuple[str | None, str | None]
"""ETag and Last-Modified."""


@dataclass(frozen=True, slots=True)
class Client:
    download: Callable[[Request], Awaitable[Response]]
    pace: Pace
    seeds: Seeds

    async def get(self, url: str, validators: Validators, wanted: Wanted) -> Response:
        """A response that is a success, a redirect or a 304. Raises `FetchError` for anything else."""
        names = ("If-None-Match", "If-Modified-Since", "Authorization")
        values = (*validators, self.seeds.authorizations.get(origin_of(url)))
        headers = {name: value for name, value in zip(names, values, strict=True) if value}
        trusted = await self.seeds.may_be_private(url)
        meta = {"trusted": trusted, "wanted": wanted, "download_maxsize": wanted.max_body, "verbatim_url": True}
        retries = 0
        while True:
            try:
                async with self.pace.turn():
                    return await self._ask(Request(url, headers=headers, meta=meta))
            except FetchError as error:
                if (retries := retries + 1) > RETRIES.get(error.outcome, 0):
                    raise
                await asyncio.sleep(RETRY_PAUSE * retries)

    async def _ask(self, request: Request) -> Response:
        try:
            response = await self.download(request)
        except IgnoreRequest:  # Scrapy has stopped inflating it.
            raise FetchError(outcomes.TOO_LARGE) from None
        except DecompressionError:
            raise FetchError(outcomes.UNREADABLE) from None
        if response.status in BUSY:
            self.pace.back_off(header(response, "Retry-After"))
        else:
            self.pace.recover()
        if response.status in (200, 203, 304) or (response.status in REDIRECTS and "Location" in response.headers):
            return response
        raise FetchError(f"HTTP {response.status}")


def header(response: Response, name: str) -> str | None:
    value = response.headers.get(name)
    return value.decode(errors="surrogateescape") if value else None


def validators_of(response: Response) -> Validators:
    etag, last_modified = (
        value if value and value.isascii() and value.isprintable() and len(value) <= _LONGEST_VALIDATOR else None
        for value in (header(response, "ETag"), header(response, "Last-Modified"))
    )
    return etag, last_modified


def redirect_target(response: Response, *, keep_session: bool = False) -> str | None:
    try:
        return canonical_url(urljoin(response.url, header(response, "Location")), keep_session=keep_session)
    except ValueError:
        return None
