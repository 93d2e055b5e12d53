"""`mine`: files, then the stored pages that wait, then link texts. Workers mine, and this process alone writes."""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import TypeVar

from sqlalchemy import Engine

from yinyi.db.crawl.pages import count_unmined, unmined_pages
from yinyi.db.runs import Run
from yinyi.documents.streams.files import list_files, total_size
from yinyi.jobs.config.job import Job
from yinyi.jobs.execution.executors import run_shards
from yinyi.jobs.execution.progress import progress_bar
from yinyi.jobs.execution.shards import BatchMiner, ShardCounts, grouped
from yinyi.jobs.steps.file_ledger import ShardLedger
from yinyi.jobs.steps.storing import mine_files, mine_pages
from yinyi.lexicons.build.recorder import Recorder
from yinyi.mining.anchors import anchor_mentions
from yinyi.mining.miner import load_miner
from yinyi.processes import WorkerLostError

Item = TypeVar("Item")


def mine_job(job: Job, engine: Engine, run: Run, *, deadline: float | None = None, progress: bool = True) -> None:
    """Mine what is new or changed, and count it in `run`. No shard is begun after `deadline` (`time.monotonic`)."""
    miner, lost = BatchMiner.of(job), None
    with Recorder(engine, model=miner.version, run_id=run.id) as recorder:
        mining = _Mining(job, engine, run, miner, recorder, deadline, progress)
        for step in (mining.files, mining.pages) if job.files else (mining.pages,):
            try:
                step()
            except WorkerLostError as error:
                lost = error
        if mining.has_time():
            recorder.record_anchors(partial(anchor_mentions, load_miner(miner.model)))
    if lost:
        raise lost


@dataclass(frozen=True, slots=True)
class _Mining:
    job: Job
    engine: Engine
    run: Run
    miner: BatchMiner
    recorder: Recorder
    deadline: float | None
    progress: bool

    def files(self) -> None:
        files = list(list_files(self.job.files))
        total = ShardCounts()
        with progress_bar(total_size(files), "B", shown=self.progress) as advance:
            ledger = ShardLedger(self.engine, self.miner.version, total.skips, lambda size: advance(size, 0))
            shards = self._in_time(grouped(ledger.unfinished(files, send_local=bool(self.job.scheduler))))
            with closing(
                run_shards(partial(mine_files, miner=self.miner), shards, self.job, self.miner.warm_up)
            ) as results:
                for shard, (evidence, counts) in results:
                    self.recorder.record_shards(ledger.finish(shard, evidence))
                    pairs = sum(batch.pairs for batches in evidence.values() for batch in batches)
                    advance(shard.size, self._count(counts, pairs))
                    total.merge(counts)
        self.recorder.retire_shards(ledger.finished_files)
        self.run.mined.update(ledger.counts)
        self.run.drops.update(total.skips.counts)
        total.skips.report(total.documents + ledger.counts["unchanged files"] + ledger.counts["finished shards"])

    def pages(self) -> None:
        with self.engine.connect() as connection:
            waiting = count_unmined(connection, self.miner.version)
        batches = self._in_time(unmined_pages(self.engine, self.miner.version))
        results = run_shards(partial(mine_pages, miner=self.miner), batches, self.job, self.miner.warm_up)
        with progress_bar(waiting, " pages", shown=self.progress) as advance, closing(results):
            for batch, (evidence, counts) in results:
                self.recorder.record_pages(batch, evidence)
                advance(len(batch), self._count(counts, evidence.pairs))

    def has_time(self) -> bool:
        return self.deadline is None or time.monotonic() <= self.deadline

    def _in_time(self, shards: Iterable[Item]) -> Iterator[Item]:
        return takewhile(lambda _: self.has_time(), shards)

    def _count(self, counts: ShardCounts, pairs: int) -> int:
        self.run.mined.update(documents=counts.documents, pairs=pairs)
        self.run.drops.update(counts.drops)
        return pairs
