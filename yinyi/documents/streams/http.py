"""A file on a web server, read for as long as it takes, and from where it broke off if the connection drops."""

import base64
import io
import time
from functools import cache
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit
from urllib.request import HTTPSHandler, Request, build_opener

from w3lib.url import safe_url_string

from yinyi.documents.connections import tls_context

SILENCE = 60.0
"""Seconds without a byte, after which a connection is taken for dead."""
PAUSES = (0, 1, 2, 4, 8, 15, 30, 60)
"""Seconds before each new try. Any progress starts them afresh."""

_BUSY = (408, 429, 500, 502, 503, 504)
_CHECKSUMS = ("content-md5", "digest", "etag", "last-modified")
_tls_context = cache(tls_context)


class ChangedError(Exception):
    """The rest of a file cannot be had, because the server now has another."""


class HttpFile(io.RawIOBase):
    def __init__(self, url: str) -> None:
        self._url, self._position = url, 0
        self._response: HTTPResponse | None = None
        self._is_known = self._serves_ranges = False
        self.size: int | None = None
        self.checksums: dict[str, str] = {}
        """What the server says of this version of the file."""
        self.read(0)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._serves_ranges and self.size is not None

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self.size or 0}[whence]
        if position != self._position:
            self._hang_up()
            self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        parts = [self._some(size)]
        while parts[-1] and (size := size - len(parts[-1])):
            parts.append(self._some(size))
        return b"".join(parts)

    readall = read

    def close(self) -> None:
        self._hang_up()
        super().close()

    def _some(self, size: int) -> bytes:
        """The next bytes, at most `size` if that is not negative. Only the end of the file gives none."""
        pauses = iter(PAUSES)
        while self.size is None or self._position < self.size:
            try:
                self._response = self._response or self._request()
                data = self._response.read1(size if size >= 0 else 1 << 20)
                if size and not data and self.size:
                    raise ConnectionError(f"the connection closed after {self._position:,} of {self.size:,} bytes")
            except (OSError, HTTPException) as error:
                self._hang_up()
                may_pass = error.code in _BUSY if isinstance(error, HTTPError) else self._is_known
                if not may_pass or (pause := next(pauses, None)) is None:
                    raise
                time.sleep(pause)
            else:
                self._position += len(data)
                return data
        return b""

    def _request(self) -> HTTPResponse:
        address = urlsplit(safe_url_string(self._url))
        url = address._replace(netloc=address.netloc.rpartition("@")[2]).geturl()
        request = Request(url, headers={"User-Agent": "yinyi", "Range": f"bytes={self._position}-"})
        if address.username:
            login = base64.b64encode(unquote(f"{address.username}:{address.password or ''}").encode())
            request.add_unredirected_header("Authorization", f"Basic {login.decode()}")
        opener = build_opener(HTTPSHandler(context=_tls_context()))  # It obeys http_proxy, https_proxy and no_proxy.
        try:
            response: HTTPResponse = opener.open(request, timeout=SILENCE)
        except HTTPError as error:
            if error.code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE or self._position:
                raise
            request.remove_header("Range")  # An empty file has no first byte.
            response = opener.open(request, timeout=SILENCE)
        self._note_version(response)
        passed = self._position if self._serves_ranges else 0
        while passed < self._position and (data := response.read(min(self._position - passed, 1 << 20))):
            passed += len(data)
        return response

    def _note_version(self, response: HTTPResponse) -> None:
        self._serves_ranges = response.status == HTTPStatus.PARTIAL_CONTENT
        length = response.headers.get("Content-Range" if self._serves_ranges else "Content-Length", "")
        size = int(total) if (total := length.rpartition("/")[2]).isdecimal() else None
        checksums = {name: response.headers[name] for name in _CHECKSUMS if name in response.headers}
        validators = [(checksums.get(name), self.checksums.get(name)) for name in ("etag", "last-modified")]
        if not self._is_known:
            self._is_known, self.size, self.checksums = True, size, checksums
        elif size != self.size or any(new != old for new, old in validators) or not (size or checksums):
            raise ChangedError("the connection dropped, and the file may have changed since")

    def _hang_up(self) -> None:
        if self._response:
            self._response.close()
        self._response = None
