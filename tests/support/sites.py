"""Web servers on loopback, and a quick way to crawl them."""

import gzip
import threading
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from urllib.parse import unquote

import pytest

from yinyi.crawler.plan import Plan
from yinyi.jobs.config.job import Job


def page(text="", *links, head=""):
    anchors = "".join(f'<a href="{link}">連結</a> ' for link in links)
    return f"<html><head>{head}</head><body><p>{text}</p>{anchors}</body></html>"


@dataclass
class Answer:
    body: str | bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


def endless(chunk, pause=0.0):
    def answer(handler):
        handler.start(200, {"Content-Type": "text/html"})
        while True:
            handler.wfile.write(chunk)
            time.sleep(pause)

    return answer


def bomb(handler):
    """3 GB once it is inflated."""
    return Answer(gzip.compress(bytes(10**6)) * 3000, 200, {"Content-Encoding": "gzip"})


def redirect(target):
    return Answer(status=302, headers={"Location": target})


def in_turn(*answers):
    """Gives each answer once, and the last one from then on."""
    waiting = list(answers)
    return lambda handler: waiting.pop(0) if len(waiting) > 1 else waiting[0]


@dataclass
class Asked:
    path: str
    headers: dict
    time: float
    status: int | None = None


class Site(ThreadingHTTPServer):
    """Serves `pages` by path, or under "*" for any other.

    A page is a body, an `Answer`, or a function of the handler that returns one of these or answers by itself.
    """

    request_queue_size = 128
    block_on_close = False

    def __init__(self, pages, host="127.0.0.1", port=0, tls=None):
        super().__init__((host, port), _Handler)
        self.pages, self.log = pages, []
        self.url = f"{'https' if tls else 'http'}://{host}:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def paths(self, status=None):
        """What was asked for, apart from robots.txt and the usual sitemap."""
        asked = (each.path for each in self.log if status in (None, each.status))
        return sorted(path for path in asked if path not in ("/robots.txt", "/sitemap.xml"))

    def server_bind(self):
        """HTTPServer's would look up the machine's name."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def close(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A crawler that hangs up is no error."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        asked = Asked(unquote(self.path), dict(self.headers), time.time())
        self.server.log.append(asked)
        other = None if asked.path in ("/robots.txt", "/sitemap.xml") else self.server.pages.get("*")
        answer = self.server.pages.get(asked.path, other or Answer(status=404))
        while callable(answer):
            answer = answer(self)
        if answer is None:
            self.close_connection = True
            return
        answer = answer if isinstance(answer, Answer) else Answer(answer)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        headers = {"Content-Type": "text/html", "ETag": f'"{zlib.crc32(body)}"', **answer.headers}
        is_same = answer.status == 200 and headers["ETag"] and self.headers["If-None-Match"] == headers["ETag"]
        asked.status, body = (304, b"") if is_same else (answer.status, body)
        self.start(asked.status, {**headers, "Content-Length": len(body)})
        self.wfile.write(body)

    def start(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, format, *args):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Starts servers that end with the test. Requests reach them directly, whatever proxy the machine uses."""
    monkeypatch.setenv("no_proxy", "*")
    sites = []

    def start(pages, host="127.0.0.1", tls=None):
        sites.append(Site(pages, host, tls=tls))
        return sites[-1]

    yield start
    for site in sites:
        with suppress(OSError):
            site.close()


@pytest.fixture
def crawl(tmp_path, monkeypatch):
    """Crawls in this process, unthrottled and with short pauses between retries, and returns the `Run`."""
    from yinyi.jobs.runner import run_job

    monkeypatch.setattr("yinyi.crawler.fetch.pace.RETRY_PAUSE", 0.01)

    def run(*seeds, db=str(tmp_path / "test.db"), time_budget=None, **plan):
        job = Job(crawl=Plan(seeds, **{"delay": 0, **plan}), db=db, time_budget=time_budget)
        return run_job(job, "crawl").run

    return run


@pytest.fixture
def ten_minutes_later(monkeypatch):
    """A page that moves the clock on when it is first asked for, so that a time budget runs out at a known point."""
    skipped, monotonic = [], time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + 600 * bool(skipped))
    return lambda _: skipped.append(True) or page("後來", "/last")


@pytest.fixture
def stored(tmp_path):
    """The text of each stored page that waits to be mined, by its path."""
    from yinyi.db.crawl.pages import unmined_pages
    from yinyi.db.engine.connection import open_database

    def read(db=str(tmp_path / "test.db")):
        engine = open_database(db)
        documents = [document for batch in unmined_pages(engine, "none") for document in batch.documents()]
        engine.dispose()
        return {"/" + unquote(document.url.split("/", 3)[3]): document.text for document in documents}

    return read
