"""The review page on a lexicon of a million entries: its calls over HTTP, and its keys in Chromium.

`python -m benchmarks.review [LEXICON]` copies a lexicon that `benchmarks.million` built earlier, or else builds one.
"""

import random
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import orjson

from benchmarks.measure import Cost, report
from benchmarks.million import build
from yinyi.db.engine.connection import open_database
from yinyi.mining.mention import ORIGINS, TYPES
from yinyi.review.server import review_server

VERDICTS, SEARCHES, FILTERS, KEYS = 200, 60, 60, 100
TARGETS = {
    "verdict saved, next pair fetched": 50,
    "search": 200,
    "filter": 200,
    "names of a story": 100,
    "check of a draft": 100,
}

_SURNAMES = [
    start + end for start in ("Wol", "Bren", "Kasz", "Dorv", "Halm") for end in ("niewicz", "berg", "ani", "ow")
]
_STORY = (
    "President Joe Biden met Vladimir Putin in Geneva on Wednesday, the White House said. Biden later spoke to Anna {} "
    "of Harvard University about the talks, which Germany and the United Nations had urged since the winter.\n"
)
_DRAFT = (
    "美國總統拜登週三在日內瓦會見俄羅斯總統普京。白宮表示，拜登隨後與哈佛大學的學者（{}）通話，"
    "德國與聯合國自去年冬天起便敦促蒲亭與會。\n"
)

# From the key going down to the frame after the next pair's sentences are on the page.
_TIME_KEYS = """() => {
  window.delays = [];
  addEventListener("keydown", async ({ timeStamp }) => {
    const shown = () => document.querySelector("#card .sentences");
    const before = shown();
    do await new Promise(requestAnimationFrame); while (!shown() || shown() === before);
    setTimeout(() => delays.push(performance.now() - timeStamp));
  }, true);
}"""


class Client:
    def __init__(self, url: str) -> None:
        self.connection = HTTPConnection(urlsplit(url).netloc)
        self.costs: defaultdict[str, list[Cost]] = defaultdict(list)

    def __call__(self, name: str, **fields: object) -> Any:
        signed = {"reviewer": "benchmark", "tab": "benchmark", **fields}
        body = orjson.dumps({key: value for key, value in signed.items() if value is not None})
        self.connection.request("POST", f"/api/{name}", body, {"Content-Type": "application/json"})
        response = self.connection.getresponse()
        answer = orjson.loads(response.read())
        if response.status != 200:
            raise RuntimeError(answer["error"])
        return answer

    @contextmanager
    def timing(self, work: str) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        self.costs[work].append(Cost(time.perf_counter() - wall, time.process_time() - cpu))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "million.db")
        if len(sys.argv) > 1:
            shutil.copy(sys.argv[1], path)
        else:
            build(path)
        with review_server(open_database(str(path)), port=0, reviewer="benchmark") as server:
            threading.Thread(target=server.run, daemon=True).start()
            call, chance = Client(server.url), random.Random(0)
            while not call("sounds", latin="Obama", native="歐巴馬"):
                time.sleep(0.5)
            judged = _judge(call)
            _search(call, chance, judged)
            _filter(call, chance)
            _read_texts(call)
            with call.timing("overview"):
                call("overview")
            for work, costs in call.costs.items():
                wall, cpu = (_percentile([1000 * getattr(each, name) for each in costs]) for name in ("wall", "cpu"))
                report(f"{work}, 95th percentile", wall, f"ms ({cpu:.0f} CPU)", at_most=TARGETS.get(work))
            if chromium := shutil.which("chromium"):
                delay = _percentile(_press_keys(server.url, chromium))
                report("key to next pair in Chromium, 95th percentile", delay, "ms", at_most=50)


def _judge(call: Client) -> list[Any]:
    """Nothing is fetched ahead here, as it is in the page: every verdict waits for its save and for the next pair."""
    rows: list[Any] = call("queue", count=1)["rows"]
    for number in range(VERDICTS):
        with call.timing("verdict saved, next pair fetched"):
            call(
                "act", kind="verdict", verdict=("verified", "rejected")[number % 2], id=rows[-1]["id"], key=str(number)
            )
            rows += call("queue", count=1)["rows"]
            call("card", id=rows[-1]["id"])
    return rows


def _search(call: Client, chance: random.Random, rows: list[Any]) -> None:
    """Whole names, their starts and their middles, from either side, and names that are not there."""
    for row in chance.sample(rows, SEARCHES):
        name = row[chance.choice(["latin", "native"])]
        text = chance.choice([name, name, name[:2], name[: len(name) - 1], name[1:4], name + name])
        _show(call, "search", "browse", {"search": text, "status": "all"})


def _filter(call: Client, chance: random.Random) -> None:
    """In any order, one or two filters besides the status."""
    choices = call("choices")
    for _ in range(FILTERS):
        low = chance.randrange(20) / 20
        narrowings: list[dict[str, object]] = [
            {"min_score": low, "max_score": low + 0.05},
            {"origin": chance.choice(ORIGINS)},
            {"type": chance.choice(TYPES)},
            {"site": chance.choice(choices["sites"])},
            {"run": chance.choice(choices["runs"])["id"]},
        ]
        status = chance.choice(["open", "open", "mined", "doubtful", "verified", "rejected", "all"])
        wanted: dict[str, object] = {"status": status, "order": chance.choice(["doubt", "frequency", "newness"])}
        for narrowing in chance.sample(narrowings, chance.choice([1, 1, 2])):
            wanted |= narrowing
        _show(call, "filter", "queue" if status in ("open", "mined", "doubtful") else "browse", wanted)


def _read_texts(call: Client) -> None:
    """Stories of about 500 words, each with a name that no call has met. The first call loads the models."""
    for number, surname in enumerate(_SURNAMES):
        for work, name, text in (("names of a story", "names", _STORY), ("check of a draft", "check", _DRAFT)):
            with call.timing(work) if number else nullcontext():
                call(name, text=text.format(surname) * 12, region="tw", reviewer=None, tab=None)


def _show(call: Client, work: str, name: str, wanted: dict[str, Any]) -> None:
    """The page shows the list and its first card, and adds the total when it comes."""
    with call.timing(work):
        for first in call(name, filter=wanted, count=20, opening=True)["rows"][:1]:
            call("card", id=first["id"])
    with call.timing(f"total of a {work}"):
        call("count", filter=wanted)


def _press_keys(url: str, chromium: str) -> list[float]:
    """Five verdicts a second, which is faster than anyone reads."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--no-proxy-server"]).new_page()
        page.goto(url)
        page.wait_for_selector("#total:has-text('to review')")
        page.wait_for_selector(".sentences")
        page.evaluate(_TIME_KEYS)
        for _ in range(KEYS):
            page.keyboard.press("a")
            page.wait_for_timeout(200)
        return list(page.evaluate("delays"))


def _percentile(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1] if len(values) > 1 else values[0]


if __name__ == "__main__":
    main()
