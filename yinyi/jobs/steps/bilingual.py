"""The bilingual part of `mine`: compare new twins, then pair the names of each work that has changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Engine

from yinyi.db.engine.bulk import chunks
from yinyi.db.engine.transactions import writing
from yinyi.db.lexicon import bitexts
from yinyi.db.lexicon.bitexts import StoredBitext, as_document, bitext_id
from yinyi.db.lexicon.provenance import record_provenance
from yinyi.db.runs import Run
from yinyi.documents.archived_twins import is_archive
from yinyi.documents.editions import is_comparable_file, twin_files
from yinyi.jobs.execution.shards import BatchMiner
from yinyi.lexicons.build.evidence import Evidence, pack_evidence

TWINS = "twins"
NOT_TWINS = "would-be twins whose contents differ"
_TWINS_A_BATCH = 50

Share = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[tuple[Any, Any]]]
"""Has workers do some work on each item, and yields the items with their results."""


@dataclass(frozen=True)
class BilingualMining:
    """Each step stores its results with the mark that it is done, so a killed run loses little."""

    engine: Engine
    miner: BatchMiner
    run: Run
    share: Share

    def compare_files(self, given: Sequence[str]) -> None:
        """A file that was mined before may be the twin of one that is `given` now."""
        with self.engine.connect() as connection:
            shards = bitexts.file_shards(connection, self.miner.version)
            named = [pair for pair in twin_files(shards, given) if shards.keys() >= set(pair)]
            paths = {(shards[first], shards[second]): (first, second) for first, second in named}
            new = bitexts.uncompared(connection, paths)
        for batch in chunks([pair for pair in new if all(map(is_comparable_file, paths[pair]))], _TWINS_A_BATCH):
            found = []
            for pair in batch:
                bitext = self.miner.file_twins(*paths[pair])
                own, other = pair if bitext.id == paths[pair][0] else pair[::-1]
                place = record_provenance(bitext.id, bitext.id, None)
                found.append(StoredBitext(bitext_id(*pair), bitext.id, None, own, *place, None, bitext.text, (other,)))
            self._add(found)

    def compare_archives(self) -> None:
        """An empty bitext marks each archive whose own twins have been compared."""
        with self.engine.connect() as connection:
            shards = bitexts.file_shards(connection, self.miner.version)
            paths = {(shard, shard): path for path, shard in shards.items() if is_archive(path)}
            new = bitexts.uncompared(connection, paths)
        for pair in new:
            path, shard = paths[pair], pair[0]
            mark = StoredBitext(bitext_id(*pair), path, None, shard, "", None, None, "")
            found = []
            for number, each in enumerate(self.miner.archive_twins(path)):
                place = (*record_provenance(path, each.id, each.url), each.date.isoformat() if each.date else None)
                found.append(StoredBitext(bitext_id(*pair, number), each.id, each.url, shard, *place, each.text))
            self._add(found, mark)

    def compare_pages(self) -> None:
        with self.engine.connect() as connection:
            pairs = bitexts.new_twin_pages(connection, self.miner.version)
        batches = (self._stored(batch) for batch in chunks(pairs, _TWINS_A_BATCH))
        for _, found in self.share(partial(_compare, miner=self.miner), batches):
            self._add(found)

    def pair_names(self) -> None:
        with self.engine.connect() as connection:
            works = list(bitexts.unpaired_works(connection, self.miner.version))
        stored = (self._stored([ids])[0] for ids in works)
        for work, evidence in self.share(partial(_pair_names, miner=self.miner), stored):
            found = {work[document.position].id: document.mentions for document in evidence.documents}
            with writing(self.engine, durable=False) as connection:
                bitexts.replace_names(connection, (each.id for each in work), found, self.miner.version)
            self.run.mined.update(pairs=evidence.pairs)

    def _stored(self, groups: Sequence[Sequence[int]]) -> list[list[StoredBitext]]:
        with self.engine.connect() as connection:
            stored = bitexts.stored_documents(connection, {id for group in groups for id in group})
        return [[stored[id] for id in group] for group in groups if stored.keys() >= set(group)] or [[]]

    def _add(self, found: Sequence[StoredBitext], *marks: StoredBitext) -> None:
        with writing(self.engine, durable=False) as connection:
            bitexts.add_bitexts(connection, [*found, *marks], self.run.id)
        for each in found:
            (self.run.mined if each.text else self.run.drops)[TWINS if each.text else NOT_TWINS] += 1


def _compare(pairs: list[list[StoredBitext]], miner: BatchMiner) -> list[StoredBitext]:
    found = []
    for first, second in filter(None, pairs):
        bitext, ids = miner.page_twins(as_document(first), as_document(second)), (first.id, second.id)
        native = first if bitext.id == first.name else second
        found.append(native._replace(id=bitext_id(*ids), text=bitext.text, sources=ids))
    return found


def _pair_names(work: list[StoredBitext], miner: BatchMiner) -> Evidence:
    documents = list(map(as_document, work))
    return pack_evidence(documents, miner.pair_names(documents))
