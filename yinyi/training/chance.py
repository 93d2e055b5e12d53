"""What pairs look like by chance: their sides as random symbols, and false pairs made by shuffling true ones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import Alphabet, Symbols


def log_chances(*sides: Sequence[Symbols]) -> NDArray[np.float64]:
    """The log-probability of each row if its sides are unrelated, each a string of symbols drawn at random."""
    total = np.zeros(len(sides[0]))
    for side in sides:
        symbols, offsets = Alphabet.of(side).encode(side)
        owners = np.arange(len(side)).repeat(np.diff(offsets))
        total += np.bincount(owners, np.log(np.bincount(symbols)[symbols] / len(symbols)), len(side))
    return total


def shuffled_rows(size: int, times: int, seed: int = 0) -> NDArray[np.int64]:
    """[false pair, side]: each of `size` indices, `times` times, beside another drawn at random."""
    own = np.arange(size if size > 1 else 0).repeat(times)
    return np.column_stack([own, (own + np.random.default_rng(seed).integers(1, max(size, 2), len(own))) % size])


def shuffled_pairs(latins: Sequence[str], natives: Sequence[str], times: int) -> tuple[list[str], list[str]]:
    """The two sides of false pairs: each Latin side with `times` native sides of other pairs, less any that is true."""
    true = set(zip(latins, natives, strict=True))
    drawn = ((latins[one], natives[other]) for one, other in shuffled_rows(len(latins), times).tolist())
    false = [pair for pair in drawn if pair not in true]
    return [latin for latin, _ in false], [native for _, native in false]
