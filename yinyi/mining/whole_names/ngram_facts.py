"""What counting tells about short runs of characters and about whole pairs, in tables that are keyed by hash."""

import zlib
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays
from yinyi.mining.whole_names.row_kernel import add_rows

Keys = NDArray[np.uint32]
STEPS_PER_NAT = 8
LONGEST_NGRAM = 3

_BASE = np.uint32(0x01000193)
_SPREAD = np.uint32(0x9E3779B1)
_POWERS = _BASE ** np.arange(256, dtype=np.uint32)


class Fact(IntEnum):
    """Each is a log-ratio, and 0 where nothing is known."""

    BEFORE = 0
    """In glosses, it stands just before a name: 總統, 根據."""
    FIRST = 1
    """In glosses, a name starts with it: 國際."""
    INSIDE = 2
    """In glosses, it lies within the name and not before it."""
    OPENS_TITLE = 3
    CLOSES_TITLE = 4
    """Listed names end with it more often than ordinary text has it: 大學, 協會."""
    IN_TITLE = 5
    FOREIGN = 6
    """It spells foreign personal names."""
    SURNAME = 7
    COHESION = 8
    """Its characters occur together more often than by chance."""
    WORD = 9
    """The log of its frequency as a word of a dictionary."""
    GRAMMAR = 10
    """As a word it is a verb, a particle or a number (above 0), or a proper name (below)."""
    INITIALS = 11
    """Not a ratio: the first letter of the English word that it translates most often, from 1 to 26."""
    OTHER_INITIALS = 12


def extended(keys: Keys, points: NDArray[np.int32]) -> Keys:
    """The keys of runs that are one character longer."""
    return np.asarray(keys * _BASE + points.astype(np.uint32))


def weighted(points: NDArray[np.int32], from_end: NDArray[np.integer] | int) -> Keys:
    """What each character adds to the key of a run."""
    return np.asarray(points.astype(np.uint32) * _POWERS[from_end])


def word_keys(words: Iterable[str]) -> Keys:
    return np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint32)


def pair_keys(latins: Keys, natives: Keys) -> Keys:
    return np.asarray(latins * _SPREAD ^ natives)


def _slots(keys: Keys, bits: int) -> NDArray[np.uint32]:
    return np.asarray(keys * _SPREAD >> np.uint32(32 - bits))


class HashedRows:
    """A row of small integers for each key. Of two keys that share a slot, the later is kept."""

    def __init__(self, keys: Keys, rows: NDArray[np.int8]) -> None:
        self.keys, self.rows = keys, rows
        self._bits = (6 * len(keys) + 1).bit_length()
        self._rows = np.zeros((len(rows) + 1, rows.shape[1]), np.int8)
        self._rows[1:] = rows
        self._slots, places = np.zeros((1 << self._bits, 2), np.uint32), _slots(keys, self._bits)
        self._slots[places, 0], self._slots[places, 1] = keys, np.arange(1, len(keys) + 1)

    def __getitem__(self, keys: Keys) -> NDArray[np.int16]:
        """[column, line]: the row of each key, or the sum over each line of keys. A missing key has zeros."""
        keys = np.ascontiguousarray(keys if keys.ndim == 2 else keys[:, None])
        sums = np.zeros((self._rows.shape[1], len(keys)), np.int16)
        add_rows(self._slots, self._rows, keys, _slots(keys, self._bits), sums)
        return sums

    @classmethod
    def of(cls, columns: Mapping[int, tuple[Keys, NDArray[np.floating]]], width: int) -> Self:
        """From the keys of each column and their values in nats."""
        keys = np.unique(np.concatenate([keys for keys, _ in columns.values()]))
        rows = np.zeros((len(keys), width), np.int8)
        for column, (own, values) in columns.items():
            rows[keys.searchsorted(own), column] = np.round(values * STEPS_PER_NAT).clip(-127, 127)
        order = np.argsort(np.count_nonzero(rows, axis=1), kind="stable")
        order = order[rows[order].any(1)]
        return cls(keys[order], rows[order])

    def to_arrays(self) -> Arrays:
        return {"keys": self.keys, "columns": np.ascontiguousarray(self.rows.T)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(arrays["keys"], arrays["columns"].T)
