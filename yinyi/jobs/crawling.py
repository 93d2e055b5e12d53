"""The crawl step of a run. The crawler has a thread, so that this one can mine, show progress and hear Ctrl-C."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait

from sqlalchemy import Engine

from yinyi.crawler import outcomes
from yinyi.crawler.crawl import crawl
from yinyi.crawler.plan import Plan
from yinyi.db.runs import Run
from yinyi.jobs.progress import progress_bar

MINING_PAUSE = 3.0
"""Seconds between two rounds of mining, or four times the last round if that is longer."""
STOP_WAIT = 1.0
_LOOK = 0.2


def crawl_while_mining(plan: Plan, engine: Engine, run: Run, deadline: float, mine: Callable[[], None] | None) -> int:
    """Returns how many URLs are left waiting. `deadline` is in `time.monotonic`."""
    stop = threading.Event()
    waiting: Future[int] = Future()

    def should_stop() -> bool:
        return stop.is_set() or time.monotonic() > deadline

    def work() -> None:
        try:
            with run.timed("crawl"):
                left = crawl(plan, engine, run, should_stop)
            waiting.set_result(left)
        except BaseException as error:
            waiting.set_exception(error)

    # A daemon, so that a crawler stuck on a locked database cannot hold up Ctrl-C.
    thread = threading.Thread(target=work, name="crawler", daemon=True)
    thread.start()
    try:
        _attend(waiting, run, mine)
        return waiting.result()
    finally:
        stop.set()
        thread.join(STOP_WAIT)


def _attend(waiting: Future[int], run: Run, mine: Callable[[], None] | None) -> None:
    pages = pairs = mined_pages = 0
    next_round = time.monotonic() + MINING_PAUSE
    with progress_bar(None, " pages") as advance:
        while not wait([waiting], _LOOK).done:
            stored = run.pages[outcomes.NEW] + run.pages[outcomes.CHANGED]
            if mine and stored > mined_pages and (start := time.monotonic()) > next_round:
                mine()
                mined_pages, end = stored, time.monotonic()
                next_round = end + max(MINING_PAUSE, 4 * (end - start))
            last, pages, pairs = (pages, pairs), run.pages.total(), run.mined["pairs"]
            advance(pages - last[0], pairs - last[1])
