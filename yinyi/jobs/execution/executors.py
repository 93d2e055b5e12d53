"""Where shards run: in this process, on a pool of processes, or on a Dask cluster. Results always come in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import Protocol, TypeVar

from yinyi.jobs.config.cores import all_cores
from yinyi.jobs.config.job import Job
from yinyi.processes import ProcessPool, Result, WorkerLostError

Shard = TypeVar("Shard")
Result_co = TypeVar("Result_co", covariant=True)

_WAITING_PER_WORKER = 4


class Pending(Protocol[Result_co]):
    def result(self) -> Result_co: ...


class Executor(Protocol):
    def workers(self) -> int: ...
    def submit(self, task: Callable[[], Result]) -> Pending[Result]: ...
    def close(self) -> None: ...


def run_shards(
    work: Callable[[Shard], Result], shards: Iterable[Shard], job: Job, before_forking: Callable[[], object] = tuple
) -> Generator[tuple[Shard, Result], None, None]:
    """Each shard with its result. Only a few are read ahead, so memory does not grow with the input.

    A shard that kills worker after worker is left out, and `WorkerLostError` names it once the others are done.
    """
    shards = iter(shards)
    if job.scheduler:
        first = list(islice(shards, 1))
        if first:
            from yinyi.jobs.execution.cluster import Cluster

            with closing(Cluster(job.scheduler)) as cluster:
                yield from _in_order(cluster, work, chain(_drained(first), shards))
        return
    first = list(islice(shards, job.jobs or all_cores()))
    if len(first) <= 1:
        for shard in chain(_drained(first), shards):
            yield shard, work(shard)
        return
    before_forking()
    with closing(ProcessPool(len(first))) as pool:
        yield from _in_order(pool, work, chain(_drained(first), shards))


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
