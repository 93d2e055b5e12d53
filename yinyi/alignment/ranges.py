"""Index arithmetic on sorted arrays, in place of loops over millions of terms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


def expand(starts: NDArray[np.integer], ends: NDArray[np.integer]) -> tuple[Integers, Integers]:
    """Every index of every range, after the number of the range that it is in."""
    sizes = ends - starts
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (ends - sizes.cumsum())[owners]


def owners_of(offsets: Integers) -> Integers:
    """For each item of sequences that lie end to end from these offsets, the number of its sequence."""
    return np.arange(len(offsets) - 1).repeat(np.diff(offsets))


def own_rows(size: int) -> Integers:
    """The pairs of indices (0, 0), (1, 1) and so on."""
    return np.arange(size).repeat(2).reshape(-1, 2)


def ranks_within(keys: Integers, merits: NDArray[Any]) -> Integers:
    """Each item's place among those with its key: 0 for the one of most merit."""
    order = np.lexsort((-merits, keys))
    ordered = keys[order]
    ranks = np.empty(len(keys), np.int64)
    ranks[order] = np.arange(len(keys)) - np.searchsorted(ordered, ordered)
    return ranks


def sums_by(keys: NDArray[np.integer], values: NDArray[Any] | None, size: int) -> Floats:
    """The sum of the values under each key, or how many items it has."""
    return np.bincount(keys, values, size).astype(np.float64)


def least_by(keys: Integers, values: NDArray[Any], size: int) -> Floats:
    least = np.full(size, np.inf)
    np.minimum.at(least, keys, values.astype(np.float64))
    return least


def run_starts(*columns: NDArray[Any]) -> NDArray[np.bool_]:
    """Which rows of a sorted table differ from the row before."""
    starts = np.ones(len(columns[0]), np.bool_)
    starts[1:] = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return starts
