"""`extract`: the pairs in files, with no database."""

import logging
import sqlite3
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby, islice
from operator import attrgetter, itemgetter

from yinyi.documents.archived_twins import is_archive
from yinyi.documents.document import Anchor, Document
from yinyi.documents.editions import is_comparable_file, twin_files
from yinyi.documents.streams.cutting import cut
from yinyi.documents.streams.files import list_files, total_size
from yinyi.jobs.config.job import Job
from yinyi.jobs.execution.executors import run_shards
from yinyi.jobs.execution.progress import progress_bar
from yinyi.jobs.execution.shards import BatchMiner, Shard, ShardCounts, grouped, mine_shard
from yinyi.mining.mention import ACCEPTED, UNMATCHED, Mention, as_written
from yinyi.mining.miner import load_miner

FIELDS = ("doc", "latin", "native", "score", "origin", "context")
ALL_NAMES_FIELDS = (*FIELDS[:-1], "kind", "type", "context")
Row = tuple[str | float, ...]

_HELD_CHARACTERS = 4_000_000
"""Of bitexts, which wait so that the episodes of a season are paired together."""
log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Extracted:
    rows: list[Row] = field(default_factory=list)
    anchors: set[Anchor] = field(default_factory=set)
    bitexts: list[Document] = field(default_factory=list)
    counts: ShardCounts = field(default_factory=ShardCounts)

    def add(self, mentions: Iterable[Mention], threshold: float, all_names: bool) -> None:
        row = attrgetter(*(ALL_NAMES_FIELDS if all_names else FIELDS))
        for mention in mentions:
            if mention.origin == UNMATCHED and not mention.whole_name:
                self.counts.drops["names beside a Latin term that they do not sound like"] += 1
            elif mention.score < threshold:
                self.counts.drops[f"pairs that score below --threshold {threshold:g}"] += 1
            else:
                self.rows.append(row(mention))


def extract_rows(
    job: Job, threshold: float = ACCEPTED, *, anchors: bool = False, all_names: bool = False
) -> Generator[Row, None, None]:
    """A row of `FIELDS` for each pair in the job's files, in their order, then those in bitexts and link texts.

    The link texts of WAT files are always paired; `anchors` adds those of HTML pages. With `all_names` the rows have
    `ALL_NAMES_FIELDS`, and are of whole names.
    """
    files = list(list_files(job.files))
    miner, counts, pairs = BatchMiner.of(job, all_names=all_names), ShardCounts(), 0
    bitexts: list[Document] = []
    shards = grouped(piece for file in files for piece in cut(file, send_local=bool(job.scheduler)))
    work = partial(_extract, miner=miner, threshold=threshold, anchors=anchors)
    # A nameless SQLite database spills to a temporary file, so any number of link texts fit.
    with closing(sqlite3.connect("")) as links:
        links.execute("CREATE TABLE anchors (url, text, PRIMARY KEY (url, text)) WITHOUT ROWID")
        # Rows on a terminal would tear the bar, and show progress well enough.
        bar = progress_bar(total_size(files), "B", shown=not sys.stdout.isatty())
        with bar as advance, closing(run_shards(work, shards, job, miner.warm_up)) as results:
            for shard, extracted in results:
                if sum(len(each.text) for each in bitexts) > _HELD_CHARACTERS:
                    _add_names(extracted, bitexts, miner, threshold)
                bitexts += extracted.bitexts
                yield from extracted.rows
                links.executemany("INSERT OR IGNORE INTO anchors VALUES (?, ?)", extracted.anchors)
                counts.merge(extracted.counts)
                pairs += len(extracted.rows)
                advance(shard.size, len(extracted.rows))
        twins = twin_files((file.source for file in files), job.files)
        bitexts += [miner.file_twins(*pair) for pair in twins if all(map(is_comparable_file, pair))]
        bitexts += [each for file in files if is_archive(file.source) for each in miner.archive_twins(file.source)]
        for extracted in chain(
            [_add_names(_Extracted(), bitexts, miner, threshold)], _anchor_pairs(links, miner, threshold)
        ):
            yield from extracted.rows
            counts.merge(extracted.counts)
            pairs += len(extracted.rows)
    counts.skips.report(counts.documents)
    if not pairs:
        log.warning("No pairs found: %s.", _why_empty(len(files), counts))


def _extract(shard: Shard, miner: BatchMiner, threshold: float, anchors: bool) -> _Extracted:
    extracted = _Extracted()
    for batch in mine_shard(shard, miner, extracted.counts, details=anchors):
        for _, document, mentions, bitext in batch:
            wanted = [mention for mention in mentions if mention.whole_name == miner.all_names]
            extracted.add(as_written(wanted, document.trace), threshold, miner.all_names)
            extracted.anchors.update(document.anchors)
            extracted.bitexts += [bitext] if bitext else []
    return extracted


def _add_names(extracted: _Extracted, bitexts: list[Document], miner: BatchMiner, threshold: float) -> _Extracted:
    """Pair the names of the bitexts, and let go of them."""
    for mentions in miner.pair_names(bitexts) if any(each.text for each in bitexts) else ():
        extracted.add((each for each in mentions if each.whole_name == miner.all_names), threshold, miner.all_names)
    bitexts.clear()
    return extracted


def _anchor_pairs(links: sqlite3.Connection, miner: BatchMiner, threshold: float) -> Iterator[_Extracted]:
    rows = links.execute("SELECT url, text FROM anchors ORDER BY url, text")
    targets = ((url, [text for _, text in texts]) for url, texts in groupby(rows, itemgetter(0)))
    while texts_by_url := dict(islice(targets, 10_000)):
        from yinyi.mining.anchors import anchor_mentions

        extracted = _Extracted()
        extracted.add(anchor_mentions(load_miner(miner.model), texts_by_url), threshold, miner.all_names)
        yield extracted


def _why_empty(files: int, counts: ShardCounts) -> str:
    if not counts.documents:
        return "the input holds no text" if files else "there are no files in the folder"
    dropped = "; ".join(f"{reason}: {count:,}" for reason, count in counts.drops.most_common(5) if count)
    read = f"read {counts.documents:,} document{'s' * (counts.documents != 1)}"
    return f"{read} ({dropped})" if dropped else f"{read}, with no Latin name beside one that sounds like it"
