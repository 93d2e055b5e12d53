"""The same tasks on a Dask cluster."""

import logging
from collections.abc import Callable
from typing import Any, Generic

from yinyi.errors import YinyiError
from yinyi.extras import needs_extra
from yinyi.jobs.process_pool import Result, WorkerLostError

with needs_extra("cluster", "--scheduler"):
    import distributed

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 300
log = logging.getLogger(__name__)


class Cluster:
    """Dask itself gives the tasks of a worker that dies to another."""

    def __init__(self, address: str) -> None:
        self.address = address
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise YinyiError(f"no Dask scheduler answers at {address}: {error}") from error

    def threads(self) -> int:
        return sum(self._client.nthreads().values())

    def submit(self, task: Callable[[], Result]) -> "_Remote[Result]":
        try:
            return _Remote(self._client.submit(task, pure=False), self)
        except distributed.client.ClosedClientError as error:
            raise self.lost() from error

    def close(self) -> None:
        self._client.close(timeout=1)

    def lost(self) -> YinyiError:
        return YinyiError(f"the Dask scheduler at {self.address} went away; run the same command again to go on")

    def wait_for_a_worker(self) -> None:
        if not self.threads():
            log.info("Waiting for a worker to join %s.", self.address)
            try:
                self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            except TimeoutError as error:
                raise YinyiError(f"no worker joined {self.address} in {_WORKER_SECONDS} seconds") from error


class _Remote(Generic[Result]):
    def __init__(self, future: Any, cluster: Cluster) -> None:
        self.future, self.cluster = future, cluster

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
                raise WorkerLostError from error
            except (distributed.CancelledError, distributed.comm.core.CommClosedError) as error:
                raise self.cluster.lost() from error
            except ModuleNotFoundError as error:
                raise YinyiError(f"a Dask worker lacks {error.name}: install the same yinyi on every worker") from error
