"""`mine`: files, then the stored pages that wait, bitexts, link texts and pooling. This process hands out the work."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import takewhile
from typing import TypeVar

from sqlalchemy import Engine

from yinyi.db.crawl.pages import count_unmined, unmined_pages
from yinyi.db.engine.locks import Locks
from yinyi.db.engine.transactions import advance_clock, patiently, writing
from yinyi.db.lexicon.files import place_of
from yinyi.db.lexicon.stale import ALL_KEYS, BUCKETS, Partition, Round, count_up_to, partitions
from yinyi.db.runs import Run
from yinyi.db.schema import anchors
from yinyi.documents.streams.files import File, list_files, total_size
from yinyi.jobs.config.job import Job
from yinyi.jobs.execution.executors import Workers
from yinyi.jobs.execution.progress import progress_bar
from yinyi.jobs.execution.shards import BatchMiner, ShardCounts
from yinyi.jobs.steps.bilingual import BilingualMining
from yinyi.jobs.steps.file_ledger import FileLedger
from yinyi.jobs.steps.mining_tasks import (
    SharedDatabase,
    TaskResult,
    mine_files,
    mine_pages,
    pair_link_texts,
    pool_share,
)
from yinyi.jobs.steps.own_files import earlier_exports, own_files
from yinyi.lexicons.build.moves import Whereabouts, locate_files, save_whereabouts
from yinyi.lexicons.build.pooling import count_stale, pool_alone
from yinyi.lexicons.build.recorder import Recorder
from yinyi.processes import WorkerLostError

Item = TypeVar("Item")
Result = TypeVar("Result")

POOL_EVERY = 20.0
"""The least seconds between poolings. Each tallies the common names anew, so they also keep to a tenth of the time."""
ROWS_A_PARTITION = 2000
"""Fewer rows than this are not worth starting a process for."""
OWN_FILES = "files that yinyi wrote, passed over"
MISSING_FILES = "deleted files whose evidence is kept"
GONE_PAGES = "gone or moved pages, left with no evidence"
log = logging.getLogger(__name__)


def mine_job(
    job: Job,
    engine: Engine,
    run: Run,
    *,
    deadline: float | None = None,
    progress: bool = True,
    locks: Locks | None = None,
) -> None:
    """Mine what is new or changed, and count it in `run`. No shard is begun after `deadline` (`time.monotonic`)."""
    mining, lost = _Mining(job, engine, run, deadline, progress, locks), None
    with closing(mining.workers):
        # A pipe cannot be read again, so `files` does not start over after an outage: each of its queries does.
        pages = partial(mining.patiently, mining.pages)
        for step in (mining.files, pages) if job.files else (pages,):
            try:
                step()
            except WorkerLostError as error:
                lost = error
        if mining.has_time():
            mining.patiently(mining.bitexts)
        if mining.has_time():
            mining.patiently(mining.link_texts)
        mining.patiently(mining.pool)
    if lost:
        raise lost


class _Mining:
    def __init__(
        self, job: Job, engine: Engine, run: Run, deadline: float | None, progress: bool, locks: Locks | None
    ) -> None:
        self.job, self.engine, self.run = job, engine, run
        self.deadline, self.progress, self.locks = deadline, progress, locks
        self.miner = BatchMiner.of(job)
        self.workers = Workers(job, self.miner.warm_up)
        self.recorder = Recorder(engine, self.miner.version, run.id)
        is_shared = engine.dialect.name != "sqlite" and (job.scheduler or self.workers.count() > 1)
        self.shared = SharedDatabase(job.db, self.miner.version, run.id, run.started) if is_shared else None
        self._pool_at, self._has_warned = time.monotonic() + POOL_EVERY, False

    def files(self) -> None:
        listed = {place_of(file.source): file for file in list_files(self.job.files)}
        whereabouts = self.patiently(partial(self._locate, listed))
        own = self.patiently(partial(own_files, self.job, self.engine, listed))
        ours = own | earlier_exports(self.job, listed)
        files = {place: file for place, file in listed.items() if place not in ours}
        known, total = {each.path for each in whereabouts.files}, ShardCounts()
        with progress_bar(total_size(list(files.values())), "B", shown=self.progress) as advance:
            ledger = FileLedger(self.engine, self.miner.version, total.skips, lambda size: advance(size, 0))
            shards = self._in_time(ledger.unfinished(files, send_local=bool(self.job.scheduler)))
            is_replacing = False
            for shard, result in self._share(partial(mine_files, miner=self.miner, shared=self.shared), shards):
                if ended := ledger.finish(shard, result.unreadable):
                    self.patiently(partial(self.recorder.record_shards, [(key, ()) for key in ended]))
                advance(shard.size, result.pairs)
                total.merge(result.counts)
                # Beside its old version, a file could lose the sample of sentences to mentions that are about to go.
                is_replacing = is_replacing or any(key and key.stamp and key.file in known for key in shard.keys)
                if not is_replacing:
                    self._pool_if_due()
        self.patiently(partial(self.recorder.retire_shards, ledger.finished_files, whereabouts.missing))
        self.patiently(partial(self.recorder.drop_files, [each for each in whereabouts.files if each.path in own]))
        self._report_missing(whereabouts, ledger)
        self.run.mined.update(ledger.counts + Counter({OWN_FILES: len(ours)}))
        self.run.drops.update(total.skips.counts)
        total.skips.report(total.documents + ledger.counts["unchanged files"] + ledger.counts["finished shards"])

    def pages(self) -> None:
        with self.engine.connect() as connection:
            waiting = count_unmined(connection, self.miner.version)
            if waiting and (again := waiting - count_unmined(connection)) > 0:
                model = self.job.model or "the shipped model"
                log.info("Another model mined %s of the stored pages. Mining them again with %s.", f"{again:,}", model)
        batches = self._in_time(unmined_pages(self.engine, self.miner.version))
        with progress_bar(waiting, " pages", shown=self.progress) as advance:
            for batch, result in self._share(partial(mine_pages, miner=self.miner, shared=self.shared), batches):
                advance(len(batch), result.pairs)
                self.run.mined.update(GONE_PAGES for page in batch.pages if not page.text)
                self._pool_if_due()

    def bitexts(self) -> None:
        bilingual = BilingualMining(
            self.engine, self.miner, self.run, lambda work, items: self.workers.run(work, self._in_time(items))
        )
        if self.job.files:
            bilingual.compare_files([place_of(source) for source in self.job.files])
            bilingual.compare_archives()
        bilingual.compare_pages()
        bilingual.pair_names()

    def link_texts(self) -> None:
        with self.engine.connect() as connection:
            count_rows = partial(count_up_to, connection, table=anchors)
            shares = self._partitions(count_rows) if self._is_worth_sharing(count_rows) else []
        if shares:
            list(self._share(partial(pair_link_texts, miner=self.miner, shared=self.shared), shares))
        else:
            self._take(pair_link_texts(ALL_KEYS, self.miner, None))

    def pool(self) -> None:
        """Pool the stale entries: here if they are few, or else on the workers, in three rounds."""
        if not self._is_worth_sharing(partial(count_stale, self.engine, Round.TALLY)):
            pool_alone(self.engine, self.run.id)
            return
        self._advance_clock()
        for round in Round:
            shares = self._partitions(partial(count_stale, self.engine, round))
            list(self._share(partial(pool_share, round=round, shared=self.shared), shares))
            self._advance_clock()

    def has_time(self) -> bool:
        return self.deadline is None or time.monotonic() <= self.deadline

    def patiently(self, work: Callable[[], Result]) -> Result:
        return patiently(self.engine, work)

    def _share(self, work: Callable[[Item], TaskResult], items: Iterable[Item]) -> Iterator[tuple[Item, TaskResult]]:
        """Each item with its result, once that is in the database."""
        for item, result in self.workers.run(work, items):
            self._take(result)
            yield item, result

    def _take(self, result: TaskResult) -> None:
        if self.locks:
            self.patiently(self.locks.confirm)
        if result.undone:
            self.patiently(partial(result.undone, self.recorder))
        if result.failure and not self._has_warned:
            self._has_warned = True
            log.warning("A worker could not write to the database, so this process did: %s", result.failure)
        if result.counts.documents or result.counts.drops:
            self.run.mined.update(documents=result.counts.documents, pairs=result.pairs)
            self.run.drops.update(result.counts.drops)

    def _is_worth_sharing(self, count_rows: Callable[[int], int]) -> bool:
        least = 1 if self.job.scheduler else ROWS_A_PARTITION
        return bool(self.shared) and count_rows(least) == least

    def _partitions(self, count_rows: Callable[[int], int]) -> list[Partition]:
        most = min(2 * self.workers.count(), BUCKETS)
        return partitions(count_rows(most * ROWS_A_PARTITION) // ROWS_A_PARTITION)

    def _pool_if_due(self) -> None:
        """Pool now and then, so that reviewers and exports see what a long run has found so far."""
        if (started := time.monotonic()) > self._pool_at:
            self.patiently(self.pool)
            self._pool_at = time.monotonic() + max(POOL_EVERY, 9 * (time.monotonic() - started))

    def _advance_clock(self) -> None:
        with writing(self.engine) as connection:
            advance_clock(connection)

    def _in_time(self, shards: Iterable[Item]) -> Iterator[Item]:
        return takewhile(lambda _: self.has_time(), shards)

    def _locate(self, listed: dict[str, File]) -> Whereabouts:
        whereabouts = locate_files(self.engine, listed, place_of(str(self.job.file)) if self.job.file else None)
        save_whereabouts(self.engine, whereabouts)
        return whereabouts

    def _report_missing(self, whereabouts: Whereabouts, ledger: FileLedger) -> None:
        present = {key.known_file.content_id for key in ledger.finished_files}
        if missing := sorted({each.path for each in whereabouts.missing if each.content_id not in present}):
            self.run.mined[MISSING_FILES], self.run.examples[MISSING_FILES] = len(missing), missing[0]
            files = f"{missing[0]} is" if len(missing) == 1 else f"{missing[0]} and {len(missing) - 1:,} more are"
            log.warning("%s no longer there. The evidence is kept, until `yinyi forget --missing`.", files)
