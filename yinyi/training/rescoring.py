"""Fitting the weights of `confusion_matrices.rescoring`: logistic regression over its hashed features, by AdaGrad.

Example `k` has the features `slots[bounds[k]:bounds[k + 1]]`, with `values` beside them.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.kernel import whole_odds
from yinyi.alignment.symbols import Alphabet, Ragged
from yinyi.alignment.unit_table import NEVER
from yinyi.compiled import kernel
from yinyi.confusion_matrices.character_kinds import LETTER, character_table
from yinyi.confusion_matrices.counting import Cut
from yinyi.confusion_matrices.rescoring import MAX_FEATURES, SLOT_BITS, Scorer, Workspace, describe, new_workspace
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.confusion_matrices.syllabaries import UnitCounts
from yinyi.confusion_matrices.whole_pairs import Names, read_names

NO_PAIR = -1
FOLDS = 3
EPOCHS = 3
SNAPSHOTS = 50
RATE = 0.12
CAUTION = 2.0
"""AdaGrad's starting sum of squares: it keeps a feature that is seen once from counting for much."""


class Example(NamedTuple):
    latin: str
    native: str
    """As `sound_symbols` gives it."""
    system: int
    """The sound system of a true pair, or `NO_PAIR`."""


class Described(NamedTuple):
    slots: NDArray[np.int32]
    values: NDArray[np.float32]
    bounds: NDArray[np.int64]
    is_pair: NDArray[np.bool_]


def counts_without(fold: int, cuts: Iterable[tuple[tuple[str, str], Cut]]) -> UnitCounts:
    """The units of the pairs of all other folds. Every pair is outside the fold -1."""
    return Counter(unit for (latin, _), cut in cuts if _fold_of(latin) != fold for unit in cut)


def cross_fitted_weights(
    model_without: Callable[[int], SoundModel], examples: Sequence[Example]
) -> NDArray[np.float32]:
    """Each example is described by the model without its fold, which has not seen it, as new names will be."""
    folds: list[list[Example]] = [[] for _ in range(FOLDS)]
    for example in examples:
        folds[_fold_of(example.latin)].append(example)
    return fit_weights(describe_examples(model_without(fold), own) for fold, own in enumerate(folds))


def describe_examples(model: SoundModel, examples: Sequence[Example]) -> Described:
    latins, natives, systems = zip(*examples, strict=True)
    names, symbols = read_names(latins, character_table(Alphabet(())), LETTER), model.encode(natives)
    room = 12 * len(symbols.symbols) + 10_000
    slots, values, bounds, is_pair = described = Described(
        np.empty(room, np.int32), np.empty(room, np.float32), np.zeros(room, np.int64), np.empty(room, bool)
    )
    count = _describe(model.scorer, names, symbols, np.array(systems), new_workspace(), described)
    return Described(slots[: bounds[count]], values[: bounds[count]], bounds[: count + 1], is_pair[:count])


def fit_weights(folds: Iterable[Described]) -> NDArray[np.float32]:
    slots, values, bounds, is_pair = zip(*folds, strict=True)
    sizes = np.concatenate([np.diff(each) for each in bounds])
    joined = Described(
        np.concatenate(slots), np.concatenate(values), np.append(0, sizes.cumsum()), np.concatenate(is_pair)
    )
    weights, squares = np.zeros(1 << SLOT_BITS, np.float32), np.full(1 << SLOT_BITS, CAUTION, np.float32)
    for epoch in range(EPOCHS):
        # The weights of common features swing from step to step, so the result is their mean over the last epoch.
        mean = np.zeros_like(weights)
        for order in np.array_split(np.random.default_rng(epoch).permutation(len(sizes)), SNAPSHOTS):
            _descend(joined, order, RATE, weights, squares)
            mean += weights / SNAPSHOTS
    # Coarser steps cost the hashed features no accuracy, and halve the file.
    mean[64:] = np.round(mean[64:] * 32) / 32
    return mean


def _fold_of(latin: str) -> int:
    return zlib.crc32(latin.encode()) % FOLDS


@kernel
def _describe(
    model: Scorer, latins: Names, natives: Ragged, systems: NDArray[np.int64], work: Workspace, described: Described
) -> int:
    """Describe each true pair under its own sound system, and each `NO_PAIR` under all that align it. Count them."""
    count = 0
    for pair, own in enumerate(systems):
        letters = latins.symbols[latins.offsets[pair] : latins.offsets[pair + 1]]
        native = natives.symbols[natives.offsets[pair] : natives.offsets[pair + 1]]
        for system in range(len(model.tries.skips) if len(letters) and len(native) else 0):
            filled = described.bounds[count]
            if own not in (NO_PAIR, system) or filled + MAX_FEATURES > len(described.slots):
                continue
            if whole_odds(model.tries, system, letters, native, model.floor, work.lattice) > NEVER:
                features = describe(model, system, letters, latins.breaks[pair], native, work)
                for k in range(features):
                    described.slots[filled + k], described.values[filled + k] = work.slots[k], work.values[k]
                described.is_pair[count], described.bounds[count + 1] = own == system, filled + features
                count += 1
    return count


@kernel
def _descend(
    described: Described,
    order: NDArray[np.int64],
    rate: float,
    weights: NDArray[np.float32],
    squares: NDArray[np.float32],
) -> None:
    slots, values, bounds, is_pair = described
    for example in order:
        total = 0.0
        for k in range(bounds[example], bounds[example + 1]):
            total += weights[slots[k]] * values[k]
        error = 1 / (1 + np.exp(-total)) - is_pair[example]
        for k in range(bounds[example], bounds[example + 1]):
            gradient = error * values[k]
            squares[slots[k]] += gradient * gradient
            weights[slots[k]] -= rate * gradient / np.sqrt(squares[slots[k]])
