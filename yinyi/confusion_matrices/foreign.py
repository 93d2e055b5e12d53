"""The sound system of foreign names, in any script: which letters each symbol stands for.

A symbol's own counts are backed by those of its sound, and a sound's by what its syllabary expects, so that 裴 can be
"pe" although no dictionary says so. In Chinese, Cantonese syllables back it too (Beckham 碧咸).
"""

from collections.abc import Hashable, Iterable, Mapping

from yinyi.alignment.unit_table import SoundSystem
from yinyi.confusion_matrices.letter_odds import letter_system
from yinyi.confusion_matrices.seed import Spellings
from yinyi.confusion_matrices.syllabaries import Syllabary, UnitCounts, grouped

_DISCOUNT = 0.6
_SOUND_STRENGTH, _SYMBOL_STRENGTH = 20, 3
"""As how many observations the backing counts."""
_LEAST_FOR_CONTEXT = 12


def foreign_system(counts: Mapping[Syllabary, UnitCounts], likeness: Mapping[str, float]) -> SoundSystem:
    """The system for the symbols of `likeness`. Counts after the first inform only the sounds of their syllabary."""
    runs: dict[Hashable, Spellings] = {
        (syllabary.language, sound): shares
        for syllabary, own in counts.items()
        for sound, shares in _sound_runs(own, syllabary, likeness).items()
    }
    main, main_counts = next(iter(counts.items()))
    seen = grouped((key, run, count) for (key, run), count in main_counts.items())
    contexts = (key for key, own in seen.items() if key[1:] and sum(own.values()) >= _LEAST_FOR_CONTEXT)
    readings: dict[str, dict[Hashable, float]] = {}
    for key in (*likeness, *contexts):
        backing = runs.get((main.language, main.likeliest(key[0])), {})
        own, left_over = _smoothed(seen.get(key, {}), backing, _SYMBOL_STRENGTH, main)
        shares = readings[key] = {}
        if own:
            runs[key], shares[key] = _pruned(own, main), 1.0
        for syllabary in counts:
            for sound, share in syllabary.readings(key[0]).items():
                shares[syllabary.language, sound] = left_over * syllabary.usage * share
    return letter_system(runs, readings, likeness, main.skips(main_counts))


def _sound_runs(counts: UnitCounts, syllabary: Syllabary, symbols: Iterable[str]) -> dict[str, Spellings]:
    """P(run | sound), for every sound that the symbols have."""
    seen, expected = syllabary.by_sound(counts), syllabary.expected(counts)
    runs = {}
    for sound in sorted({sound for symbol in symbols for sound in syllabary.readings(symbol)}):
        backing = expected(sound)
        observed, left_over = _smoothed(seen.get(sound, {}), backing, _SOUND_STRENGTH, syllabary)
        runs[sound] = _pruned({run: share * left_over for run, share in backing.items()} | observed, syllabary)
    return runs


def _smoothed(
    counts: Mapping[str, float], backing: Spellings, strength: float, syllabary: Syllabary
) -> tuple[dict[str, float], float]:
    """The probabilities of the runs that were seen, and the share to give `backing` for the others."""
    total = sum(counts.values()) + strength
    kept = {run: (count - _DISCOUNT) / total for run, count in counts.items()}
    left_over = 1 - sum(kept.values())
    observed = {run: share + left_over * backing.get(run, 0) for run, share in kept.items()}
    return observed, max(left_over, syllabary.least_backing)


def _pruned(runs: Spellings, syllabary: Syllabary) -> Spellings:
    least, least_empty = syllabary.least_run, syllabary.least_empty_run
    return {run: share for run, share in runs.items() if share >= (least if run else least_empty)}
