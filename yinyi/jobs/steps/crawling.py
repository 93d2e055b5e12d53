"""The crawl step of a run. The crawler has a thread, so that this one can mine, show progress and hear Ctrl-C."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager

from sqlalchemy import Engine

from yinyi.crawler.crawl import crawl
from yinyi.crawler.ledger import Ledger, pages_taken
from yinyi.crawler.plan import Plan
from yinyi.crawler.policy.replacements import Replacements
from yinyi.crawler.policy.scope import Scope
from yinyi.db.crawl.frontier import count_due
from yinyi.db.engine.locks import Locks
from yinyi.db.engine.transactions import patiently
from yinyi.db.runs import Run

MINING_PAUSE = 3.0
STOP_WAIT = 1.0
_LOOK = 0.2
log = logging.getLogger(__name__)


def crawl_while_mining(
    plan: Plan, engine: Engine, run: Run, locks: Locks, deadline: float, mine: Callable[[], None] | None
) -> None:
    """Crawl until `deadline`, which is in `time.monotonic`, and call `mine` now and then while pages come in."""
    replacements = Replacements(Scope(plan, run))
    if plan.delay:
        pace = f"Crawling up to {plan.max_pages:,} pages, at least {plan.delay:g} s apart on each host."
        log.info("%s Ctrl-C loses nothing%s.", pace, ", and `yinyi export` has the pairs so far" if mine else "")

    def attempt() -> None:
        locks.confirm()
        _crawl_in_thread(Ledger(engine, Scope(plan, run), replacements), locks, deadline, mine)

    patiently(engine, attempt)


def _crawl_in_thread(ledger: Ledger, locks: Locks, deadline: float, mine: Callable[[], None] | None) -> None:
    stop, ended = threading.Event(), Future[None]()

    def work() -> None:
        try:
            with ledger.run.timed("crawl"):
                crawl(ledger, locks, lambda: stop.is_set() or time.monotonic() > deadline)
            ended.set_result(None)
        except BaseException as error:
            ended.set_exception(error)

    # A daemon, so that a crawler stuck on a locked database cannot hold up Ctrl-C.
    thread = threading.Thread(target=work, name="crawler", daemon=True)
    thread.start()
    try:
        _attend(ended, ledger.scope, ledger.engine, mine)
        ended.result()
    finally:
        stop.set()
        thread.join(STOP_WAIT)


class _Chore:
    """Work that is done again after `pause` seconds, or later, so that it takes at most `share` of the time."""

    def __init__(self, work: Callable[[], None], pause: float, share: float) -> None:
        self.work, self.pause, self.share = work, pause, share
        self.next = time.monotonic() + pause

    def do_if_due(self) -> None:
        if (start := time.monotonic()) > self.next:
            self.work()
            self.next = start + max(self.pause, (time.monotonic() - start) / self.share)


def _attend(ended: Future[None], scope: Scope, engine: Engine, mine: Callable[[], None] | None) -> None:
    mined = 0

    def mine_new_pages() -> None:
        nonlocal mined
        if mine and pages_taken(scope.run) > mined:
            mined = pages_taken(scope.run)
            mine()

    with ExitStack() as shown:
        chores = [_Chore(mine_new_pages, MINING_PAUSE, 0.2)]
        if sys.stderr.isatty():
            chores.append(_Chore(shown.enter_context(_progress(scope, engine)), 0.3, 0.02))
        while not wait([ended], _LOOK).done:
            for chore in chores:
                chore.do_if_due()


@contextmanager
def _progress(scope: Scope, engine: Engine) -> Iterator[Callable[[], None]]:
    """A bar whose total grows as links are found."""
    from tqdm import tqdm

    def show() -> None:
        with engine.connect() as connection:
            waiting = count_due(connection, scope.reach)
        bar.total = run.pages.total() + min(waiting, scope.plan.max_pages - pages_taken(run))
        bar.set_postfix_str(f"{run.mined['pairs']:,} pairs" if run.mined else "", refresh=False)
        bar.update(run.pages.total() - bar.n)

    run = scope.run
    tqdm.monitor_interval = 0  # Its thread would stop a later pool from forking.
    with tqdm(desc="Crawling", unit=" pages", leave=False, miniters=0, smoothing=0) as bar:
        yield show
