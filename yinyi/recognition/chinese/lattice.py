"""Cutting Chinese text into ordinary words and names, known or not.

    best[end] = min over lengths of best[end - length] + cost[end, length]

A span costs the least of what it does as a word of the vocabulary, as a name that the caller gives, and as an unknown
name of each style, whose neighbours count for or against it. All the clauses of a text advance together, a character
at each step, so NumPy does the work and there is nothing to compile or to load.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.established.vocabulary import Vocabulary
from yinyi.recognition.chinese.name_odds import EDGE, PLANE, STYLES, Costs, NameOdds, Points, folded_points
from yinyi.text.characters import HAN_BLOCKS, NAME_DOT

WORD, LISTED, GIVEN, FOREIGN, CHINESE, JAPANESE = range(6)
"""The kinds of tokens. A listed one is a word of the vocabulary that is mostly a name."""
LONGEST = 10
_NEVER = np.float32(1e4)
_PRIORS = {
    "foreign": (12, 8.3, 6.2, 5.6, 5.4, 5.4, 5.4, 5.4, 5.4, 5.4),
    "chinese": (_NEVER, 9.6, 5.6, 11),
    "japanese": (_NEVER, _NEVER, 11, 8, 9),
}
"""The cost of there being an unknown name of each style, by its length."""
_UNKNOWN_CHARACTER, _BESIDE_A_DOT = 15.0, 4.0
_GIVEN_NEIGHBOURS = np.float32(0.7)
"""How far its neighbours count for a given name."""
_LONGEST_CLAUSE, _AT_ONCE = 200, 1 << 16
_MIX = np.uint64(0x9E3779B97F4A7C15)
_FILTER_BITS = np.uint64(64 - 22)

Keys = NDArray[np.uint64]


class Tokens(NamedTuple):
    """Parallel arrays, in the order of the text. What is not Han is in no token."""

    start: Points
    end: Points
    kind: NDArray[np.uint8]
    personal: Costs
    """How much likelier the neighbours are beside a person than beside any word."""
    local: Costs
    """The same for a place."""


class Words(NamedTuple):
    """Finds some words in a text by their hashes."""

    keys: Keys
    numbers: Points
    """Of the word that has each key."""
    present: NDArray[np.bool_]
    """By the top bits of a key: most spans need no search."""

    @classmethod
    def of(cls, words: Sequence[str], codes: Points | None = None) -> Self:
        """`codes` maps characters to what is compared in their place, such as their sounds."""
        points = folded_points("\n".join([*words, ""]))
        ends = np.flatnonzero(points == ord("\n"))
        starts = np.concatenate([[0], ends[:-1] + 1])[: len(ends)]
        points = (points if codes is None else codes[points]).astype(np.uint64)
        keys, going = np.zeros(len(words), np.uint64), np.arange(len(words))
        for step in range(LONGEST + 1):
            going = going[ends[going] - starts[going] > step]
            keys[going] = (keys[going] + points[starts[going] + step]) * _MIX
        order, present = keys.argsort(kind="stable" if codes is not None else None), np.zeros(1 << 22, np.bool_)
        present[keys >> _FILTER_BITS] = True
        return cls(keys[order], order, present)

    def found(self, points: Points) -> Iterator[tuple[int, Points, Points]]:
        """For each length, where words of that length start, and the row of `keys` for each."""
        keys, codes = np.zeros(len(points), np.uint64), points.astype(np.uint64)
        for length in range(1, min(LONGEST, len(points)) + 1 if len(self.keys) else 0):
            keys = (keys[: len(points) - length + 1] + codes[length - 1 :]) * _MIX
            starts = np.flatnonzero(self.present[keys >> _FILTER_BITS])
            rows = self.keys.searchsorted(keys[starts]).clip(max=len(self.keys) - 1)
            is_word = self.keys[rows] == keys[starts]
            yield length, starts[is_word], rows[is_word]


class Lattice:
    """The costs of all the spans of a text, ready to be cut with one set of given names after another."""

    def __init__(self, text: str, odds: NameOdds) -> None:
        self._stretches = [_Stretch(text[start:end], start, odds) for start, end in _stretches(text)]

    def cut(self, given: Mapping[str, float]) -> Tokens:
        """The cheapest cut, when some more names have these costs."""
        names, costs = Words.of(list(given)), np.fromiter(given.values(), np.float32, len(given))
        return Tokens(*map(np.concatenate, zip(*(each.cut(names, costs) for each in self._stretches), strict=True)))


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while len(text) - start > _AT_ONCE:
        end = (
            max(text.rfind(mark, start + _AT_ONCE // 2, start + _AT_ONCE) for mark in "\n。，") + 1 or start + _AT_ONCE
        )
        yield start, end
        start = end
    yield start, len(text)


@lru_cache(1)
def _vocabulary(odds: NameOdds) -> tuple[Words, Costs, NDArray[np.uint8]]:
    familiar = odds.familiar
    vocabulary, costs = Vocabulary.shipped(), np.array([*familiar.values()], np.float32)
    kinds = np.concatenate([np.where(vocabulary.ordinary, WORD, LISTED), np.full(len(costs), LISTED)]).astype(np.uint8)
    words, costs = Words.of([*vocabulary.words, *familiar]), np.append(vocabulary.costs / np.float32(10), costs)
    costs[words.numbers[np.isin(words.keys, Words.of(odds.phrases).keys)]] = _NEVER
    return words, costs, kinds


@cache
def _is_han() -> NDArray[np.bool_]:
    is_han = np.zeros(PLANE, np.bool_)
    for first, last in HAN_BLOCKS:
        is_han[first : last + 1] = True
    return is_han


class _Stretch:
    """`costs` and `kinds` are [length - 1, start], over the text with a margin of line breaks on each side."""

    def __init__(self, text: str, offset: int, odds: NameOdds) -> None:
        self.points = points = folded_points("\n" * LONGEST + text + "\n" * (LONGEST + 2))
        self.offset, is_han = offset - LONGEST, _is_han()[points]
        edges = np.flatnonzero(is_han[1:] != is_han[:-1]) + 1
        self.firsts, self.lasts = edges[::2], edges[1::2]
        if (self.lasts - self.firsts).max(initial=0) > _LONGEST_CLAUSE:
            self._break_long_clauses()
        self.costs = np.full((LONGEST, len(points)), _NEVER, np.float32)
        self.costs[0], self.kinds = _UNKNOWN_CHARACTER, np.full(self.costs.shape, WORD, np.uint8)
        words, costs, kinds = _vocabulary(odds)
        for length, starts, rows in words.found(points):
            self.costs[length - 1, starts] = costs[words.numbers[rows]]
            self.kinds[length - 1, starts] = kinds[words.numbers[rows]] if length > 1 else WORD
        self._weigh_neighbours(odds)
        for kind, style in enumerate(STYLES, FOREIGN):
            self._add_unknown_names(kind, style, odds)

    def _break_long_clauses(self) -> None:
        """Text with no punctuation would take a step for each of its characters."""
        clauses = [
            (start, min(start + _LONGEST_CLAUSE - 1, last))
            for first, last in zip(self.firsts.tolist(), self.lasts.tolist(), strict=True)
            for start in range(first, last, _LONGEST_CLAUSE)
        ]
        self.firsts, self.lasts = np.array(clauses).T

    def _weigh_neighbours(self, odds: NameOdds) -> None:
        """[person or place, position]: the odds of a name starting there, and of one ending there."""
        points = self.points
        sides = {"before": (np.roll(points, 1), np.roll(points, 2)), "after": (points, np.roll(points, -1))}
        self.before, self.after = (
            np.stack([odds.neighbours[f"{side} {kind}"].odds(*near) for kind in ("person", "place")])
            for side, near in sides.items()
        )

    def _add_unknown_names(self, kind: int, style: str, odds: NameOdds) -> None:
        points, spelling, size = self.points, odds.spellings[style], len(self.points)
        alphabet = np.flatnonzero(np.bincount(points, minlength=PLANE))
        first, last = np.zeros((2, PLANE), np.float32)
        first[alphabet], last[alphabet] = spelling.costs(EDGE, alphabet), spelling.costs(alphabet, EDGE)
        inside, closing, steps = first[points], last[points], spelling.costs(points[:-1], points[1:])
        # 夫 ends many names, but not before 人, and 和 joins two names far more often than it stands in one.
        is_title = (points == ord("夫")) & (np.roll(points, -1) == ord("人"))
        unlikely = (
            _UNKNOWN_CHARACTER / 2 * (is_title | (points == ord("的")) | (points == ord("和")) & (kind == FOREIGN))
        )
        inside, steps = (inside + unlikely).astype(np.float32), (steps + unlikely[1:]).astype(np.float32)
        if kind == FOREIGN:
            is_dot = points == ord(NAME_DOT)
            inside, closing = inside - _BESIDE_A_DOT * np.roll(is_dot, 1), closing - _BESIDE_A_DOT * np.roll(is_dot, -1)
        for length, prior in enumerate(_PRIORS[style], 1):
            count = size - length
            inside = inside[:count] + (steps[length - 2 :][:count] if length > 1 else 0)
            around = self.before[:, :count] + self.after[:, length:]
            costs = inside + closing[length - 1 :][:count] + prior - (around.max(0) if kind == FOREIGN else around[0])
            is_cheaper = np.flatnonzero(costs < self.costs[length - 1, :count])
            self.costs[length - 1, is_cheaper], self.kinds[length - 1, is_cheaper] = costs[is_cheaper], kind

    def cut(self, names: Words, name_costs: Costs) -> Tokens:
        costs, kinds = self.costs.copy(), self.kinds.copy()
        for length, starts, rows in names.found(self.points):
            around = (self.before[:, starts] + self.after[:, starts + length]).max(0)
            cost = name_costs[names.numbers[rows]] - _GIVEN_NEIGHBOURS * around
            costs[length - 1, starts] = np.minimum(costs[length - 1, starts], cost)
            kinds[length - 1, starts] = np.maximum(kinds[length - 1, starts], GIVEN)
        lengths = self._last_lengths(costs)
        is_end, ends, firsts = np.zeros(len(lengths), np.bool_), self.lasts, self.firsts
        while len(ends):
            is_end[ends] = True
            ends = ends - lengths[ends]
            ends, firsts = ends[ends > firsts], firsts[ends > firsts]
        ends = np.flatnonzero(is_end)
        starts = ends - lengths[ends]
        personal, local = self.before[:, starts] + self.after[:, ends]
        return Tokens(starts + self.offset, ends + self.offset, kinds[ends - starts - 1, starts], personal, local)

    def _last_lengths(self, costs: Costs) -> Points:
        """For each end, the length of the last token of the cheapest cut of its clause up to there."""
        best, lengths = np.zeros(len(self.points), np.float32), np.zeros(len(self.points), np.int64)
        ends, lasts, step = self.firsts, self.lasts, 0
        while len(ends):
            ends, step = ends + 1, step + 1
            back = np.arange(min(step, LONGEST))[:, None]
            totals = best[ends - back - 1] + costs[back, ends - back - 1]
            best[ends], lengths[ends] = totals.min(0), totals.argmin(0) + 1
            ends, lasts = ends[ends < lasts], lasts[ends < lasts]
        return lengths
