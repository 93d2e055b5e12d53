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

    def best(self, scores: NDArray[np.floating], count: int) -> tuple[Self, NDArray[np.int64]]:
        """The pool of each word's `count` highest scores, best first, and where its candidates were."""
        order = np.lexsort((-scores, self.owners))
        rows = order[np.arange(len(order)) - self.offsets[self.owners] < count]
        offsets = np.concatenate([[0], np.diff(self.offsets).clip(max=count).cumsum()])
        return type(self)(self.words, [self.candidates[row] for row in rows.tolist()], offsets), rows

    def rankings(self, scores: NDArray[np.floating], top: int) -> list[Ranking]:
        best, rows = self.best(scores, top)
        flat = list(zip(best.candidates, self.softmax(scores)[rows].tolist(), strict=True))
        return [flat[start:end] for start, end in pairwise(best.offsets.tolist())]


def joined(parts: Sequence[Ranking], top: int) -> Ranking:
    """The likeliest ways to take one spelling from each part."""
    best, *others = parts
    for part in others:
        best = ranked(((left + right, p * q) for left, p in best for right, q in part), top)
    return best[:top]


def mixed(first: Ranking, share: float, second: Ranking, top: int) -> Ranking:
    """Two rankings as one, the first taking `share` of the probability."""
    if not first or not second:
        return (first or second)[:top]
    return ranked([*((text, share * p) for text, p in first), *((text, (1 - share) * p) for text, p in second)], top)


def with_usage(usage: Mapping[str, float], proposed: Ranking, top: int) -> Ranking:
    """Spellings in use take their own probabilities, and those proposed share what is left."""
    rest = max(1 - sum(usage.values()), 0.0)
    return ranked([*usage.items(), *((text, rest * p) for text, p in proposed)], top)


def ranked(weighted: Iterable[tuple[str, float]], top: int) -> Ranking:
    totals: dict[str, float] = {}
    for text, weight in weighted:
        totals[text] = totals.get(text, 0.0) + weight
    return sorted(totals.items(), key=itemgetter(1), reverse=True)[:top]
