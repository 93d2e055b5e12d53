"""Asking for a URL. The download handler checks addresses as it connects, and hangs up on what is not text."""

import errno
import math
import re
import socket
import time
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urljoin

import aiohttp
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import DecompressionError, IgnoreRequest
from scrapy.http import Response
from yarl import URL

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.addresses import is_public_name, public_socket
from yinyi.crawler.outcomes import FetchError, PassingError
from yinyi.documents.connections import proxy_for, tls_context
from yinyi.documents.urls import canonical_url, origin_of

REDIRECTS = (301, 302, 303, 307, 308)
Validators = tuple[str | None, str | None]
"""ETag and Last-Modified."""

_TEXT_TYPE = re.compile(r"\s*(?:$|text/(?:html|plain|xml)|application/(?:(?:xhtml|rss|atom|rdf)\+)?xml)", re.IGNORECASE)
_READ_HEADERS = {b"content-encoding", b"content-type", b"etag", b"last-modified", b"location", b"retry-after"}
_READ_HEADERS |= {b"x-robots-tag"}
_CONDITIONS = ("If-None-Match", "If-Modified-Since")
_LONGEST_HEADER = 65536
_LONGEST_VALIDATOR = 500


@dataclass(frozen=True, slots=True)
class WantedBody:
    """The body that a request is after."""

    max_body: int
    any_type: bool = False
    enough: float = math.inf
    """Bytes after which the rest is not needed."""
    max_flow: float = math.inf
    """Seconds for which a body of unannounced length may keep coming. A stall counts as one second."""


async def fetch(crawler: Crawler, url: str, validators: Validators, wanted: WantedBody, **meta: Any) -> Response:
    """The response to a conditional request: a success, a redirect or a 304. Raises `FetchError` for anything else."""
    headers = {name: value for name, value in zip(_CONDITIONS, validators, strict=True) if value}
    meta |= {"wanted": wanted, "download_maxsize": wanted.max_body, "verbatim_url": True}
    try:
        response = await crawler.engine.download_async(Request(url, headers=headers, meta=meta))
    except IgnoreRequest:  # Scrapy has stopped inflating it.
        raise FetchError(outcomes.TOO_LARGE) from None
    except DecompressionError:
        raise FetchError(outcomes.UNREADABLE) from None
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


class GuardedHandler(BaseDownloadHandler):
    """The HTTP transport. It reads `wanted` and `trusted` (a private address is allowed) from a request's meta."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        timeout = aiohttp.ClientTimeout(total=crawler.settings.getfloat("DOWNLOAD_TIMEOUT"))
        self.trusted, self.guarded = _session(timeout), _session(timeout, socket_factory=public_socket)
        self.tls_context, self.proxy_for = cache(tls_context), lru_cache(4096)(proxy_for)

    async def download_request(self, request: Request) -> Response:
        try:
            async with await self._open(request) as answer:
                body = await _body(answer, request.meta["wanted"]) if 200 <= answer.status < 300 else b""
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            if (outcome := _outcome(error)) == outcomes.TIMED_OUT:
                request.meta["max_retry_times"] = 1
            raise (PassingError if outcome in outcomes.RETRIED else FetchError)(outcome) from None
        # Scrapy would try to decompress a body that was not read.
        read = _READ_HEADERS if body else _READ_HEADERS - {b"content-encoding"}
        headers = [(name, value) for name, value in answer.raw_headers if name.lower() in read]
        return Response(request.url, answer.status, headers, body)

    async def _open(self, request: Request) -> aiohttp.ClientResponse:
        url, trusted = URL(request.url, encoded=True), request.meta["trusted"]
        proxy = self.proxy_for(origin_of(request.url))
        if proxy and not trusted and not await is_public_name(str(url.raw_host)):  # The proxy dials on our behalf.
            raise FetchError(outcomes.PRIVATE_ADDRESS)
        session = self.trusted if trusted or proxy else self.guarded
        headers = {name.decode(): values[0].decode() for name, values in request.headers.items()}
        tls = self.tls_context() if url.scheme == "https" else True
        return await session.get(url, headers=headers, allow_redirects=False, ssl=tls, proxy=proxy)

    async def close(self) -> None:
        await self.trusted.close()
        await self.guarded.close()


def _session(timeout: aiohttp.ClientTimeout, **connecting: Any) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, resolver=aiohttp.ThreadedResolver(), **connecting),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=timeout,
        auto_decompress=False,
        max_line_size=_LONGEST_HEADER,
        max_field_size=_LONGEST_HEADER,
    )


async def _body(answer: aiohttp.ClientResponse, wanted: WantedBody) -> bytes:
    if not (wanted.any_type or _TEXT_TYPE.match(answer.headers.get("Content-Type", ""))):
        raise FetchError(outcomes.NOT_TEXT)
    if min(answer.content_length or 0, wanted.enough) > wanted.max_body:
        raise FetchError(outcomes.TOO_LARGE)
    body, flow, last = bytearray(), 0.0, time.monotonic()
    try:
        while len(body) < wanted.enough and (chunk := await answer.content.readany()):
            body += chunk
            if len(body) > wanted.max_body:
                raise FetchError(outcomes.TOO_LARGE)
            now = time.monotonic()
            flow, last = flow + min(now - last, 1.0), now
            if flow > wanted.max_flow and answer.content_length is None and not answer.content.is_eof():
                raise FetchError(outcomes.NEVER_ENDED)
    except TimeoutError:
        raise FetchError(outcomes.NEVER_ENDED) from None
    return bytes(body)


def _outcome(error: Exception) -> str:
    match error:
        case TimeoutError():
            return outcomes.TIMED_OUT
        case aiohttp.ClientConnectorCertificateError():
            return outcomes.BAD_CERTIFICATE
        case aiohttp.ClientConnectorDNSError() | aiohttp.InvalidURL() | socket.gaierror() | UnicodeError():
            return outcomes.UNKNOWN_HOST
        case OSError(errno=errno.EACCES):
            return outcomes.PRIVATE_ADDRESS
        case aiohttp.ClientConnectorError():
            return outcomes.CANNOT_CONNECT
    return outcomes.BROKEN
