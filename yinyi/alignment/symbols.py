"""Sequences of symbols as flat integer arrays, which is how kernels take them."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Integers, expand

Symbols = Sequence[str]
"""A word as its letters, phonemes or syllables. A plain string is a sequence of its characters."""
Run = tuple[str, ...]
UNKNOWN = 0


class Ragged(NamedTuple):
    """Sequence `k` is `symbols[offsets[k]:offsets[k + 1]]`."""

    symbols: NDArray[np.int32]
    offsets: NDArray[np.int64]

    def taken(self, rows: Integers) -> "Ragged":
        starts, ends = self.offsets[rows], self.offsets[rows + 1]
        return Ragged(self.symbols[expand(starts, ends)[1]], np.append(0, (ends - starts).cumsum()))


class Alphabet:
    """Numbers symbols from 1. Any other symbol is `UNKNOWN`."""

    def __init__(self, symbols: Iterable[str]) -> None:
        self.symbols = ("", *dict.fromkeys(symbol for symbol in symbols if symbol))
        self.numbers = {symbol: number for number, symbol in enumerate(self.symbols)}

    @classmethod
    def of(cls, sequences: Iterable[Symbols]) -> Self:
        return cls(sorted(set(chain.from_iterable(sequences))))

    def __len__(self) -> int:
        return len(self.symbols)

    def encode(self, sequences: Sequence[Symbols]) -> Ragged:
        offsets = offsets_of(map(len, sequences))
        numbers = map(self.numbers.get, chain.from_iterable(sequences), repeat(UNKNOWN))
        return Ragged(np.fromiter(numbers, np.int32, offsets[-1]), offsets)


def offsets_of(lengths: Iterable[int]) -> NDArray[np.int64]:
    return np.fromiter(chain([0], lengths), np.int64).cumsum()


def code_points(text: str) -> NDArray[np.int32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
