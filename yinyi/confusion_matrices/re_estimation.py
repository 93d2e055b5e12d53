"""Re-estimating the phoneme and syllable matrices from pairs, by EM."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from yinyi.alignment.em import Unit, learn_units
from yinyi.alignment.kernel import MAX_LENGTH
from yinyi.alignment.symbols import Run
from yinyi.confusion_matrices.phonetic import PhoneticMatrices
from yinyi.confusion_matrices.sound_matrix import UNRENDERED, Counts, SoundMatrix, summed
from yinyi.confusion_matrices.sound_slots import NO_ONSET, initials_and_finals, pinyin, slots_of

LEAST_ODDS = -3.0
"""A pair that matches worse than this is taken for a translation or a mistake, and teaches nothing."""
BATCH = 30_000
"""Pairs whose lattices are in memory at once."""
_SHAPES = {(0, 1): 0.3, (1, 1): 1.0, (2, 1): 1.0, (3, 1): 1.0, (4, 1): 0.5, (1, 0): 0.03}
"""English slots against initials or finals, each with its weight."""
_UNSEEN = 0.01
"""The share of a row that is left for runs that it has never stood for."""


def re_estimate(
    start: PhoneticMatrices, latins: Sequence[str], natives: Sequence[str], *, rounds: int = 2, weight: float = 1.0
) -> PhoneticMatrices:
    """`start` with the counts of these pairs added, each pair `weight` times.

    Every round chooses the pairs that match by the matrices of the round before, and aligns them afresh.
    """
    sounds = zip(slots_of(latins), map(pinyin, natives), strict=True)
    pairs = [pair for pair in sounds if 0 < len(pair[0]) <= MAX_LENGTH and 0 < 2 * len(pair[1]) <= MAX_LENGTH]
    current = start
    for _ in range(rounds):
        odds = current.odds_of_sounds([english for english, _ in pairs], [mandarin for _, mandarin in pairs])
        chosen = [pairs[k] for k in np.flatnonzero(odds.phoneme > LEAST_ODDS)]
        found = [_expected_counts(current, chosen[k : k + BATCH]) for k in range(0, len(chosen), BATCH)]
        phoneme, syllable = (
            SoundMatrix.build(summed([(old.counts, 1.0), *((new[level], weight) for new in found)]), start.chance)
            for level, old in enumerate((start.phoneme, start.syllable))
        )
        current = PhoneticMatrices(phoneme, syllable, start.chance)
    return current


def _expected_counts(matrices: PhoneticMatrices, pairs: Sequence[tuple[Run, Run]]) -> tuple[Counts, Counts]:
    """By initial and final over all alignments, and by syllable over each pair's likeliest."""
    learnt = learn_units(
        [english for english, _ in pairs],
        [initials_and_finals(mandarin) for _, mandarin in pairs],
        list(_SHAPES),
        seed=_seed(matrices),
        shape_weights=list(_SHAPES.values()),
        normalise="by target",
        iterations=1,
    )
    by_syllable = (
        (unit, 1.0)
        for cut, (_, mandarin) in zip(learnt.cuts, pairs, strict=True)
        for unit in _whole_syllables(cut, mandarin)
    )
    return _as_counts(learnt.counts.items()), _as_counts(by_syllable)


def _seed(matrices: PhoneticMatrices) -> Callable[[Run, Run], float]:
    counts = matrices.phoneme.counts
    totals = {sound: sum(row.values()) for sound, row in counts.items()}

    @cache
    def unseen(run: Run) -> float:
        return _UNSEEN * math.prod(matrices.chance[slot] / 2 for slot in run or (NO_ONSET,))

    def probability(run: Run, target: Run) -> float:
        sound = "".join(target)
        return counts[sound].get(run, 0.0) / totals[sound] + unseen(run)

    return probability


def _whole_syllables(cut: Sequence[Unit], mandarin: Run) -> Iterator[Unit]:
    """Each initial's run joined to its final's, with whatever went unrendered between them."""
    done = 0
    so_far: Run = ()
    for run, half in cut:
        done += len(half)
        if done % 2:
            so_far += run
        elif half:
            yield so_far + run, (mandarin[done // 2 - 1],)
            so_far = ()
        else:
            yield run, ()


def _as_counts(units: Iterable[tuple[Unit, float]]) -> Counts:
    counts: dict[str, dict[Run, float]] = defaultdict(lambda: defaultdict(float))
    for (run, target), count in units:
        counts[target[0] if target else UNRENDERED][run] += count
    return counts
