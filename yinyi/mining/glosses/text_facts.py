"""What counting a corpus tells about the text around names, in one hash table."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
    """Sources agree on a pair, or on some spelling of a word. See `known_pairs`."""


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


def _address(fact: Fact, first: ArrayLike, second: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    key = (np.asarray(first, np.int64) * 0x1F3D5B79A7C1 + np.asarray(second) * 8 + int(fact)) * 0x5851F42D4C957F2D
    return key >> (64 - _SLOT_BITS) & ((1 << _SLOT_BITS) - 1), key >> 20 & 0x7FFFFF
