"""Where shards run: in this process, on a pool of processes, or on a Dask cluster. Results always come in order."""

from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Protocol, TypeVar

from yinyi.jobs.config.cores import all_cores
from yinyi.jobs.config.job import Job
from yinyi.processes import ProcessPool, Result, WorkerLostError

if TYPE_CHECKING:
    from yinyi.jobs.execution.cluster import Cluster

Shard = TypeVar("Shard")
Result_co = TypeVar("Result_co", covariant=True)

_WAITING_PER_WORKER = 4


class Pending(Protocol[Result_co]):
    def result(self) -> Result_co: ...


class Executor(Protocol):
    def workers(self) -> int: ...
    def submit(self, task: Callable[[], Result]) -> Pending[Result]: ...


class Parcel(Hashable, Protocol):
    """Stands for bytes that every task needs, and is small enough to send with each."""

    def read_bytes(self) -> bytes: ...


class Workers:
    """A job's processes or its cluster, started when there is first more than one shard to share."""

    def __init__(self, job: Job, before_forking: Callable[[], object] = lambda: None) -> None:
        self.job, self.before_forking = job, before_forking
        self._cleanups = ExitStack()

    def count(self) -> int:
        return self._started().workers() if self.job.scheduler else self.job.jobs or all_cores()

    def run(
        self, work: Callable[[Shard], Result], shards: Iterable[Shard]
    ) -> Generator[tuple[Shard, Result], None, None]:
        """Each shard with its result. Only a few are read ahead, so memory does not grow with the input.

        A shard that kills worker after worker is left out, and `WorkerLostError` names it once the others are done.
        """
        shards = iter(shards)
        fewest_to_share = 1 if self.job.scheduler else 2
        first = list(islice(shards, fewest_to_share)) if self.job.scheduler or self.count() > 1 else []
        is_shared, shards = len(first) == fewest_to_share, chain(_drained(first), shards)
        yield from _in_order(self._started(), work, shards) if is_shared else ((each, work(each)) for each in shards)

    def parcel(self, data: bytes) -> Parcel:
        """The data, put where each worker can fetch it until these workers are closed."""
        if self.job.scheduler:
            return self._cleanups.enter_context(self._cluster.keeping(data))
        path = Path(self._cleanups.enter_context(TemporaryDirectory()), "parcel")
        path.write_bytes(data)
        return path

    def close(self) -> None:
        self._cleanups.close()

    def _started(self) -> Executor:
        return self._cluster if self.job.scheduler else self._pool

    @cached_property
    def _cluster(self) -> "Cluster":
        from yinyi.jobs.execution.cluster import Cluster

        return self._cleanups.enter_context(closing(Cluster(str(self.job.scheduler))))

    @cached_property
    def _pool(self) -> ProcessPool:
        self.before_forking()
        return self._cleanups.enter_context(closing(ProcessPool(self.count())))


def _in_order(
    executor: Executor, work: Callable[[Shard], Result], shards: Iterator[Shard]
) -> Iterator[tuple[Shard, Result]]:
    waiting: deque[tuple[Shard, Pending[Result]]] = deque()
    lost = []
    while True:
        for shard in islice(shards, max(executor.workers() * _WAITING_PER_WORKER - len(waiting), 0)):
            waiting.append((shard, executor.submit(partial(work, shard))))
        if not waiting:
            break
        shard, pending = waiting.popleft()
        try:
            result = pending.result()
        except WorkerLostError:
            lost.append(str(shard))
        else:
            yield shard, result
    if lost:
        raise WorkerLostError(f"every worker that took up {'; '.join(lost[:3])} died, perhaps for lack of memory")


def _drained(items: list[Shard]) -> Iterator[Shard]:
    """The items, each forgotten once it is taken."""
    while items:
        yield items.pop(0)
