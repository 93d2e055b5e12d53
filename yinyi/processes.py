"""The one kind of worker process, in a pool where any of them may be killed at any moment.

`ProcessPoolExecutor` shares one pipe among its workers: it waits for ever if one dies while sending a result, and its
workers outlive a killed parent. Here each worker has a pipe of its own, tended by a thread.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from queue import LifoQueue
from types import ModuleType
from typing import Any, TypeVar

from yinyi.errors import YinyiError

Result = TypeVar("Result")
ATTEMPTS = 3
FORK_SAFE = "fork-safe"
"""The name of a thread that uses nothing which a forked worker needs."""
_starting = threading.Lock()


class WorkerLostError(YinyiError):
    """Each worker that took up the task died."""


class ProcessPool:
    def __init__(self, size: int, *, may_fork: bool = True) -> None:
        start_method = "fork" if may_fork and _can_fork() else "spawn"
        self._workers = [_Worker(start_method) for _ in range(size)]
        self._idle: LifoQueue[int] = LifoQueue()  # The worker that was last busy has its model loaded.
        for number in reversed(range(size)):
            self._idle.put(number)
        self._threads = ThreadPoolExecutor(size)
        self._closing = threading.Event()

    def workers(self) -> int:
        return len(self._workers)

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        return self._threads.submit(self._run, task)

    def close(self) -> None:
        """Stop at once. A worker's unfinished transaction is rolled back."""
        self._closing.set()
        for worker in self._workers:
            worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.end()

    def _run(self, task: Callable[[], Result]) -> Result:
        number = self._idle.get()
        try:
            for _ in range(ATTEMPTS):
                if self._closing.is_set():
                    break
                try:
                    result, error = self._workers[number].run(task)
                except (EOFError, OSError):
                    if not self._closing.is_set():
                        self._workers[number].end()
                        self._workers[number] = _Worker("spawn")
                else:
                    if error:
                        raise error
                    return result
            raise WorkerLostError
        finally:
            self._idle.put(number)


class _Worker:
    def __init__(self, start_method: str) -> None:
        context: Any = multiprocessing.get_context(start_method)
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        # A spawned process would first run the user's script again, and a worker needs nothing from it.
        with _starting:
            script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                self.process.start()
            finally:
                sys.modules["__main__"] = script
        far_end.close()

    def run(self, task: Callable[[], Result]) -> tuple[Result, Exception | None]:
        self.pipe.send(task)
        outcome: tuple[Result, Exception | None] = self.pipe.recv()
        return outcome

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _can_fork() -> bool:
    """Forked workers start at once and share the loaded model, but inherit the locks that other threads hold."""
    threads = sum(thread.name != FORK_SAFE for thread in threading.enumerate())
    return sys.platform == "linux" and threads == 1 and multiprocessing.get_start_method(allow_none=True) != "spawn"


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent deals with it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_outcome(pipe.recv()))
    except (EOFError, OSError):
        os._exit(0)


def _outcome(task: Callable[[], Result]) -> tuple[Result | None, Exception | None]:
    try:
        return task(), None
    except MemoryError:
        os._exit(1)
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
