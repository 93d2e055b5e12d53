"""An averaged perceptron on substring pairs, after Klementiev and Roth (2006).

    score(s, t) = weight[len(s), len(t)] + sum of weight[s[i:i + a], t[j:j + b]]

over runs of up to 3 letters and 2 symbols that start at about the same share of the way through their words. Both
words are padded with an edge symbol. A feature is hashed to its place in `weights`, so no dictionary is kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.kernel import MAX_LENGTH
from yinyi.alignment.model_file import Arrays
from yinyi.alignment.symbols import Ragged, code_points, offsets_of
from yinyi.compiled import kernel, subroutine

_PLACES = 1 << 19
_MOST_FEATURES = 64 * (MAX_LENGTH + 2)
_BAND = 1.3
"""How many symbols of the shorter word two runs may lie apart."""
_MARGIN = 40.0
_EPOCHS = 4
_LEVELS = 31
"""Weights are stored as whole numbers up to this size, which compresses well and costs no accuracy."""


@dataclass(frozen=True)
class Perceptron:
    weights: NDArray[np.int8]
    scale: float

    @classmethod
    def fit(cls, sources: Ragged, targets: Ragged, pairs: NDArray[np.int64], labels: NDArray[np.bool_]) -> Self:
        random = np.random.default_rng(0)
        order = np.concatenate([random.permutation(len(pairs)) for _ in range(_EPOCHS)])
        weights = _train(sources, targets, pairs, np.where(labels, 1.0, -1.0), order)
        step = max(float(np.quantile(np.abs(weights), 0.9999)), 1.0) / _LEVELS
        return cls(np.clip(np.round(weights / step), -127, 127).astype(np.int8), step / _MARGIN)

    def scores(self, sources: Ragged, targets: Ragged, pairs: NDArray[np.int64]) -> NDArray[np.float64]:
        """Above 1 for the true pairs that it was trained on, and below -1 for the false."""
        return _scores(self.weights, sources, targets, np.ascontiguousarray(pairs, np.int64)) * self.scale

    def to_arrays(self) -> Arrays:
        return {"weights": self.weights, "scale": np.array(self.scale)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(arrays["weights"].reshape(_PLACES), float(arrays["scale"]))


def raw_symbols(words: Sequence[str]) -> Ragged:
    """Native words as the perceptron takes them: it needs no alphabet."""
    return Ragged(code_points("".join(words)).copy(), offsets_of(map(len, words)))


@subroutine
def _padded(word: NDArray[np.int32], position: int) -> int:
    return int(word[position - 1]) + 2 if 0 < position <= len(word) else 1


@subroutine
def _features(sources: Ragged, targets: Ragged, pair: NDArray[np.int64], places: NDArray[np.int64]) -> int:
    """Write the place of each of a pair's features, and return how many there are."""
    source = sources.symbols[sources.offsets[pair[0]] : sources.offsets[pair[0] + 1]][:MAX_LENGTH]
    target = targets.symbols[targets.offsets[pair[1]] : targets.offsets[pair[1] + 1]][:MAX_LENGTH]
    rows, columns = len(source) + 2, len(target) + 2
    places[0], count = rows * 64 + columns, 1
    for i in range(rows):
        centre, reach = (i + 0.5) * columns / rows - 0.5, _BAND * max(1.0, columns / rows)
        for j in range(max(int(np.ceil(centre - reach)), 0), min(int(centre + reach) + 1, columns)):
            letters = 0
            for a in range(min(3, rows - i)):
                letters = letters * 64 + _padded(source, i + a)
                key = letters
                for b in range(min(2, columns - j)):
                    key = (key * 0x1F123BB5 + _padded(target, j + b)) * 0x2545F4914F6CDD1D
                    if count < len(places):
                        places[count] = key >> 40 & _PLACES - 1
                        count += 1
    return count


@kernel
def _scores(
    weights: NDArray[np.int8], sources: Ragged, targets: Ragged, pairs: NDArray[np.int64]
) -> NDArray[np.float64]:
    scores, places = np.zeros(len(pairs)), np.empty(_MOST_FEATURES, np.int64)
    for k in range(len(pairs)):
        for feature in range(_features(sources, targets, pairs[k], places)):
            scores[k] += weights[places[feature]]
    return scores


@kernel
def _train(
    sources: Ragged, targets: Ragged, pairs: NDArray[np.int64], signs: NDArray[np.float64], order: NDArray[np.int64]
) -> NDArray[np.float64]:
    weights, averages, places = np.zeros(_PLACES), np.zeros(_PLACES), np.empty(_MOST_FEATURES, np.int64)
    for step in range(len(order)):
        k = order[step]
        count, score = _features(sources, targets, pairs[k], places), 0.0
        for feature in range(count):
            score += weights[places[feature]]
        if score * signs[k] < _MARGIN:
            for feature in range(count):
                weights[places[feature]] += signs[k]
                # An update stays in the weights for all the steps that are left.
                averages[places[feature]] += signs[k] * (1 - step / len(order))
    return averages
