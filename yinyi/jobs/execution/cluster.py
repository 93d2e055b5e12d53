"""The same tasks on a Dask cluster."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic
from uuid import uuid4

from yinyi.errors import YinyiError
from yinyi.extras import needs_extra
from yinyi.processes import Result, WorkerLostError

with needs_extra("cluster", "--scheduler"):
    import distributed

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 300
_RECOUNT_SECONDS = 5
_DISCONNECTED = (OSError, distributed.client.ClosedClientError)
log = logging.getLogger(__name__)

# Dask prints a traceback when its scheduler goes away, which `Cluster.lost` says in one line.
logging.getLogger("distributed.client").setLevel(logging.CRITICAL)


class Cluster:
    """A Dask cluster. It gives the tasks of a worker that dies to another, up to `allowed-failures` times.

    Its `retries` are for tasks that raise, and stay at 0: a shard that raises would do so again.
    """

    def __init__(self, address: str) -> None:
        self.address = address
        self._threads, self._counted_at = 0, float("-inf")
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise YinyiError(f"no Dask scheduler answers at {address}: {error}") from error

    def workers(self) -> int:
        """The number of workers, counted again every few seconds so that those which join later get work too."""
        if time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            self._threads, self._counted_at = self._count_threads(), time.monotonic()
        return max(self._threads, 1)

    def submit(self, task: Callable[[], Result]) -> "_Remote[Result]":
        return _Remote(task, self)

    def start(self, task: Callable[[], object]) -> Any:
        with self._reporting_loss():
            return self._client.submit(task, pure=False)

    @contextmanager
    def keeping(self, data: bytes) -> Iterator["_Kept"]:
        """Within the block, the scheduler keeps the data for workers to fetch."""
        kept = _Kept(f"yinyi-{uuid4()}")
        with self._reporting_loss():
            self._client.set_metadata(kept.key, data)
        try:
            yield kept
        finally:
            with suppress(*_DISCONNECTED):
                self._client.set_metadata(kept.key, None)

    def close(self) -> None:
        self._client.close(timeout=1)

    def lost(self) -> YinyiError:
        return YinyiError(f"the Dask scheduler at {self.address} went away; run the same command again to go on")

    def wait_for_a_worker(self) -> None:
        if not self._count_threads():
            log.info("Waiting for a worker to join %s.", self.address)
            try:
                self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            except TimeoutError as error:
                raise YinyiError(f"no worker joined {self.address} in {_WORKER_SECONDS} seconds") from error

    def _count_threads(self) -> int:
        with self._reporting_loss():
            return sum(self._client.nthreads().values())

    @contextmanager
    def _reporting_loss(self) -> Iterator[None]:
        try:
            yield
        except _DISCONNECTED as error:
            raise self.lost() from error


@dataclass(frozen=True)
class _Kept:
    key: str

    def read_bytes(self) -> bytes:
        return bytes(distributed.get_client().get_metadata(self.key))


class _Remote(Generic[Result]):
    def __init__(self, task: Callable[[], Result], cluster: Cluster) -> None:
        self.task, self.cluster = task, cluster
        self.future, self.is_second_try = cluster.start(task), False

    def result(self) -> Result:
        while True:
            try:
                result: Result = self.future.result(timeout=_CONNECT_SECONDS)
                return result
            except TimeoutError:
                if self.future.status == "error":
                    raise
                self.cluster.wait_for_a_worker()
            except distributed.KilledWorker as error:
                # Dask blames a death on every task that the worker held, the waiting ones too.
                if self.is_second_try:
                    raise WorkerLostError from error
                self.future, self.is_second_try = self.cluster.start(self.task), True
            except (distributed.CancelledError, distributed.comm.core.CommClosedError) as error:
                raise self.cluster.lost() from error
            except ModuleNotFoundError as error:
                raise YinyiError(f"a Dask worker lacks {error.name}: install the same yinyi on every worker") from error
