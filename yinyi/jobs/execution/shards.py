"""Shards, and mining one. This is what runs in a worker, so it knows nothing of the database."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from yinyi.documents.document import Document, SkippedError
from yinyi.documents.skips import Skips
from yinyi.documents.streams.pieces import Piece, piece_documents
from yinyi.jobs.execution.method import Method
from yinyi.mining.mention import Mention

SHARD_BYTES = 3 << 20
_MOST_PIECES = 1000
_BATCH_CHARACTERS = 500_000

Batch = Iterator[tuple[int, Document, list[Mention]]]
"""Documents, each with the number of its piece and its mentions."""


@dataclass(frozen=True, slots=True)
class Shard:
    """A piece of a large file, or several small files."""

    pieces: tuple[Piece, ...]

    @property
    def size(self) -> int:
        return sum(piece.size for piece in self.pieces)

    def __str__(self) -> str:
        others = f" and the next {len(self.pieces) - 1} pieces" if self.pieces[1:] else ""
        return f"{self.pieces[0].name} ({self.pieces[0].span}){others}"


@dataclass(slots=True)
class Tally:
    """What mining met with."""

    documents: int = 0
    drops: Counter[str] = field(default_factory=Counter)
    skips: Skips = field(default_factory=Skips)
    damaged_pieces: set[int] = field(default_factory=set)
    """By their numbers in one shard."""

    def merge(self, other: "Tally") -> None:
        self.documents += other.documents
        self.drops.update(other.drops)
        self.skips.merge(other.skips)


def grouped(pieces: Iterable[Piece]) -> Iterator[Shard]:
    """Enough work in each shard to be worth sending to another process."""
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


def mine_shard(shard: Shard, method: Method, tally: Tally, *, details: bool) -> Iterator[Batch]:
    """Documents are mined in batches that run across pieces, since the miner is fastest on much text at once."""
    numbers: list[int] = []
    batch: list[Document] = []
    characters = 0

    def mined() -> Batch:
        findings = method.mine(batch)
        tally.documents += len(batch)
        tally.drops.update(findings.drops)
        return zip(numbers, batch, findings.mentions, strict=True)

    for number, piece in enumerate(shard.pieces):
        for found in piece_documents(piece, details):
            if isinstance(found, SkippedError):
                tally.skips.add(found)
                tally.damaged_pieces.add(number)
                continue
            numbers.append(number)
            batch.append(found)
            characters += len(found.text) + 50 * (1 + len(found.anchors))
            if characters >= _BATCH_CHARACTERS:
                yield mined()
                numbers, batch, characters = [], [], 0
    if batch:
        yield mined()
