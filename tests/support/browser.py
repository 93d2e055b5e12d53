"""`browser` is the system's Chromium under Playwright, and `serve` runs the review server in a thread."""

import shutil
import threading
from contextlib import ExitStack

import pytest
from werkzeug.serving import make_server

from yinyi.review.app import create_app
from yinyi.review.sounds import Sounds


@pytest.fixture(scope="module")
def browser():
    """For a module only: while Playwright runs, its event loop keeps any other from running in this thread."""
    playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright (pip install playwright)")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium installed (apt install chromium)")
    with playwright.sync_playwright() as driver:
        playwright.expect.set_options(timeout=30_000)
        chromium = driver.chromium.launch(executable_path=program, args=["--disable-gpu", "--no-proxy-server"])
        yield chromium
        chromium.close()


def whole_sounds(latin, native, language):
    """Stands in for the miner, so that these tests depend on no model."""
    return Sounds([(latin.lower(), native)], "foreign", None)


class ReviewServer:
    """One that can be stopped and started again on its port."""

    def __init__(self, engine, **settings):
        self.app, self.port, self.server = create_app(engine, whole_sounds, **settings), 0, None
        self.start()
        self.url = f"http://127.0.0.1:{self.port}/"

    def start(self):
        self.server = make_server("127.0.0.1", self.port, self.app, threaded=True)
        self.port = self.server.port
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(engine, **settings):
            server = ReviewServer(engine, **settings)
            stack.callback(server.stop)
            return server

        yield start
