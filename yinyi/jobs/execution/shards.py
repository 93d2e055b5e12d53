"""Shards, and mining one. This is what runs in a worker, so it knows nothing of the database."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from yinyi.documents.document import Document, SkippedError
from yinyi.documents.readers.warc import LATIN_PAGE
from yinyi.documents.skips import Skips
from yinyi.documents.streams.pieces import Piece, piece_documents
from yinyi.errors import YinyiError
from yinyi.jobs.config.job import Job
from yinyi.mining.bilingual.sides import archive_bitexts, glossed_part, inner_bitext, read_twins, twin_bitext
from yinyi.mining.mention import Findings, Mention
from yinyi.mining.miner import Miner, load_miner
from yinyi.mining.whole_names.finding import add_whole_names

SHARD_BYTES = 3 << 20
_MOST_PIECES = 1000
_BATCH_CHARACTERS = 500_000
_MOST_CHARACTERS = 1_200_000
"""The most that is mined at once. Text that is dense with names takes over 100 bytes a character."""
_FAULTS = (ArithmeticError, LookupError, ValueError, RecursionError, MemoryError)
log = logging.getLogger(__name__)

Batch = Iterator[tuple[int, Document, list[Mention], Document | None]]
"""Documents, each with the number of its piece, its mentions and any bitext."""


@dataclass(frozen=True, slots=True)
class Shard:
    """A piece of a large file, or several small files."""

    pieces: tuple[Piece, ...]

    @property
    def size(self) -> int:
        return sum(piece.size for piece in self.pieces)

    def __str__(self) -> str:
        others = f" and the next {len(self.pieces) - 1} pieces" if len(self.pieces) > 1 else ""
        return f"{self.pieces[0].name} ({self.pieces[0].span}){others}"


@dataclass(slots=True)
class ShardCounts:
    """The documents that shards held, and what was dropped or skipped."""

    documents: int = 0
    drops: Counter[str] = field(default_factory=Counter)
    skips: Skips = field(default_factory=Skips)
    damaged_pieces: set[int] = field(default_factory=set)
    """The numbers, within one shard, of the pieces in which something could not be read."""

    def merge(self, other: "ShardCounts") -> None:
        self.documents += other.documents
        self.drops.update(other.drops)
        self.skips.merge(other.skips)


@dataclass(frozen=True, slots=True)
class BatchMiner:
    """The model and the language that a job mines with, as a value that can be sent to a worker."""

    model: Path | None
    language: str | None
    all_names: bool
    """Whether to find whole names too, and not only what matches by sound."""
    miner_version: str

    @classmethod
    def of(cls, job: Job, *, all_names: bool = True) -> "BatchMiner":
        model = job.model and job.model.absolute()
        return cls(model, job.language, all_names, load_miner(model).version)

    @property
    def version(self) -> str:
        """The version of model and language together. Text is mined again when it changes."""
        return f"{self.miner_version}/{self.language}" if self.language else self.miner_version

    @property
    def miner(self) -> Miner:
        """The model, which each process loads once."""
        return load_miner(self.model)

    def warm_up(self) -> None:
        """Load the compiled code once, and not in each worker."""
        self._findings([Document("", "美國前總統巴拉克·歐巴馬（Barack Obama）")])

    def mine(self, documents: Sequence[Document]) -> Findings:
        if (version := self.miner.version) != self.miner_version:
            raise YinyiError(f"a worker has model {version} and not {self.miner_version}: install the same yinyi")
        if sum(len(document.text) for document in documents) > _MOST_CHARACTERS:
            return self._in_halves(documents)
        try:
            return self._findings(documents)
        except YinyiError:
            raise
        except _FAULTS as error:
            self.warm_up()  # A miner that fails on any text must stop the run; one odd page must not.
            if len(documents) == 1:
                log.warning("Skipped %s: the miner failed on it (%r). Please report this.", documents[0].id, error)
                return Findings([[]], Counter({"documents on which the miner failed": 1}))
        return self._in_halves(documents)

    def mine_with_bitexts(self, documents: Sequence[Document]) -> tuple[Findings, list[Document | None]]:
        """The glosses of each document, and its sentence pairs if it is in two languages."""
        miner = self.miner
        bitexts = [inner_bitext(document, miner, self.language) for document in documents]
        glossed = [glossed_part(each) if bitext else each for each, bitext in zip(documents, bitexts, strict=True)]
        return self.mine(glossed), bitexts

    def file_twins(self, first: str, second: str) -> Document:
        return read_twins(first, second, self.miner, self.language)

    def archive_twins(self, path: str) -> list[Document]:
        return archive_bitexts(path, self.miner, self.language)

    def page_twins(self, first: Document, second: Document) -> Document:
        return twin_bitext(first, second, self.miner, self.language)

    def pair_names(self, bitexts: Sequence[Document]) -> list[list[Mention]]:
        from yinyi.mining.bilingual.naming import bitext_mentions  # Most jobs have no bilingual text.

        try:
            return bitext_mentions(bitexts, self.miner, self.language)
        except _FAULTS as error:  # A stored bitext would otherwise stop every later run too.
            if middle := len(bitexts) // 2:
                return self.pair_names(bitexts[:middle]) + self.pair_names(bitexts[middle:])
            log.warning("Skipped %s: pairing its names failed (%r). Please report this.", bitexts[0].id, error)
            return [[]]

    def pair_link_texts(self, texts_by_url: Mapping[str, Collection[str]]) -> Iterable[Mention]:
        from yinyi.mining.anchors import anchor_mentions

        return anchor_mentions(self.miner, texts_by_url)

    def _findings(self, documents: Sequence[Document]) -> Findings:
        findings = self.miner.mine(documents, self.language)
        if self.all_names:
            add_whole_names(findings, documents, self.language)
        return findings

    def _in_halves(self, documents: Sequence[Document]) -> Findings:
        if middle := len(documents) // 2:
            first, second = self.mine(documents[:middle]), self.mine(documents[middle:])
            return Findings(first.mentions + second.mentions, first.drops + second.drops)
        [document] = documents
        cut = _middle_break(document.text)
        halves = self._in_halves([replace(document, text=text) for text in (document.text[:cut], document.text[cut:])])
        return Findings([halves.mentions[0] + halves.mentions[1]], halves.drops)


def _middle_break(text: str) -> int:
    """The end of a line near the middle, or else of a sentence or a word."""
    middle = len(text) // 2
    ends = (text.rfind(mark, middle // 2, middle) + 1 for mark in ("\n", "。", ". ", " "))
    return next(filter(None, ends), middle)


def grouped(pieces: Iterable[Piece]) -> Iterator[Shard]:
    """The pieces as shards, each large enough to be worth sending to another process."""
    group: list[Piece] = []
    size = 0
    for piece in pieces:
        if size >= SHARD_BYTES or len(group) == _MOST_PIECES:
            yield Shard(tuple(group))
            group, size = [], 0
        group.append(piece)
        size += piece.weight
    if group:
        yield Shard(tuple(group))


def mine_shard(shard: Shard, miner: BatchMiner, counts: ShardCounts, *, details: bool) -> Iterator[Batch]:
    """A shard's documents, mined in batches that run across pieces: the miner is fastest on much text at once."""
    numbers: list[int] = []
    batch: list[Document] = []
    characters = 0

    def mined() -> Batch:
        findings, bitexts = miner.mine_with_bitexts(batch)
        counts.documents += len(batch)
        counts.drops.update(findings.drops)
        return zip(numbers, batch, findings.mentions, bitexts, strict=True)

    for number, piece in enumerate(shard.pieces):
        for found in piece_documents(piece, details):
            if found is LATIN_PAGE:
                counts.documents += 1
                counts.drops["pages of an archive that are all in Latin script"] += 1
                continue
            if isinstance(found, SkippedError):
                counts.skips.add(found)
                counts.damaged_pieces.add(number)
                continue
            numbers.append(number)
            batch.append(found)
            characters += len(found.text) + 50 * (1 + len(found.anchors))
            if characters >= _BATCH_CHARACTERS:
                yield mined()
                numbers, batch, characters = [], [], 0
    if batch:
        yield mined()
