"""What a worker does for `count`, and how its findings are added up."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.db.identity import storable
from yinyi.db.lexicon.provenance import record_provenance
from yinyi.db.lexicon.uses import PAGES, CountedPage, Provenance, UseRow
from yinyi.documents.document import SkippedError
from yinyi.documents.skips import Skips
from yinyi.documents.streams.pieces import piece_documents
from yinyi.jobs.execution.executors import Parcel
from yinyi.jobs.execution.shards import Shard
from yinyi.lexicons.regions import text_region
from yinyi.lexicons.uses.counted_spellings import Spellings, undotted
from yinyi.lexicons.uses.use_finder import UseFinder, Uses, document_key

_BATCH_CHARACTERS = 500_000
_LEAST_TO_MERGE = 1_000_000

UrlTest = Callable[[str], bool]


@lru_cache(1)
def finder_of(spellings: Parcel) -> UseFinder:
    return UseFinder(Spellings.unpacked(spellings.read_bytes()))


class _Text(NamedTuple):
    source: str
    identity: str
    text: str
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class FileShard(Shard):
    places: tuple[str, ...]
    """The file of each piece."""
    is_forgotten: UrlTest | None = None

    def texts(self, skips: Skips) -> Iterator[_Text]:
        for place, piece in zip(self.places, self.pieces, strict=True):
            for found in piece_documents(piece, True):
                if isinstance(found, SkippedError):
                    skips.add(found)
                    continue
                if found.url and self.is_forgotten and self.is_forgotten(found.url):
                    continue
                site, region = record_provenance(place, found.id, found.url)
                month = found.date.isoformat()[:7] if found.date else ""
                # A record is known by its URL, or by its text and its own id, so that a copy of its file adds nothing.
                identity = found.url or (found.text if found.id.startswith(piece.name) else found.id + found.text)
                yield _Text(place, identity, found.text, (region or text_region(found.text) or "", site, month))


@dataclass(frozen=True, slots=True)
class PageShard:
    pages: list[CountedPage]

    def texts(self, skips: Skips) -> Iterator[_Text]:
        for page in self.pages:
            text = zlib.decompress(page.text).decode()
            yield _Text(
                PAGES, page.url, text, (page.region or text_region(text) or "", page.site, (page.date or "")[:7])
            )


class ShardUses(NamedTuple):
    """Some documents of one source."""

    keys: NDArray[np.uint64]
    provenances: list[Provenance]
    uses: Uses


def find_uses(shard: FileShard | PageShard, spellings: Parcel) -> tuple[list[tuple[str, ShardUses]], Skips]:
    skips, results = Skips(), []
    for batch in _batches(shard.texts(skips)):
        uses, start = finder_of(spellings).find([each.text for each in batch]), 0
        for source, group in groupby(batch, itemgetter(0)):
            texts = list(group)
            own = slice(*uses.documents.searchsorted([start, start + len(texts)]))
            keys = np.array([document_key(each.identity) for each in texts], np.uint64)
            theirs = Uses(uses.documents[own] - start, uses.spellings[own])
            results.append((source, ShardUses(keys, [each.provenance for each in texts], theirs)))
            start += len(texts)
    return results, skips


def _batches(texts: Iterator[_Text]) -> Iterator[list[_Text]]:
    batch, characters = [], 0
    for each in texts:
        batch.append(each)
        characters += len(each.text) + 50
        if characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    yield batch


class UseTally:
    """Documents by spelling and provenance. Each is one number: the spelling's above, and the provenance's below."""

    def __init__(self) -> None:
        self._provenances: dict[Provenance, int] = {}
        self._codes, self._counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self._waiting: list[NDArray[np.int64]] = []

    def add(self, found: ShardUses, is_new: NDArray[np.bool_]) -> None:
        known = self._provenances
        numbers = np.array([known.setdefault(each, len(known)) for each in found.provenances], np.int64)
        wanted = is_new[found.uses.documents]
        self._waiting.append(found.uses.spellings[wanted] << 32 | numbers[found.uses.documents[wanted]])
        if sum(map(len, self._waiting)) > max(len(self._codes), _LEAST_TO_MERGE):
            self._merge()

    def rows(self, natives: Sequence[str]) -> list[UseRow]:
        self._merge()
        provenances = [(region, storable(site), month) for region, site, month in self._provenances]
        spellings = (self._codes >> 32).tolist()
        written = {spelling: undotted(natives[spelling]) for spelling in set(spellings)}
        cells = zip(spellings, (self._codes & 0xFFFFFFFF).tolist(), self._counts.tolist(), strict=True)
        totals: Counter[tuple[str, str, str, str]] = Counter()
        for spelling, provenance, count in cells:
            region, site, month = provenances[provenance]
            totals[written[spelling], region, site, month] += count
        return [(*key, count) for key, count in totals.items()]

    def _merge(self) -> None:
        codes, counts = np.unique(np.concatenate([self._codes[:0], *self._waiting]), return_counts=True)
        self._codes, rows = np.unique(np.concatenate([self._codes, codes]), return_inverse=True)
        self._counts = np.bincount(rows, np.concatenate([self._counts, counts]), len(self._codes)).astype(np.int64)
        self._waiting = []
