"""The direct model of foreign names: which letters each character stands for.

A character's own counts are backed by those of its syllable, and a syllable's by those of its initial and its final
taken apart, so that 裴 can be "pe" although no dictionary says so. Cantonese syllables back it too (Beckham 碧咸).
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from yinyi.alignment.em import learn_units
from yinyi.alignment.unit_table import SoundSystem
from yinyi.phonology.facts import normalised
from yinyi.phonology.readings import reading_table
from yinyi.phonology.schemes import split_syllable
from yinyi.phonology.weighted_table import Distributions

UnitCounts = Counter[tuple[str, str]]
"""By character and run of letters."""
Cut = tuple[tuple[str, str], ...]

LETTER_SURPRISE = 2.9
"""Minus the log-probability of a letter by chance."""
LONGEST_RUN = 7

_ONSET = re.compile("y(?=[aeiou])|[^aeiouy]*")
_JYUTPING_INITIAL = re.compile("ng(?=[aeiou])|[gk]w|[^aeiouy]?")
_DISCOUNT = 0.6
_LEAST_READING = 0.05
_LEAST_BACKING = 0.15
_OFTEN_DROPPED = {"h": -1.5, "r": -1.5, "e": -1.5, "t": -2.0, "d": -2.0, "l": -2.0, "s": -2.0, "n": -2.5, "k": -2.5}
_DROPPED = -3.0


@dataclass(frozen=True)
class Syllabary:
    language: str
    split: Callable[[str], tuple[str, str]]
    share: float
    """How often names are rendered by this language's sounds."""
    least: float
    """Less likely runs are left out."""

    def likeliest(self, character: str) -> str:
        return _likeliest(self.language, character)


@cache
def _likeliest(language: str, character: str) -> str:
    return next(iter(reading_table(language).get(character, "?")))


def _split_jyutping(syllable: str) -> tuple[str, str]:
    final = _JYUTPING_INITIAL.sub("", syllable, count=1)
    return syllable.removesuffix(final), final


MANDARIN = Syllabary("mandarin", split_syllable, share=1.0, least=1e-4)
CANTONESE = Syllabary("cantonese", _split_jyutping, share=0.15, least=2e-3)


def cut_pairs(pairs: Sequence[tuple[str, str]], syllabary: Syllabary, known: UnitCounts) -> list[Cut]:
    """Each (letters, characters) as a run of letters for each character.

    The `known` units take part as pairs of one character, so that a few new pairs are cut as the many old ones were.
    """
    distinct = Counter(pairs) + Counter({(run, character): count for (character, run), count in known.items()})
    sizes = range(LONGEST_RUN + 1)
    learnt = learn_units(
        [letters for letters, _ in distinct],
        [[syllabary.likeliest(character) for character in han] for _, han in distinct],
        [(size, 1) for size in sizes],
        weights=list(distinct.values()),
        shape_weights=[0.1 if size == 0 else 0.3 ** max(size - 4, 0) for size in sizes],
        normalise="by target",
        iterations=6,
    )
    cuts = {
        pair: tuple(zip(pair[1], ["".join(run) for run, _ in cut], strict=False))
        for pair, cut in zip(distinct, learnt.cuts, strict=True)
    }
    return [cuts[pair] for pair in pairs]


def plausibility(cuts: Sequence[Cut], counts: UnitCounts, syllabary: Syllabary) -> list[float]:
    """The log-probability of each cut's letters by initials and finals alone.

    Counts by character or syllable soon learn that "ice" is 冰. These cannot, so they tell sound from translation.
    """
    onsets, rimes = _halves(counts, syllabary)

    @cache
    def of_unit(character: str, run: str) -> float:
        onset, rime = _split_run(run)
        syllables = reading_table(syllabary.language).get(character, {})
        halves = [syllabary.split(syllable) for syllable, weight in syllables.items() if weight > _LEAST_READING]
        shares = (
            onsets.get(initial, {}).get(onset, 0) * rimes.get(final, {}).get(rime, 0) for initial, final in halves
        )
        return math.log(max(shares, default=0) + 1e-9)

    return [sum(of_unit(*unit) for unit in cut) if cut else -math.inf for cut in cuts]


def foreign_system(foreign: UnitCounts, cantonese: UnitCounts, likeness: Mapping[str, float]) -> SoundSystem:
    """`likeness` says how much likelier each character is in a foreign name than in ordinary text, as a log."""
    by_syllable = {MANDARIN: _syllable_runs(foreign, MANDARIN), CANTONESE: _syllable_runs(cantonese, CANTONESE)}
    units: dict[Hashable, Mapping[str, float]] = {
        (syllabary.language, syllable): _log_odds(runs, syllabary.least)
        for syllabary, syllables in by_syllable.items()
        for syllable, runs in syllables.items()
    }
    own_counts = _grouped((character, run, count) for (character, run), count in foreign.items())
    readings = {}
    for character, odds in likeness.items():
        backing = by_syllable[MANDARIN].get(MANDARIN.likeliest(character), {})
        own, left_over = _smoothed(own_counts.get(character, {}), backing, strength=3)
        shares: dict[Hashable, float] = {}
        if own:
            units[character], shares[character] = _log_odds(own, MANDARIN.least), 1.0
        for syllabary in by_syllable:
            for syllable, weight in reading_table(syllabary.language).get(character, {}).items():
                if weight > _LEAST_READING:
                    shares[syllabary.language, syllable] = max(left_over, _LEAST_BACKING) * syllabary.share * weight
        readings[character] = {reading: odds + math.log(share) for reading, share in shares.items()}
    skips = {letter: _OFTEN_DROPPED.get(letter, _DROPPED) for letter in "abcdefghijklmnopqrstuvwxyz"}
    return SoundSystem(units, readings, skips)


def _syllable_runs(counts: UnitCounts, syllabary: Syllabary) -> dict[str, dict[str, float]]:
    """P(run | syllable), for every syllable of the language."""
    seen = _grouped((syllabary.likeliest(character), run, count) for (character, run), count in counts.items())
    onsets, rimes = _halves(counts, syllabary)
    runs_of = {}
    for syllable in _syllables(syllabary.language):
        initial, final = syllabary.split(syllable)
        backing: dict[str, float] = defaultdict(float)
        for onset, onset_share in onsets.get(initial, {}).items():
            for rime, rime_share in rimes.get(final, {}).items():
                if onset_share * rime_share < syllabary.least:
                    break
                backing[onset + rime] += onset_share * rime_share
        observed, left_over = _smoothed(seen.get(syllable, {}), backing, strength=20)
        runs_of[syllable] = {run: share * max(left_over, _LEAST_BACKING) for run, share in backing.items()} | observed
    return runs_of


def _halves(counts: UnitCounts, syllabary: Syllabary) -> tuple[Distributions, Distributions]:
    """P(a run's opening consonants | initial) and P(the rest of it | final), the likeliest first."""
    seen = _grouped((syllabary.likeliest(character), run, count) for (character, run), count in counts.items())
    halves = [
        # The root keeps a few common syllables from speaking for all that share their initial or final.
        (*syllabary.split(syllable), *_split_run(run), count / scale)
        for syllable, runs in seen.items()
        for scale in [math.sqrt(100 + sum(runs.values()))]
        for run, count in runs.items()
    ]
    onsets = _grouped((initial, onset, weight) for initial, _, onset, _, weight in halves)
    rimes = _grouped((final, rime, weight) for _, final, _, rime, weight in halves)
    return {key: normalised(row) for key, row in onsets.items()}, {key: normalised(row) for key, row in rimes.items()}


def _split_run(run: str) -> tuple[str, str]:
    rime = _ONSET.sub("", run, count=1)
    return run.removesuffix(rime), rime


@cache
def _syllables(language: str) -> list[str]:
    return sorted({syllable for readings in reading_table(language).values() for syllable in readings})


def _smoothed(
    counts: Mapping[str, float], backing: Mapping[str, float], strength: float
) -> tuple[dict[str, float], float]:
    """The probabilities of the runs that were seen, and the share left to `backing`."""
    total = sum(counts.values()) + strength
    kept = {run: max(count - _DISCOUNT, 0) / total for run, count in counts.items()}
    left_over = 1 - sum(kept.values())
    return {run: share + left_over * backing.get(run, 0) for run, share in kept.items()}, left_over


def _grouped(counts: Iterable[tuple[str, str, float]]) -> dict[str, dict[str, float]]:
    groups: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for group, key, count in counts:
        groups[group][key] += count
    return groups


def _log_odds(runs: Mapping[str, float], least: float) -> dict[str, float]:
    # A character that stands for nothing opens a path from every cell, so only the usual ones may.
    return {
        run: round(4 * (math.log(share) + LETTER_SURPRISE * len(run))) / 4
        for run, share in runs.items()
        if share >= (least if run else 3e-3)
    }
