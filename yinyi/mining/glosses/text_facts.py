"""What counting a corpus tells about names and the text around them, in one hash table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yinyi.alignment.ranges import expand, run_starts
from yinyi.alignment.symbols import offsets_of
from yinyi.confusion_matrices.character_kinds import read_text

_POWERS = np.cumprod(np.full(256, 0x2545F4914F6CDD1D, np.int64))
_SLOT_BITS = 21
_STEPS_PER_NAT = 8


class Fact(IntEnum):
    """Each is a log-ratio, and 0 where nothing is known. Characters are folded code points."""

    COHESION = 1
    """Two characters occur together more often than by chance, as the halves of a word do."""
    BEFORE = 2
    """A character, or two, stand just before a name: 演, 导演."""
    AFTER = 3
    """A character, or two, stand just after one: 州, 大学."""
    TRANSLATED = 4
    """A Latin word is seldom rendered by sound: University, Blue."""
    LOWER_CASE = 5
    """A Latin word is common in lower case."""
    SURNAME = 6
    """A character is a Chinese surname."""
    KNOWN = 7
    """Sources agree on a pair, or on some spelling of a word. See `usage`."""


Facts = tuple[Fact, ArrayLike, ArrayLike, ArrayLike]
"""A kind of fact, the two halves of its keys, and their values."""


@dataclass(frozen=True)
class TextFacts:
    slots: NDArray[np.int32]
    """Three bytes that identify the key, and one that holds the value."""

    @classmethod
    def none(cls) -> Self:
        return cls(np.zeros(1 << _SLOT_BITS, np.int32))

    def adding(self, facts: Iterable[Facts]) -> Self:
        """Of two keys that share a slot, the later wins."""
        slots = self.slots.copy()
        for fact, first, second, values in facts:
            slot, mark = _address(fact, first, second)
            steps = np.round(np.asarray(values) * _STEPS_PER_NAT).clip(-127, 127).astype(np.int32)
            slots[slot] = mark << 8 | steps & 0xFF
        return type(self)(slots)

    def get(self, fact: Fact, first: ArrayLike, second: ArrayLike = 0) -> NDArray[np.float32]:
        slot, mark = _address(fact, first, second)
        found = self.slots[slot]
        return np.asarray(found.astype(np.int8) * (found >> 8 == mark) / np.float32(_STEPS_PER_NAT), np.float32)


def span_keys(symbols: NDArray[np.int32], starts: NDArray[np.integer], ends: NDArray[np.integer]) -> NDArray[np.int64]:
    """A hash of each span, none of them empty. Spaces and apostrophes, whose symbol is 0, do not count."""
    owners, positions = expand(starts, ends)
    flat, firsts = symbols[positions], np.flatnonzero(run_starts(owners))
    before = (flat > 0).cumsum() - (flat > 0)
    return np.add.reduceat(flat * _POWERS[before - before[firsts][owners] & 0xFF], firsts)


def usage(
    facts: TextFacts, characters: NDArray[np.void], latins: Sequence[str], natives: Sequence[str]
) -> NDArray[np.float32]:
    """log(1 + the number of sources) of each pair. Usage vouches for what sound leaves in doubt: Sydney is 雪梨."""
    return facts.get(Fact.KNOWN, _name_keys(latins, characters), _name_keys(natives, characters))


def known_facts(
    sources: Mapping[tuple[str, str], int], characters: NDArray[np.void], before: TextFacts
) -> Iterator[Facts]:
    """Add so many sources of each (word, characters) to those of `before`. A pair with 0 is forgotten."""
    pairs = sorted(sources, key=lambda pair: (sources[pair], pair))
    latins, natives = (_name_keys([pair[side] for pair in pairs], characters) for side in (0, 1))
    added = np.array([sources[pair] for pair in pairs])
    counts = np.where(added, added + np.expm1(before.get(Fact.KNOWN, latins, natives)), 0)
    yield Fact.KNOWN, latins[counts > 1], 0, np.log1p(counts[counts > 1])
    yield Fact.KNOWN, latins, natives, np.log1p(counts)


def _name_keys(names: Sequence[str], characters: NDArray[np.void]) -> NDArray[np.int64]:
    offsets = offsets_of(len(name) + 1 for name in names)
    return span_keys(read_text(" ".join(names) + " ", characters).symbols, offsets[:-1], offsets[1:])


def _address(fact: Fact, first: ArrayLike, second: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    key = (np.asarray(first, np.int64) * 0x1F3D5B79A7C1 + np.asarray(second) * 8 + int(fact)) * 0x5851F42D4C957F2D
    return key >> (64 - _SLOT_BITS) & ((1 << _SLOT_BITS) - 1), key >> 20 & 0x7FFFFF
