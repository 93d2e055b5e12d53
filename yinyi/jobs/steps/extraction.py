"""`extract`: the pairs in files, with no database."""

import logging
import sqlite3
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import attrgetter, itemgetter

from yinyi.documents.archived_twins import is_archive
from yinyi.documents.document import Anchor, Document
from yinyi.documents.editions import is_comparable_file, twin_files
from yinyi.documents.streams.cutting import cut
from yinyi.documents.streams.files import File, list_files, total_size
from yinyi.jobs.config.job import Job
from yinyi.jobs.execution.executors import Workers
from yinyi.jobs.execution.progress import progress_bar
from yinyi.jobs.execution.shards import BatchMiner, Shard, ShardCounts, grouped, mine_shard
from yinyi.mining.mention import ACCEPTED, UNMATCHED, Mention, as_written
from yinyi.text.english import quantity

FIELDS = ("doc", "latin", "native", "score", "origin", "context")
ALL_NAMES_FIELDS = (*FIELDS[:-1], "kind", "type", "context")
Row = tuple[str | float, ...]

_HELD_CHARACTERS = 4_000_000
"""How much of the bitexts is held back, so that the episodes of a season are paired together."""
log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Extracted:
    rows: list[Row] = field(default_factory=list)
    anchors: set[Anchor] = field(default_factory=set)
    bitexts: list[Document] = field(default_factory=list)
    counts: ShardCounts = field(default_factory=ShardCounts)


@dataclass(frozen=True, slots=True)
class _Extractor:
    """Turns shards, bitexts and link texts into rows, in any process."""

    miner: BatchMiner
    threshold: float
    anchors: bool

    def of_shard(self, shard: Shard) -> _Extracted:
        extracted = _Extracted()
        for batch in mine_shard(shard, self.miner, extracted.counts, details=self.anchors):
            for _, document, mentions, bitext in batch:
                self._add(extracted, as_written(self._of_wanted_kind(mentions), document.trace))
                extracted.anchors.update(document.anchors)
                if bitext:
                    extracted.bitexts.append(bitext)
        return extracted

    def of_bitexts(self, bitexts: list[Document]) -> _Extracted:
        extracted = _Extracted()
        if any(each.text for each in bitexts):
            for mentions in self.miner.pair_names(bitexts):
                self._add(extracted, self._of_wanted_kind(mentions))
        return extracted

    def of_links(self, links: sqlite3.Connection) -> Iterator[_Extracted]:
        rows = links.execute("SELECT url, text FROM anchors ORDER BY url, text")
        targets = ((url, [text for _, text in texts]) for url, texts in groupby(rows, itemgetter(0)))
        while texts_by_url := dict(islice(targets, 10_000)):
            extracted = _Extracted()
            self._add(extracted, self.miner.pair_link_texts(texts_by_url))
            yield extracted

    def _of_wanted_kind(self, mentions: Iterable[Mention]) -> list[Mention]:
        return [mention for mention in mentions if mention.whole_name == self.miner.all_names]

    def _add(self, extracted: _Extracted, mentions: Iterable[Mention]) -> None:
        row = attrgetter(*(ALL_NAMES_FIELDS if self.miner.all_names else FIELDS))
        for mention in mentions:
            if mention.origin == UNMATCHED and not mention.whole_name:
                extracted.counts.drops["names beside a Latin term that they do not sound like"] += 1
            elif mention.score < self.threshold:
                extracted.counts.drops[f"pairs that score below --threshold {self.threshold:g}"] += 1
            else:
                extracted.rows.append(row(mention))


def extract_rows(
    job: Job, threshold: float = ACCEPTED, *, anchors: bool = False, all_names: bool = False
) -> Generator[Row, None, None]:
    """A row of `FIELDS` for each pair in the job's files, in their order, then those in bitexts and link texts.

    The link texts of WAT files are always paired; `anchors` adds those of HTML pages. With `all_names` the rows have
    `ALL_NAMES_FIELDS`, and are of whole names.
    """
    files, counts, pairs = list(list_files(job.files)), ShardCounts(), 0
    extractor = _Extractor(BatchMiner.of(job, all_names=all_names), threshold, anchors)
    with closing(_extractions(job, files, extractor)) as extractions:
        for extracted in extractions:
            yield from extracted.rows
            counts.merge(extracted.counts)
            pairs += len(extracted.rows)
    counts.skips.report(counts.documents)
    if not pairs:
        log.warning("No pairs found: %s.", _why_empty(len(files), counts))


def _extractions(job: Job, files: list[File], extractor: _Extractor) -> Generator[_Extracted, None, None]:
    miner, bitexts = extractor.miner, list[Document]()
    shards = grouped(piece for file in files for piece in cut(file, send_local=bool(job.scheduler)))
    # A nameless SQLite database spills to a temporary file, so any number of link texts fit.
    with closing(sqlite3.connect("")) as links:
        links.execute("CREATE TABLE anchors (url, text, PRIMARY KEY (url, text)) WITHOUT ROWID")
        # Rows on a terminal would tear the bar, and show progress well enough.
        bar = progress_bar(total_size(files), "B", shown=not sys.stdout.isatty())
        with bar as advance, closing(Workers(job, miner.warm_up)) as workers:
            for shard, extracted in workers.run(extractor.of_shard, shards):
                yield extracted
                if sum(len(each.text) for each in bitexts) > _HELD_CHARACTERS:
                    yield extractor.of_bitexts(bitexts)
                    bitexts = []
                bitexts += extracted.bitexts
                links.executemany("INSERT OR IGNORE INTO anchors VALUES (?, ?)", extracted.anchors)
                advance(shard.size, len(extracted.rows))
        twins = twin_files((file.source for file in files), job.files)
        bitexts += [miner.file_twins(*pair) for pair in twins if all(map(is_comparable_file, pair))]
        bitexts += [each for file in files if is_archive(file.source) for each in miner.archive_twins(file.source)]
        yield extractor.of_bitexts(bitexts)
        yield from extractor.of_links(links)


def _why_empty(files: int, counts: ShardCounts) -> str:
    if not counts.documents:
        return "the input holds no text" if files else "there are no files in the folder"
    dropped = "; ".join(f"{reason}: {count:,}" for reason, count in counts.drops.most_common(5) if count)
    read = f"read {quantity(counts.documents, 'document')}"
    return f"{read} ({dropped})" if dropped else f"{read}, with no Latin name beside one that sounds like it"
