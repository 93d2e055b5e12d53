"""A reviewer's tab, in Chromium or in Firefox, and the keyboard flow that both must pass."""

import itertools
import json
import re
import subprocess
import time
from contextlib import contextmanager

from tests.support.lexicons import entries_of

PAIRS = ["蒲亭 Putin", "藍 Blue", "演卡普 Capra", "普丁 Putin", "中壢 Chungli", "斐冷翠 Firenze"]
PUTIN, BLUE, CAPRA, OTHER_PUTIN, CHUNGLI, FIRENZE = PAIRS


class Desk:
    """A tab under Playwright. Each method waits until the page shows what it asks for."""

    def __init__(self, page, engine):
        self.page, self.engine, self.errors = page, engine, []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))

    def see(self, selector):
        from playwright.sync_api import expect

        return expect(self.page.locator(selector))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.insert_text(text)

    def wait(self, seconds):
        self.page.clock.fast_forward(round(1000 * seconds))

    def reload(self):
        self.page.reload()

    def shows(self, pair):
        """`pair` is such as "歐巴馬 Obama"."""
        self.see("#list [aria-current] .pair").to_have_text(pair)
        self.see("#card .sentences").to_have_count(1)

    def answer(self, *texts):
        """Fill a form's fields in order, and send it."""
        self.see("dialog").to_have_count(1)
        for number, text in enumerate(texts):
            self.press(*["Tab"] * bool(number), "Control+a")
            self.type(text)
        self.press("Enter")
        self.see("dialog").to_have_count(0)

    def verdicts(self):
        """Once everything is saved: the entries that have a verdict, by native side."""
        self.see("#saving").to_have_attribute("data-unsaved", "0")
        judged = entries_of(self.engine, ("verified", "rejected"))
        return {native: entry.usage or entry.status for (_, native), entry in judged.items()}


class ComposingDesk(Desk):
    """A tab whose reviewer has a Chinese input method switched on, through the DevTools protocol."""

    def __init__(self, page, engine):
        super().__init__(page, engine)
        self.devtools = page.context.new_cdp_session(page)

    def press(self, *keys):
        for key in keys:
            if letter := re.fullmatch(r"(Shift\+)?([A-Za-z])", key):
                self.key_down("Process", f"Key{letter[2].upper()}", modifiers=8 if letter[1] else 0)
            else:
                super().press(key)

    def type(self, text):
        self.compose("pin yin")
        self.key_down("Enter", "Enter")  # picks a candidate
        self.commit(text)

    def key_down(self, key, code, key_code=229, modifiers=0):
        event = {"type": "rawKeyDown", "key": key, "code": code, "windowsVirtualKeyCode": key_code}
        self.devtools.send("Input.dispatchKeyEvent", {**event, "modifiers": modifiers})

    def compose(self, text):
        self.devtools.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
        )

    def commit(self, text):
        self.devtools.send("Input.insertText", {"text": text})


class FirefoxDesk(Desk):
    """A tab under WebDriver BiDi. Playwright drives only its own build of Firefox."""

    KEYS = {"Tab": 4, "Enter": 6, "Shift": 8, "Control": 9, "ArrowLeft": 18, "ArrowRight": 20, "ArrowDown": 21}  # noqa: RUF012

    def __init__(self, socket, engine):
        self.socket, self.engine, self.numbers = socket, engine, itertools.count()
        self.send("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self.context, wait="complete")

    def see(self, selector):
        return Awaited(self, selector)

    def read(self, selector, expression):
        script = f"JSON.stringify([...document.querySelectorAll({json.dumps(selector)})].map(each => {expression}))"
        answer = self.send("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False)
        return json.loads(answer["result"]["value"])

    def press(self, *keys):
        for key in keys:
            parts = [chr(0xE000 + self.KEYS[part]) if part in self.KEYS else part for part in key.split("+")]
            moves = [("keyDown", part) for part in parts] + [("keyUp", part) for part in reversed(parts)]
            actions = [{"type": move, "value": part} for move, part in moves]
            self.send(
                "input.performActions",
                context=self.context,
                actions=[{"type": "key", "id": "keys", "actions": actions}],
            )

    def type(self, text):
        self.press(*text)

    def wait(self, seconds):
        time.sleep(seconds)


class Awaited:
    """Playwright's assertions, as far as the flow needs them."""

    def __init__(self, desk, selector):
        self.desk, self.selector = desk, selector

    def until(self, expression, holds):
        deadline = time.monotonic() + 30
        while not holds(found := self.desk.read(self.selector, expression)):
            assert time.monotonic() < deadline, (self.selector, found)
            time.sleep(0.05)

    def to_have_text(self, texts):
        self.until("each.textContent", ([texts] if isinstance(texts, str) else texts).__eq__)

    def to_have_value(self, value):
        self.until("each.value", [value].__eq__)

    def to_have_count(self, count):
        self.until("1", lambda found: len(found) == count)

    def to_have_attribute(self, name, value):
        self.until(f"each.getAttribute({name!r})", lambda found: found and re.match(value, found[0] or ""))


@contextmanager
def firefox(program, profile, engine):
    from websockets.sync.client import connect

    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            address = next(found for line in process.stderr if (found := re.search(r"ws://\S+", line)))[0]
            with connect(f"{address}/session", proxy=None, open_timeout=60) as socket:
                yield FirefoxDesk(socket, engine)
        finally:
            process.terminate()


def clear_the_queue(desk):
    desk.shows(PUTIN)
    desk.see("#card-head rt").to_have_text(["pú", "tíng"])
    desk.see("figure:first-child mark").to_have_text(["蒲亭", "Putin"])
    desk.see("#card-head .native").to_have_attribute("lang", re.compile("zh-Han"))
    desk.press("Shift+D")
    desk.see("dialog input").to_have_value("Vladimir Putin")
    desk.answer()
    desk.see(".bearer .badge").to_have_text("deprecated")
    desk.press("a", "a", "u")
    desk.shows(BLUE)
    desk.press("r")

    desk.shows(CAPRA)
    desk.press("ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "x", "ArrowLeft")
    desk.see("figure:first-child mark").to_have_text(["卡普拉", "Frank Capra"])
    desk.press("ArrowRight", "a")

    desk.shows(OTHER_PUTIN)
    desk.press("p", "n")
    desk.answer("since 2022")
    desk.see(".note").to_have_text("since 2022")
    desk.wait(1)
    desk.press("Enter")

    desk.shows(CHUNGLI)
    desk.press("s", "m")
    desk.answer("弗羅倫斯", "Florence")
    desk.see("#notice").to_have_text("Added 弗羅倫斯 Florence")
    desk.shows("弗羅倫斯 Florence")
    desk.press("ArrowDown")
    desk.shows(FIRENZE)
    desk.press("l")
    desk.type("floren")
    desk.see("dialog .results .pair").to_have_text("弗羅倫斯 Florence")
    desk.answer()
    desk.see(".variant .pair").to_have_text("弗羅倫斯 Florence")
    desk.press("e")
    desk.answer("翡冷翠")

    desk.see(".end h2").to_have_text("Nothing left to review here")
    desk.see("#total").to_have_text("0 to review")
    verified = dict.fromkeys(["蒲亭", "卡普拉", "弗羅倫斯", "翡冷翠"], "verified")
    assert desk.verdicts() == verified | dict.fromkeys(["藍", "演卡普", "斐冷翠"], "rejected") | {"普丁": "preferred"}
    assert entries_of(desk.engine)["Capra", "卡普拉"].count == 4

    desk.reload()
    desk.see(".end h2").to_have_count(1)
    desk.press("u")
    desk.shows(FIRENZE)
    assert not {"翡冷翠", "斐冷翠"} & desk.verdicts().keys()
