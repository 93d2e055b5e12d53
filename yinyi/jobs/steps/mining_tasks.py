"""What a worker does for `mine`: mine a shard and commit it, pair link texts, or pool, each for its own share.

Only a server can be written to from many machines. Where there is none, or a worker cannot reach it, the worker hands
its rows or its share back to the coordinator. A shard's marker sees to it that whoever commits it does so once.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial

from sqlalchemy import Engine, select

from yinyi.db.crawl.pages import PageBatch
from yinyi.db.crawl.schema import runs
from yinyi.db.engine.connection import open_database
from yinyi.db.lexicon.shards import ShardKey
from yinyi.db.lexicon.stale import Partition, Round
from yinyi.errors import YinyiError
from yinyi.jobs.execution.shards import BatchMiner, Shard, ShardCounts, mine_shard
from yinyi.lexicons.build.evidence import MinedDocument, pack_evidence
from yinyi.lexicons.build.pooling import pool_partition
from yinyi.lexicons.build.recorder import Recorder

Write = Callable[[Recorder], object]


@dataclass(frozen=True, slots=True)
class KeyedShard(Shard):
    keys: tuple[ShardKey | None, ...]
    """The marker that each piece leaves, if any."""


@dataclass(frozen=True, slots=True)
class SharedDatabase:
    """A run's PostgreSQL database, as a value that can be sent to a worker."""

    db: str = field(repr=False)
    model: str
    run_id: int
    started: float


@dataclass(slots=True)
class TaskResult:
    """What a worker tells the coordinator."""

    counts: ShardCounts = field(default_factory=ShardCounts)
    pairs: int = 0
    unreadable: frozenset[int] = frozenset()
    """The pieces of which nothing could be read."""
    undone: Write | None = None
    """The writing that is left to the coordinator."""
    failure: str = ""
    """Why the worker could not write to the server, if there is one."""


def mine_files(shard: KeyedShard, miner: BatchMiner, shared: SharedDatabase | None) -> TaskResult:
    counts = ShardCounts()
    read: dict[int, list[MinedDocument]] = {}
    pairs = 0
    for batch in mine_shard(shard, miner, counts, details=True):
        numbers, documents, mentions, bitexts = zip(*batch, strict=True)
        evidence = pack_evidence(documents, mentions, bitexts)
        pairs += evidence.pairs
        read |= {number: [] for number in numbers if number not in read}
        for document in evidence.documents:
            read[numbers[document.position]].append(document)
    unreadable = frozenset(counts.damaged_pieces - read.keys())
    mined = [(key, read.get(number, ())) for number, key in enumerate(shard.keys) if key and number not in unreadable]
    return _write(shared, partial(Recorder.record_shards, mined=mined), TaskResult(counts, pairs, unreadable))


def mine_pages(batch: PageBatch, miner: BatchMiner, shared: SharedDatabase | None) -> TaskResult:
    present = PageBatch(tuple(page for page in batch.pages if page.text))
    gone = [page for page in batch.pages if not page.text]
    documents = present.documents()
    findings, bitexts = miner.mine_with_bitexts(documents)
    evidence = pack_evidence(documents, findings.mentions, bitexts)
    textless = PageBatch(tuple(page._replace(text=None) for page in (*present.pages, *gone)))
    result = TaskResult(ShardCounts(len(documents), findings.drops), evidence.pairs)
    return _write(shared, partial(Recorder.record_pages, batch=textless, evidence=evidence), result)


def pair_link_texts(partition: Partition, miner: BatchMiner, shared: SharedDatabase | None) -> TaskResult:
    write = partial(Recorder.record_anchors, mine=miner.pair_link_texts, partition=partition)
    return _write(shared, write, TaskResult())


def pool_share(partition: Partition, round: Round, shared: SharedDatabase | None) -> TaskResult:
    return _write(shared, partial(_pool, round, partition), TaskResult())


def _pool(round: Round, partition: Partition, recorder: Recorder) -> None:
    pool_partition(recorder.engine, round, partition, recorder.run_id)


def _write(shared: SharedDatabase | None, write: Write, result: TaskResult) -> TaskResult:
    if shared is None:
        result.undone = write
    elif failure := _writer_to(shared).attempt(write):
        result.undone, result.failure = write, failure
    return result


class _Writer:
    """One worker's way to the server. It holds a connection only while it writes, so a few serve many workers."""

    def __init__(self, shared: SharedDatabase) -> None:
        self.shared = shared
        self._engine: Engine | None = None
        self._failure, self._next_try = "", 0.0

    def attempt(self, write: Write) -> str:
        """Do the writing. Returns why it failed, or an empty text."""
        if (started := time.monotonic()) < self._next_try:
            return self._failure
        try:
            engine = self._engine = self._engine or self._open()
            try:
                write(Recorder(engine, self.shared.model, self.shared.run_id))
            finally:
                engine.dispose()
        except YinyiError as error:
            # Waiting for a server that is out of reach takes a tenth of the time at most.
            self._failure, self._next_try = str(error), started + 10 * (time.monotonic() - started)
            return self._failure
        return ""

    def _open(self) -> Engine:
        engine = open_database(self.shared.db)
        with engine.connect() as connection:
            started = connection.scalar(select(runs.c.started).where(runs.c.id == self.shared.run_id))
        if started != self.shared.started:  # On this machine, localhost is another server.
            engine.dispose()
            raise YinyiError("its address leads to another database there")
        return engine


_writer_to = lru_cache(4)(_Writer)
