"""The direct model of foreign names: which letters each character stands for.

A character's own counts are backed by those of its syllable, and a syllable's by those of its initial and its final
taken apart, so that 裴 can be "pe" although no dictionary says so. Cantonese syllables back it too (Beckham 碧咸).
"""

import string
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

from yinyi.alignment.unit_table import SoundSystem
from yinyi.confusion_matrices.letter_odds import letter_system
from yinyi.confusion_matrices.syllabaries import CANTONESE, MANDARIN, Syllabary, UnitCounts, grouped

_SHARE = {MANDARIN: 1.0, CANTONESE: 0.15}
"""How often names are rendered by each language's sounds."""
_LEAST_RUN = {MANDARIN: 1e-4, CANTONESE: 2e-3}
_LEAST_EMPTY_RUN = 3e-3
"""A character that stands for nothing opens a path from every cell, so only the usual ones may."""
_LEAST_BACKING = 0.15
_DISCOUNT = 0.6
_SKIPS = dict.fromkeys(string.ascii_lowercase, -3.0) | dict.fromkeys("nktdls", -2.0) | dict.fromkeys("hre", -1.5)


def foreign_system(foreign: UnitCounts, cantonese: UnitCounts, likeness: Mapping[str, float]) -> SoundSystem:
    """`cantonese` counts the names that Hong Kong gave; it informs only the Cantonese syllables."""
    runs: dict[Hashable, Mapping[str, float]] = {
        (syllabary.language, syllable): shares
        for syllabary, counts in ((MANDARIN, foreign), (CANTONESE, cantonese))
        for syllable, shares in _syllable_runs(counts, syllabary, likeness).items()
    }
    own_counts = grouped((character, run, count) for (character, run), count in foreign.items())
    readings: dict[str, dict[Hashable, float]] = {}
    for character in likeness:
        backing = runs.get((MANDARIN.language, MANDARIN.likeliest(character)), {})
        own, left_over = _smoothed(own_counts.get(character, {}), backing, strength=3)
        shares = readings[character] = {}
        if own:
            runs[character], shares[character] = _pruned(own, MANDARIN), 1.0
        for syllabary, usage in _SHARE.items():
            for syllable, share in syllabary.readings(character).items():
                shares[syllabary.language, syllable] = left_over * usage * share
    return letter_system(runs, readings, likeness, _SKIPS)


def _syllable_runs(counts: UnitCounts, syllabary: Syllabary, characters: Iterable[str]) -> dict[str, dict[str, float]]:
    """P(run | syllable), for every syllable that the characters have."""
    seen, (onsets, rimes), least = syllabary.by_syllable(counts), syllabary.halves(counts), _LEAST_RUN[syllabary]
    runs = {}
    for syllable in sorted({syllable for character in characters for syllable in syllabary.readings(character)}):
        initial, final = syllabary.split(syllable)
        backing: dict[str, float] = defaultdict(float)
        for onset, onset_share in onsets.get(initial, {}).items():
            for rime, rime_share in rimes.get(final, {}).items():
                if onset_share * rime_share < least:
                    break
                backing[onset + rime] += onset_share * rime_share
        observed, left_over = _smoothed(seen.get(syllable, {}), backing, strength=20)
        runs[syllable] = _pruned({run: share * left_over for run, share in backing.items()} | observed, syllabary)
    return runs


def _smoothed(
    counts: Mapping[str, float], backing: Mapping[str, float], strength: float
) -> tuple[dict[str, float], float]:
    """The probabilities of the runs that were seen, and the share to give `backing` for the others."""
    total = sum(counts.values()) + strength
    kept = {run: (count - _DISCOUNT) / total for run, count in counts.items()}
    left_over = 1 - sum(kept.values())
    return {run: share + left_over * backing.get(run, 0) for run, share in kept.items()}, max(left_over, _LEAST_BACKING)


def _pruned(runs: Mapping[str, float], syllabary: Syllabary) -> dict[str, float]:
    least = _LEAST_RUN[syllabary]
    return {run: share for run, share in runs.items() if share >= (least if run else _LEAST_EMPTY_RUN)}
