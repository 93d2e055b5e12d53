"""Rescoring: how well an aligned pair matches by sound, as log-odds.

The unit tables see one symbol at a time. This linear model looks again at the alignment that they chose, with each
unit's neighbours in view (the "l" of "Alba" is 爾, that of "Alan" never is), and weighs it against how name-like the
word is in any case. Its features are hashed:

    sound = sum over k of  weights[slots[k]] * values[k]

`breaks` has a bit for each letter that starts a word.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.bits import count_bits
from yinyi.alignment.kernel import MAX_LENGTH, Lattice, new_lattice, trace
from yinyi.alignment.unit_table import Tries
from yinyi.compiled import inlined
from yinyi.confusion_matrices.letter_odds import LETTER_SURPRISE, LetterOdds

FOREIGN = 0
"""The first sound system of every table."""
FOREIGN_HANDICAP = 1.5
"""The foreign table has learnt some Chinese names that the lists hold among the others."""
SLOT_BITS = 20
MAX_FEATURES = 13 * MAX_LENGTH

SYLLABLE = np.dtype([("point", np.int32), ("syllable", np.int32), ("initial", np.int32), ("final", np.int32)])


class Scorer(NamedTuple):
    """A sound model as kernels read it."""

    tries: Tries
    syllables: NDArray[np.void]
    """A `SYLLABLE` for each symbol: numbers for itself, and for the sound that it shares with others."""
    letter_odds: LetterOdds
    weights: NDArray[np.float32]
    floor: float
    """An alignment is given up once its log-odds fall this low."""


class Workspace(NamedTuple):
    lattice: Lattice
    runs: NDArray[np.int32]
    reached: NDArray[np.int32]
    slots: NDArray[np.int64]
    values: NDArray[np.float32]


def usual_weights() -> NDArray[np.float32]:
    """Weights of the measures alone, for a model with too few pairs to fit its own."""
    weights = np.zeros(1 << SLOT_BITS, np.float32)
    weights[:64] = np.tile([0.65, 0.3, -0.45, 0.1, 0.0, 0.0, 0.0, -2.2], 8)
    return weights


def new_workspace() -> Workspace:
    runs, reached = np.empty((MAX_LENGTH, 2), np.int32), np.empty(2 * MAX_LENGTH, np.int32)
    return Workspace(new_lattice(), runs, reached, np.empty(MAX_FEATURES, np.int64), np.empty(MAX_FEATURES, np.float32))


@inlined
def sound_odds(
    model: Scorer, system: int, letters: NDArray[np.int32], breaks: int, word: NDArray[np.int32], work: Workspace
) -> float:
    """Judge the alignment that the lattice holds."""
    total = 0.0
    for k in range(describe(model, system, letters, breaks, word, work)):
        total += model.weights[work.slots[k]] * work.values[k]
    return total


@inlined
def claim(system: int, sound: float, table_odds: float) -> float:
    """What decides the origin. Each system's `sound` is against its own false pairs, so those alone do not compare."""
    return sound + table_odds - FOREIGN_HANDICAP * (system == FOREIGN)


@inlined
def describe(
    model: Scorer, system: int, letters: NDArray[np.int32], breaks: int, word: NDArray[np.int32], work: Workspace
) -> int:
    """Write the features of the alignment that the lattice holds into the workspace, and count them."""
    size, best, slots = len(letters), work.lattice.best, work.slots
    trace(work.lattice, size, len(word), work.runs)
    breaks |= 1 | 1 << size
    count, rendered, cuts, likeness, weakest, before, syllable_before = 0, 0, 0, 0.0, 9.0, 0, 0
    for j in range(len(word)):
        start, end = work.runs[j, 0], work.runs[j, 1]
        rendered |= (1 << end) - (1 << start)
        cuts |= 1 << start | 1 << end
        character_odds = model.tries.readings[model.tries.first_reading[system, word[j]]]["odds"]
        unit_odds = best[j + 1, end] - best[j, start] - character_odds
        likeness += character_odds
        weakest = min(weakest, unit_odds)
        place = (j == 0) + 2 * (j == len(word) - 1)
        slots[count] = _slot(1, system, place, int(unit_odds - LETTER_SURPRISE * (end - start) + 40))
        slots[count + 1] = _slot(2, system, place, int(character_odds + 40))
        count += 2
        if system != FOREIGN:
            continue
        run, head, tail = 0, 0, 0
        for i in range(start, end):
            run = run * 32 + letters[i]
            head = run if i < start + 2 else head
            tail = run & 1023
        previous = 0 if breaks >> start & 1 else letters[start - 1]
        following = 0 if breaks >> end & 1 else letters[end]
        sound = model.syllables[word[j]]
        slots[count] = _slot(3, run, sound["point"], 0)
        slots[count + 1] = _slot(4, run, sound["syllable"], following)
        slots[count + 2] = _slot(5, run, sound["syllable"], previous)
        slots[count + 3] = _slot(6, sound["point"], before, 0)
        slots[count + 4] = _slot(7, sound["point"], place, 0)
        slots[count + 5] = _slot(8, head, sound["initial"], previous)
        slots[count + 6] = _slot(9, tail, sound["final"], following)
        slots[count + 7] = _slot(10, run, sound["syllable"], syllable_before)
        slots[count + 8] = _slot(11, run, following, previous)
        count += 9
        before, syllable_before = sound["point"], sound["syllable"]

    word_odds, first, second = 0.0, 0, 0
    for i in range(size):
        word_odds += model.letter_odds[first, second, letters[i]]
        first, second = second, int(letters[i])
        if not rendered >> i & 1:
            slots[count] = _slot(12, second, first, 0 if breaks >> (i + 1) & 1 else letters[i + 1])
            count += 1
        if breaks >> (i + 1) & 1:
            word_odds += model.letter_odds[first, second, 0]
            first, second = 0, 0
    slots[count] = _slot(13, system, min(len(word), 6), 0)
    slots[count + 1] = _slot(14, system, min(len(word), 6), min(size, 14))
    count += 2
    for k in range(count):
        work.values[k] = 1.0

    measures = (
        float(best[len(word), size]) - likeness,
        likeness,
        word_odds,
        weakest,
        float(size - count_bits(rendered)),
        float(count_bits(breaks & ~cuts)),
        float(count_bits(breaks) - 2),
        1.0,
    )
    for k in range(len(measures)):
        slots[count + k], work.values[count + k] = 8 * system + k, measures[k]
    return count + len(measures)


@inlined
def _slot(template: int, first: int, second: int, third: int) -> int:
    """The first 64 slots are those of the measures."""
    key = ((first * 0x1F3D5B79A7C1 + second) * 0x2545F4914F6CDD1D + third * 64 + template) * 0x5851F42D4C957F2D
    return max(key >> (64 - SLOT_BITS) & ((1 << SLOT_BITS) - 1), 64)
