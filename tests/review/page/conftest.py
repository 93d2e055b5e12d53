import threading
from contextlib import ExitStack

import pytest
from werkzeug.serving import make_server

from tests.support.lexicons import entries_of


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "test.db")


class Server:
    """One that can be stopped, and started again on its port."""

    def __init__(self, app):
        self.app, self.port = app, 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}/"

    def start(self):
        self.server = make_server("127.0.0.1", self.port, self.app, threaded=True)
        self.port = self.server.port
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


class Desk:
    """A reviewer's tab. Each method waits until the page shows what it asks for."""

    def __init__(self, page, engine):
        from playwright.sync_api import expect

        self.page, self.engine, self.expect, self.errors = page, engine, expect, []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))

    def see(self, selector):
        return self.expect(self.page.locator(selector))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def shows(self, pair):
        """`pair` is such as "歐巴馬 Obama"."""
        self.see("#list [aria-current] .pair").to_have_text(pair)
        self.see("#card .sentences").to_be_visible()

    def answer(self, *texts):
        """Fill a form's fields in order, and send it."""
        self.see("dialog").to_be_visible()
        for number, text in enumerate(texts):
            self.press(*["Tab"] * bool(number), "Control+a")
            self.page.keyboard.insert_text(text)
        self.press("Enter")
        self.see("dialog").to_have_count(0)

    def verdicts(self):
        """Once everything is saved: the entries that have a verdict, by native side."""
        self.see("#saving").to_have_attribute("data-unsaved", "0")
        judged = entries_of(self.engine, ("verified", "rejected"))
        return {native: entry.usage or entry.status for (_, native), entry in judged.items()}


@pytest.fixture
def server(app_on, engine):
    server = Server(app_on(engine, reviewer="ann"))
    yield server
    server.stop()


@pytest.fixture
def visit(browser, engine, server):
    """Opens the page in a browser profile of its own. No script may fail, or ask anything of another host."""
    desks, requests = [], []
    with ExitStack() as contexts:

        def open_page(query="?order=frequency", **settings):
            context = contexts.enter_context(
                browser.new_context(**{"viewport": {"width": 900, "height": 600}, **settings})
            )
            context.on("request", lambda request: requests.append(request.url))
            desks.append(Desk(context.new_page(), engine))
            desks[-1].page.goto(server.url + query)
            return desks[-1]

        yield open_page
    assert [error for desk in desks for error in desk.errors] == []
    assert [url for url in requests if not url.removeprefix("blob:").startswith(server.url)] == []
