import json
import socket
import threading
from contextlib import ExitStack

import pytest
from werkzeug.serving import make_server
from werkzeug.wrappers import Response

from tests.review.page.desks import Desk
from tests.support.lexicons import mention, record, seen


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "test.db")


@pytest.fixture
def lexicon(engine):
    """`desks.PAIRS`, the most frequent first."""
    found = [
        *seen(6, "Putin", "蒲亭", term="Vladimir Putin"),
        *seen(5, "Blue", "藍", 0.4),
        *seen(4, "Capra", "演卡普", context="第{}篇：𠮷田說導演卡普拉（Frank Capra）來了。"),
        *seen(3, "Putin", "普丁"),
        *seen(2, "Chungli", "中壢", origin="mandarin"),
        mention("Firenze", "斐冷翠"),
    ]
    record(engine, found)


class Server:
    """One whose app, outages and answers change at once when a test says so.

    Closing the port would leave connections that the browser opened ahead, and Playwright's routes take hold late.
    """

    def __init__(self, app):
        self.app, self.stopped, self.overrides = app, False, {}
        self.listener = make_server("127.0.0.1", 0, self.respond, threaded=True)
        self.url = f"http://127.0.0.1:{self.listener.port}/"
        threading.Thread(target=self.listener.serve_forever, args=(0.02,), daemon=True).start()

    def respond(self, environ, start_response):
        app = hang_up if self.stopped else self.overrides.get(environ["PATH_INFO"], self.app)
        return app(environ, start_response)

    def serve(self, app):
        self.app = app
        self.start()

    def start(self):
        self.stopped = False

    def stop(self):
        self.stopped = True

    def drop(self, path):
        self.overrides[path] = hang_up

    def answer(self, path, **fields):
        self.overrides[path] = Response(json.dumps(fields), mimetype="application/json")


def hang_up(environ, _start_response):
    environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
    raise ConnectionAbortedError


@pytest.fixture
def server(app_on, engine):
    server = Server(app_on(engine, reviewer="ann"))
    yield server
    server.listener.shutdown()


@pytest.fixture
def visit(browser, engine, server):
    """Opens the page in a browser profile of its own. No script may fail, or ask anything of another host."""
    desks, requests = [], []
    with ExitStack() as contexts:

        def open_page(query="?order=frequency", reviewer=None, **settings):
            context = contexts.enter_context(
                browser.new_context(**{"viewport": {"width": 900, "height": 600}, **settings})
            )
            context.on("request", lambda request: requests.append(request.url))
            desks.append(Desk(context.new_page(), engine))
            if reviewer:
                context.add_init_script(f"sessionStorage.reviewer = JSON.stringify({reviewer!r})")
            desks[-1].page.clock.install()
            desks[-1].page.goto(server.url + query)
            return desks[-1]

        yield open_page
    assert [error for desk in desks for error in desk.errors] == []
    assert [url for url in requests if not url.removeprefix("blob:").startswith(server.url)] == []
