"""The candidates of many words side by side, and how their features become probabilities."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import itemgetter
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import offsets_of

Ranking = list[tuple[str, float]]
"""Spellings and their probabilities, best first."""
Revision = Callable[[str, Ranking], Ranking]
"""Given a word as written and its ranking, a better ranking."""

WORST_LAG = 15.0
"""How far a feature may fall behind its best for the word, so that no one model has a veto."""
LONG_WORD = 40
UNRANKED = 0.002
"""The probability of a spelling that a ranking does not list."""


@dataclass(frozen=True)
class Pool:
    """Word `k` has the candidates from `offsets[k]` to `offsets[k + 1]`."""

    words: Sequence[str]
    candidates: list[str]
    offsets: NDArray[np.int64]

    @classmethod
    def of(cls, words: Sequence[str], candidates: Iterable[Iterable[str]]) -> Self:
        distinct = [list(dict.fromkeys(filter(None, each))) for each in candidates]
        return cls(words, [candidate for each in distinct for candidate in each], offsets_of(map(len, distinct)))

    @cached_property
    def owners(self) -> NDArray[np.int64]:
        """For each candidate, the index of its word."""
        return np.arange(len(self.words)).repeat(np.diff(self.offsets))

    @cached_property
    def sources(self) -> list[str]:
        """For each candidate, its word."""
        return [self.words[owner] for owner in self.owners.tolist()]

    def lags(self, features: NDArray[np.floating]) -> NDArray[np.float64]:
        """Each feature, less its greatest value among the word's candidates."""
        finite = features.astype(np.float64).clip(min=-1e6)
        return np.asarray(np.maximum(finite - self.over_word(np.maximum, finite), -WORST_LAG))

    def softmax(self, scores: NDArray[np.floating]) -> NDArray[np.float64]:
        odds = np.exp(scores - self.over_word(np.maximum, scores), dtype=np.float64)
        return odds / self.over_word(np.add, odds)

    def over_word(self, reduction: np.ufunc, values: NDArray[np.floating]) -> NDArray[np.float64]:
        """For each candidate, the reduction of the values of all its word's candidates."""
        sizes = np.diff(self.offsets)
        return np.asarray(reduction.reduceat(values, self.offsets[:-1][sizes > 0]).repeat(sizes[sizes > 0], axis=0))

    def contenders(self, shares: NDArray[np.float64], most: int, least_odds: float) -> tuple[Self, NDArray[np.int64]]:
        """The pool of each word's leaders, and where they were. A word with one leader has nothing to contend for."""
        rows = self._best_rows(shares, most)
        rows = rows[shares[rows] >= least_odds * self.over_word(np.maximum, shares)[rows]]
        return self._of_rows(rows := rows[np.bincount(self.owners[rows])[self.owners[rows]] > 1]), rows

    def doubts(self, shares: NDArray[np.float64]) -> NDArray[np.float64]:
        """[candidate, feature]: what tells whether the right spelling is among a word's candidates at all."""
        best = self.over_word(np.maximum, shares)
        lengths = np.fromiter(map(len, self.words), float)[self.owners].clip(max=LONG_WORD)
        return np.column_stack([np.ones(len(best)), np.log(best), lengths])

    def calibrated(self, shares: NDArray[np.float64], weights: NDArray[np.float64]) -> NDArray[np.float64]:
        """Shares of a vote as probabilities of being right. With no weights they stay as they are."""
        return shares / (1 + np.exp(-self.doubts(shares) @ weights)) if len(weights) else shares

    def rankings(self, scores: NDArray[np.floating], top: int) -> list[Ranking]:
        return self.ranked(self.softmax(scores), top)

    def ranked(self, shares: NDArray[np.float64], top: int) -> list[Ranking]:
        best = self._of_rows(rows := self._best_rows(shares, top))
        flat = list(zip(best.candidates, shares[rows].tolist(), strict=True))
        return [flat[start:end] for start, end in pairwise(best.offsets.tolist())]

    def _best_rows(self, shares: NDArray[np.float64], count: int) -> NDArray[np.int64]:
        order = np.lexsort((-shares, self.owners))
        return order[np.arange(len(order)) - self.offsets[self.owners] < count]

    def _of_rows(self, rows: NDArray[np.int64]) -> Self:
        offsets = np.searchsorted(self.owners[rows], np.arange(len(self.offsets)))
        return type(self)(self.words, [self.candidates[row] for row in rows.tolist()], offsets)


def joined(parts: Sequence[Ranking], top: int) -> Ranking:
    """The likeliest ways to take one spelling from each part."""
    best, *others = parts
    for part in others:
        best = ranked(((left + right, p * q) for left, p in best for right, q in part), top)
    return best[:top]


def mixed(first: Ranking, share: float, second: Ranking, top: int | None) -> Ranking:
    """Two rankings as one, the first taking `share` of the probability."""
    if not first or not second:
        return (first or second)[:top]
    return ranked([*((text, share * p) for text, p in first), *((text, (1 - share) * p) for text, p in second)], top)


def agreed(first: Ranking, share: float, second: Ranking) -> Ranking:
    """The weighted geometric mean of two rankings, with the probability that the second has."""
    one, other = dict(first), dict(second)
    means = (
        (text, (one.get(text, 0) + UNRANKED) ** share * (other.get(text, 0) + UNRANKED) ** (1 - share))
        for text in other | one
    )
    return reweighed(second, means) if first and second else second


def reweighed(ranking: Ranking, weights: Iterable[tuple[str, float]]) -> Ranking:
    """The probability that a ranking has, shared out by other weights."""
    ordered = ranked(weights, None)
    scale = sum(p for _, p in ranking) / (sum(weight for _, weight in ordered) or 1)
    return [(text, scale * weight) for text, weight in ordered]


def with_usage(usage: Mapping[str, float], proposed: Ranking, top: int | None) -> Ranking:
    """Spellings in use take their own probabilities, and those proposed share what is left."""
    rest = max(1 - sum(usage.values()), 0.0)
    return ranked([*usage.items(), *((text, rest * p) for text, p in proposed)], top)


def ranked(weighted: Iterable[tuple[str, float]], top: int | None) -> Ranking:
    totals: dict[str, float] = {}
    for text, weight in weighted:
        totals[text] = totals.get(text, 0.0) + weight
    return sorted(totals.items(), key=itemgetter(1), reverse=True)[:top]
