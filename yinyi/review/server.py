"""Listening for browsers."""

import errno
import logging
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import Engine
from waitress import create_server

from yinyi.errors import InputError
from yinyi.review.access import is_loopback
from yinyi.review.app import LARGEST_REQUEST, create_app
from yinyi.review.database import Database
from yinyi.review.sounds import SoundProcess

USUAL_PORT = 8734
SHORTEST_TOKEN = 16
_THREADS = 12


@dataclass(frozen=True, slots=True)
class ReviewServer:
    url: str
    """Any token stands after the #, since a browser sends that part to no server and in no Referer."""
    waitress: Any

    def run(self) -> None:
        """Serve until Ctrl-C."""
        self.waitress.run()


@contextmanager
def review_server(
    source: Engine | Path,
    host: str = "127.0.0.1",
    port: int | None = None,
    *,
    token: str | None = None,
    reviewer: str | None = None,
    model: Path | None = None,
) -> Iterator[ReviewServer]:
    """A server of an open database, or of the file that the first verdict will make.

    Beyond loopback there is always a token: a random one, unless one is given.
    """
    if token is not None and (len(token) < SHORTEST_TOKEN or not all("!" <= each <= "~" for each in token)):
        raise InputError(f"the token needs {SHORTEST_TOKEN} or more ASCII letters, digits or signs, and no space")
    with listen(host, port) as listener, closing(Database(source)) as database, closing(SoundProcess(model)) as sounds:
        address, port = listener.getsockname()[:2]
        if not is_loopback(address):
            token = token or secrets.token_urlsafe(24)
        # Waitress warns of each request that has to wait for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        limits = {"threads": _THREADS, "max_request_body_size": LARGEST_REQUEST, "connection_limit": 500}
        app = create_app(database, sounds.ask, token, reviewer)
        waitress = create_server(app, sockets=[listener], ident="yinyi", **limits)
        name = socket.gethostname() if address in ("0.0.0.0", "::") else f"[{address}]" if ":" in address else address
        try:
            yield ReviewServer(
                f"http://{name}:{port}/" + (f"#token={quote(token, safe='')}" if token else ""), waitress
            )
        finally:
            waitress.task_dispatcher.shutdown()
            waitress.close()


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no port given, it has the usual one, or any other if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return listen(host, 0)
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(f"cannot listen on {host}, port {USUAL_PORT if port is None else port}: {cause}") from None
