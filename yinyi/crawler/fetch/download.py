"""Scrapy's HTTP transport, replaced by one that checks addresses as it connects and hangs up on what is not text."""

import errno
import math
import re
import socket
import ssl
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import aiohttp
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from yarl import URL

from yinyi.crawler import outcomes
from yinyi.crawler.fetch.addresses import is_public_name, public_socket
from yinyi.crawler.outcomes import FetchError

_TEXT_TYPE = re.compile(r"\s*(?:$|text/(?:html|plain|xml)|application/(?:(?:xhtml|rss|atom|rdf)\+)?xml)", re.IGNORECASE)
_READ_HEADERS = {b"content-encoding", b"content-type", b"etag", b"last-modified", b"location", b"retry-after"}
_READ_HEADERS |= {b"x-robots-tag"}
_LONGEST_HEADER = 65536


@dataclass(frozen=True, slots=True)
class Wanted:
    """The body that a request is after."""

    max_body: int
    any_type: bool = False
    enough: float = math.inf
    """Bytes after which the rest is not needed."""
    max_flow: float = math.inf
    """Seconds for which a body of unannounced length may keep coming. A stall counts as one second."""


class GuardedHandler(BaseDownloadHandler):
    """Reads `wanted` and `trusted` (a private address is allowed) from a request's meta."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        timeout = aiohttp.ClientTimeout(total=crawler.settings.getfloat("DOWNLOAD_TIMEOUT"))
        self.trusted, self.guarded = _session(timeout), _session(timeout, socket_factory=public_socket)

    async def download_request(self, request: Request) -> Response:
        try:
            async with await self._open(request) as answer:
                body = await _body(answer, request.meta["wanted"]) if 200 <= answer.status < 300 else b""
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            raise FetchError(_outcome(error)) from None
        headers = [(name, value) for name, value in answer.raw_headers if name.lower() in _READ_HEADERS]
        return Response(request.url, answer.status, headers if body else _without_encoding(headers), body)

    async def _open(self, request: Request) -> aiohttp.ClientResponse:
        url, proxy, trusted = URL(request.url, encoded=True), request.meta.get("proxy"), request.meta["trusted"]
        headers = {name.decode(): values[0].decode() for name, values in request.headers.items()}
        for_proxy = {"Proxy-Authorization": headers["Proxy-Authorization"]} if "Proxy-Authorization" in headers else {}
        if for_proxy and url.scheme == "https":  # The site at the far end of the tunnel must not see it.
            del headers["Proxy-Authorization"]
        if proxy and not trusted and not await is_public_name(str(url.raw_host)):  # The proxy dials on our behalf.
            raise FetchError(outcomes.PRIVATE_ADDRESS)
        session = self.trusted if trusted or proxy else self.guarded
        tls = self._tls if url.scheme == "https" else True
        return await session.get(
            url, headers=headers, allow_redirects=False, ssl=tls, proxy=proxy, proxy_headers=for_proxy
        )

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        """Verifies as browsers do. From 3.13 on, Python also refuses valid chains that lack an optional field."""
        context = ssl.create_default_context()
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return context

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


async def _body(answer: aiohttp.ClientResponse, wanted: Wanted) -> bytes:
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


def _without_encoding(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """Scrapy would try to decompress a body that was not read."""
    return [(name, value) for name, value in headers if name.lower() != b"content-encoding"]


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
