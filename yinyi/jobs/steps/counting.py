"""`count`: the uses of the lexicon's spellings, in all the text that can still be read.

A new spelling changes how others are found, so whatever can be read is counted again when the spellings change. Sources
are taken in the order of their names, and a document belongs to the first that has it. The counts therefore depend on
the text and the lexicon alone, and not on the order of runs.
"""

import logging
import math
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from sqlalchemy import Engine

from yinyi.db.engine.locks import Locks
from yinyi.db.engine.transactions import patiently, writing
from yinyi.db.lexicon.files import STREAM, known_files, place_of
from yinyi.db.lexicon.shards import partly_forgotten
from yinyi.db.lexicon.uses import (
    PAGES,
    CountedSource,
    UseRow,
    counted_documents,
    counted_sources,
    drop_sources,
    pages_hash,
    save_sources,
    stored_pages,
)
from yinyi.db.runs import Run
from yinyi.documents.document import SkippedError
from yinyi.documents.skips import Skips
from yinyi.documents.streams.cutting import cut
from yinyi.documents.streams.files import File, content_hash, hash_of, list_files, total_size
from yinyi.documents.streams.opening import is_url
from yinyi.documents.streams.pieces import Piece
from yinyi.established.vocabulary import Vocabulary
from yinyi.jobs.config.job import Job
from yinyi.jobs.execution.executors import Parcel, Workers
from yinyi.jobs.execution.progress import Advance, progress_bar
from yinyi.jobs.execution.shards import grouped
from yinyi.jobs.steps.own_files import earlier_exports, own_files
from yinyi.jobs.steps.use_shards import FileShard, PageShard, ShardUses, UrlTest, UseTally, find_uses, finder_of
from yinyi.lexicons.build.moves import locate_files, save_whereabouts
from yinyi.lexicons.uses.counted_spellings import Spellings, Unglossed, unglossed_spellings
from yinyi.lexicons.uses.sharing import share_uses

NOT_READ_AGAIN = "sources that could not be read again"
_ROWS_A_TRANSACTION = 100_000
_MOST_OVERTAKINGS = 100
log = logging.getLogger(__name__)


def count_job(
    job: Job, engine: Engine, run: Run, locks: Locks, *, deadline: float = math.inf, forgotten: UrlTest | None = None
) -> None:
    """Count in the job's files, in the stored pages, and in every local file that was mined or counted before.

    The records whose URLs have just been `forgotten` lose their uses.
    """
    # Two runs that counted at once would each take the same documents for their own sources.
    while not locks.acquire("count"):
        time.sleep(0.2)
    try:
        count = partial(_count, job, engine, run, deadline, forgotten)
        unglossed = patiently(engine, count) if run.command == "run" else count()  # A pipe cannot be read again.
        overtakings = patiently(engine, partial(share_uses, engine, unglossed))
    finally:
        locks.release("count")
    greatest = sorted(overtakings, key=lambda each: -each.uses)[:_MOST_OVERTAKINGS]
    run.overtakings = [each._asdict() for each in greatest]


def _count(job: Job, engine: Engine, run: Run, deadline: float, forgotten: UrlTest | None) -> list[Unglossed]:
    with engine.connect() as connection:
        unglossed = unglossed_spellings(connection)
        spellings = Spellings.of(connection, unglossed)
    with closing(Workers(job, lambda: finder_of(parcel))) as workers:
        parcel: Parcel = workers.parcel(spellings.packed())
        if forgotten:
            _Counting(job, engine, run, spellings, parcel, workers, forgotten).lessen()
        _Counting(job, engine, run, spellings, parcel, workers).take(deadline)
    return unglossed


@dataclass
class _Counting:
    job: Job
    engine: Engine
    run: Run
    spellings: Spellings
    parcel: Parcel
    """The same, as workers get them."""
    workers: Workers
    forgotten: UrlTest | None = None
    skips: Skips = field(default_factory=Skips)
    seen: set[int] = field(default_factory=set)
    """The keys of the documents that have been counted."""

    def take(self, deadline: float) -> None:
        with self.engine.connect() as connection:
            counted, pages = counted_sources(connection), pages_hash(connection)
        files, unread = self._files(counted)
        contents, piped = self._contents(files)
        contents |= {PAGES: pages} if pages else {}
        # What is gone keeps its counts, unless it has only moved. Each day's standard input is a source of its own.
        read, hashes = {PAGES, *contents} - {STREAM}, set(contents.values())
        kept = [each for each in counted if each.source not in read and each.content not in hashes]
        self._report_unread((unread - contents.keys()) | {each.source for each in kept})
        sources = list(self._with_states(contents, kept))
        unchanged = set(sources) & set(counted)
        stale = [each for each in sources if each not in unchanged]
        self.run.counted["unchanged sources"] = len(unchanged)
        with self.engine.connect() as connection:
            for keys in counted_documents(connection, [*kept, *unchanged]) if stale else ():
                self.seen.update(np.frombuffer(keys, np.uint64).tolist())

        outdated = {each.source: each for each in set(counted) - {*kept, *unchanged}}
        self._save([], [outdated.pop(source) for source in outdated.keys() - {each.source for each in stale}])
        waiting, rows = [], 0
        for number, (source, shards) in enumerate(self._found(stale, files, piped), 1):
            waiting.append((source, *self._tallied(shards)))
            rows += 1 + len(waiting[-1][2])
            is_late = time.monotonic() > deadline and number < len(stale)
            if is_late or rows > _ROWS_A_TRANSACTION or number == len(stale):
                self._save(waiting, [outdated[each.source] for each, _, _ in waiting if each.source in outdated])
                waiting, rows = [], 0
            if is_late:
                self.run.note = self.run.note or "The time budget is spent, so some uses are not counted yet."
                break
        self.run.counted.update(self.skips.counts)
        self.skips.report(self.run.counted["documents"] + len(unchanged) + (self.run.command != "count"))

    def lessen(self) -> None:
        """Count each partly forgotten file again, in those of its counted documents that are not forgotten now."""
        with self.engine.connect() as connection:
            places = partly_forgotten(connection)
            sources = [each for each in counted_sources(connection) if each.source in places]
        for source in sources:
            path = Path(source.source)
            if path.is_file() and content_hash(file := File(source.source, path.stat().st_size)) == source.content:
                with self.engine.connect() as connection:
                    keys = set(np.frombuffer(b"".join(counted_documents(connection, [source])), np.uint64).tolist())
                shards = map(itemgetter(1), self._read(self._file_shards([(source.source, file)])))
                self._save([(source, *self._tallied(shards, keys))], [])

    @cached_property
    def _natives(self) -> list[str]:
        return self.spellings.natives.split("\n")

    def _files(self, counted: list[CountedSource]) -> tuple[dict[str, File], set[str]]:
        """The files to read, by place, and the places of all that was ever mined or counted."""
        given = {place_of(file.source): file for file in list_files(self.job.files)} if self.job.files else {}
        save_whereabouts(self.engine, locate_files(self.engine, given))
        ours = own_files(self.job, self.engine, given) | earlier_exports(self.job, given)
        with self.engine.connect() as connection:
            known = {each.path for each in known_files(connection)} | {each.source for each in counted} - {PAGES}
            unforgotten = known - partly_forgotten(connection)  # To read those would bring back what was forgotten.
        present = (place for place in unforgotten if place != STREAM and not is_url(place) and os.path.isfile(place))  # noqa: PTH113
        files = {place: File(place, os.path.getsize(place)) for place in present} | given  # noqa: PTH202
        return {place: files[place] for place in sorted(files.keys() - ours)}, known - ours

    def _contents(self, files: dict[str, File]) -> tuple[dict[str, str], dict[str, list[ShardUses]]]:
        """Each file's hash. A stream has none until it ends, so it is read here, and what it had is returned too."""
        contents, piped = {}, {}
        for place, file in files.items():
            try:
                digest = content_hash(file)
            except SkippedError as error:
                self.skips.add(error)
                continue
            if digest is None:
                piped[place] = [found for _, found in self._read(self._file_shards([(place, file)]))]
                digest = hash_of(found.keys.tobytes() for found in piped[place])
            contents[place] = digest
        return contents, piped

    def _with_states(self, contents: dict[str, str], kept: list[CountedSource]) -> Iterator[CountedSource]:
        """A source's counts depend on the spellings, and on which documents the sources before it have taken."""
        state = hash_of([self.spellings.packed(), Vocabulary.shipped().costs.tobytes(), repr(kept).encode()])
        for source in sorted(contents, key=lambda source: (source == PAGES, source)):
            yield CountedSource(source, contents[source], state)
            state = hash_of([state.encode(), contents[source].encode()])

    def _found(
        self, sources: list[CountedSource], files: dict[str, File], piped: dict[str, list[ShardUses]]
    ) -> Iterator[tuple[CountedSource, Iterable[ShardUses]]]:
        """Each source in turn, with what its shards hold. Workers read ahead across sources."""
        unread = [
            (each.source, files[each.source]) for each in sources if each.source != PAGES and each.source not in piped
        ]
        pages = map(PageShard, stored_pages(self.engine)) if sources and sources[-1].source == PAGES else ()
        with progress_bar(total_size([file for _, file in unread]), "B", title="Counting") as advance:
            results = groupby(self._read(chain(self._file_shards(unread), pages), advance), key=itemgetter(0))
            place, found = next(results, (None, iter(())))
            for source in sources:
                if source.source != place:
                    yield source, piped.get(source.source, ())
                    continue
                yield source, map(itemgetter(1), found)
                place, found = next(results, (None, iter(())))

    def _read(
        self, shards: Iterable[FileShard | PageShard], advance: Advance | None = None
    ) -> Iterator[tuple[str, ShardUses]]:
        for shard, (found, skips) in self.workers.run(partial(find_uses, spellings=self.parcel), shards):
            self.skips.merge(skips)
            if advance and isinstance(shard, FileShard):
                advance(shard.size, 0)
            yield from found

    def _file_shards(self, files: Iterable[tuple[str, File]]) -> Iterator[FileShard]:
        places: deque[str] = deque()

        def pieces() -> Iterator[Piece]:
            for place, file in files:
                for piece in cut(file, send_local=bool(self.job.scheduler)):
                    places.append(place)
                    yield piece

        for shard in grouped(pieces()):
            yield FileShard(shard.pieces, tuple(places.popleft() for _ in shard.pieces), self.forgotten)

    def _tallied(self, shards: Iterable[ShardUses], only: set[int] | None = None) -> tuple[bytes, list[UseRow]]:
        """The keys of a source's own documents that have a use, and their counts."""
        own, tally = [], UseTally()
        for found in shards:
            is_new = np.zeros(len(found.keys), np.bool_)
            used = np.unique(found.uses.documents)
            for document, key in zip(used.tolist(), found.keys[used].tolist(), strict=True):
                is_new[document] = key not in self.seen and (only is None or key in only)
                self.seen.add(key)
            own.append(found.keys[is_new].tobytes())
            tally.add(found, is_new)
            self.run.counted["documents"] += len(found.keys)
        rows = tally.rows(self._natives) if any(own) else []
        self.run.counted["uses"] += sum(row[-1] for row in rows)
        return b"".join(own), rows

    def _save(
        self, counted: Sequence[tuple[CountedSource, bytes, list[UseRow]]], outdated: list[CountedSource]
    ) -> None:
        def write() -> None:
            with writing(self.engine, durable=False) as connection:
                drop_sources(connection, outdated)
                save_sources(connection, counted)

        if counted or outdated:
            patiently(self.engine, write)

    def _report_unread(self, places: set[str]) -> None:
        if places:
            first = "standard input" if min(places) == STREAM else min(places)
            self.run.counted[NOT_READ_AGAIN], self.run.examples[NOT_READ_AGAIN] = len(places), first
            others = f" and {len(places) - 1:,} more" if len(places) > 1 else ""
            advice = "Earlier counts stay. To count new entries there, give it to `yinyi count`."
            log.warning("Not read again: %s%s. %s", first, others, advice)
