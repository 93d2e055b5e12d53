"""Logistic regression over the hashed features of `mining.sound`, by AdaGrad.

Example `k` has the features `slots[bounds[k]:bounds[k + 1]]`, with `values` beside them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.compiled import kernel
from yinyi.alignment.kernel import MAX_LENGTH, whole_odds
from yinyi.alignment.unit_table import NEVER
from yinyi.mining.sound import FLOOR, MAX_FEATURES, SYSTEMS, SoundModel, Workspace, describe
from yinyi.mining.whole_pairs import read_latin, read_native

NO_PAIR = -1


class Examples(NamedTuple):
    slots: NDArray[np.int32]
    values: NDArray[np.float32]
    bounds: NDArray[np.int64]
    is_pair: NDArray[np.bool_]


@kernel
def describe_pairs(
    model: SoundModel,
    characters: NDArray[np.void],
    latins: NDArray[np.int32],
    natives: NDArray[np.int32],
    systems: NDArray[np.int64],
    work: Workspace,
    examples: Examples,
) -> int:
    """Describe each true pair under its own sound system, and each `NO_PAIR` under all that align it. Count them."""
    letters, han = np.empty(MAX_LENGTH + 1, np.int32), np.empty(MAX_LENGTH + 1, np.int32)
    latin_at, native_at, count = 0, 0, 0
    for own in systems:
        latin_at, size, breaks, _ = read_latin(characters, latins, latin_at, letters)
        native_at, length = read_native(characters, natives, native_at, han)
        for system in range(SYSTEMS if size > 0 and length > 0 else 0):
            filled = examples.bounds[count]
            if own not in (NO_PAIR, system) or filled + MAX_FEATURES > len(examples.slots):
                continue
            if whole_odds(model.tries, system, letters[:size], han[:length], FLOOR, work.lattice) > NEVER:
                features = describe(model, system, letters[:size], breaks, han[:length], work)
                for k in range(features):
                    examples.slots[filled + k], examples.values[filled + k] = work.slots[k], work.values[k]
                examples.is_pair[count], examples.bounds[count + 1] = own == system, filled + features
                count += 1
    return count


@kernel
def descend(
    examples: Examples,
    order: NDArray[np.int64],
    rate: float,
    weights: NDArray[np.float32],
    squares: NDArray[np.float32],
) -> None:
    slots, values, bounds, is_pair = examples
    for example in order:
        total = 0.0
        for k in range(bounds[example], bounds[example + 1]):
            total += weights[slots[k]] * values[k]
        error = 1 / (1 + np.exp(-total)) - is_pair[example]
        for k in range(bounds[example], bounds[example + 1]):
            gradient = error * values[k]
            squares[slots[k]] += gradient * gradient
            weights[slots[k]] -= rate * gradient / np.sqrt(squares[slots[k]])
