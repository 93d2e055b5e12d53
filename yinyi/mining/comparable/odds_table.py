"""The alignment odds of a language: how much likelier a native word makes a run of Latin letters than chance does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.batch import FLOOR, best_spans
from yinyi.alignment.model_file import Arrays, nested, section
from yinyi.alignment.symbols import UNKNOWN, Ragged, code_points, offsets_of
from yinyi.alignment.unit_table import UnitTable

WORD_END = " "
_CODE_BITS = 21


@dataclass(frozen=True)
class OddsTable:
    units: UnitTable
    """A target symbol is one native symbol or, where the data allowed, that symbol and the next (or `WORD_END`)."""
    origins: tuple[str, ...]
    """The name of each sound system of `units`."""
    priors: tuple[float, ...]
    """The log-odds that each starts with."""
    spellings: dict[str, str]
    """The likeliest spelling of each native symbol."""

    def encode(self, words: Sequence[str]) -> Ragged:
        """Words, as `sound_symbols` gives them, in the table's target alphabet."""
        codes = code_points(WORD_END.join([*words, ""])).astype(np.int64)
        inside = np.flatnonzero(codes != ord(WORD_END))
        alone = codes[inside] << _CODE_BITS
        in_context = self._numbers(alone | codes[inside + 1])
        symbols = np.where(in_context == UNKNOWN, self._numbers(alone), in_context)
        return Ragged(symbols, offsets_of(map(len, words)))

    def odds(
        self, letters: Ragged, symbols: Ragged, pairs: NDArray[np.int64], floor: float = FLOOR
    ) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """The log-odds of each pair of indices, no lower than `floor`, and the index of the origin that earns them."""
        best = best_spans(self.units, letters, symbols, pairs, floor=floor).odds.clip(min=floor)
        origins = np.zeros(len(pairs), np.int64)
        if len(self.origins) == 1:
            return best, origins
        # A romanisation skips no letter, so the first letter rules out most pairs before they reach the kernel.
        initials, firsts = (1 << _firsts(letters))[pairs[:, 0]], _firsts(symbols)[pairs[:, 1]]
        for system in range(1, len(self.origins)):
            rows = np.flatnonzero(self.units.tries.openers[:, system].take(firsts) & initials)
            odds = best_spans(self.units, letters, symbols, pairs[rows], system=system, floor=floor).odds
            odds += self.priors[system]
            better = odds > best[rows]
            best[rows[better]], origins[rows[better]] = odds[better], system
        return best, origins

    def to_arrays(self) -> Arrays:
        return {
            **nested("units", self.units.to_arrays()),
            "origins": np.array(self.origins),
            "priors": np.array(self.priors),
            "spellings": np.array([symbol + run for symbol, run in self.spellings.items()]),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(
            UnitTable.from_arrays(section("units", arrays)),
            tuple(arrays["origins"].tolist()),
            tuple(arrays["priors"].tolist()),
            {entry[0]: entry[1:] for entry in arrays["spellings"].tolist()},
        )

    def _numbers(self, wanted: NDArray[np.int64]) -> NDArray[np.int32]:
        keys, numbers = self._sorted_keys
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        return np.where(keys[places] == wanted, numbers[places], np.int32(UNKNOWN))

    @cached_property
    def _sorted_keys(self) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        codes = np.array(self.units.target.symbols, "U2").view(np.int32).reshape(-1, 2).astype(np.int64)
        keys = codes[:, 0] << _CODE_BITS | codes[:, 1]
        order = keys.argsort()
        return keys[order], order.astype(np.int32)


def _firsts(words: Ragged) -> NDArray[np.int64]:
    return np.append(words.symbols, UNKNOWN).astype(np.int64)[words.offsets[:-1]]
