"""Counts of letters against characters, pooled by syllable and by the two halves of a syllable."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from yinyi.phonology.readings.characters import reading_table
from yinyi.phonology.romanisation.schemes import split_syllable
from yinyi.phonology.weighted_table import Distributions
from yinyi.text.facts import normalised

UnitCounts = Counter[tuple[str, str]]
"""By character and run of letters."""

_ONSET = re.compile("y(?=[aeiou])|[^aeiouy]*")
_JYUTPING_INITIAL = re.compile("ng(?=[aeiou])|[gk]w|[^aeiouy]?")
_LEAST_READING = 0.05


class Halves(NamedTuple):
    """The likeliest first."""

    onsets: Distributions
    """P(a run's opening consonants | initial)"""
    rimes: Distributions
    """P(the rest of the run | final)"""


@dataclass(frozen=True)
class Syllabary:
    language: str
    split: Callable[[str], tuple[str, str]]

    def readings(self, character: str) -> dict[str, float]:
        return _readings(self.language, character)

    def likeliest(self, character: str) -> str:
        return next(iter(self.readings(character)), "?")

    def by_syllable(self, counts: UnitCounts) -> dict[str, dict[str, float]]:
        return grouped((self.likeliest(character), run, count) for (character, run), count in counts.items())

    def halves(self, counts: UnitCounts) -> Halves:
        rows = [
            # The root keeps a few common syllables from speaking for all that share their initial or final.
            (*sounds, *split_run(run), count / scale)
            for syllable, runs in self.by_syllable(counts).items()
            for sounds, scale in [(self.split(syllable), math.sqrt(100 + sum(runs.values())))]
            for run, count in runs.items()
        ]
        onsets = grouped((initial, onset, weight) for initial, _, onset, _, weight in rows)
        rimes = grouped((final, rime, weight) for _, final, _, rime, weight in rows)
        return Halves(*({sound: normalised(runs) for sound, runs in half.items()} for half in (onsets, rimes)))


@cache
def split_run(run: str) -> tuple[str, str]:
    rime = _ONSET.sub("", run, count=1)
    return run.removesuffix(rime), rime


def grouped(counts: Iterable[tuple[str, str, float]]) -> dict[str, dict[str, float]]:
    groups: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for group, key, count in counts:
        groups[group][key] += count
    return groups


@cache
def _readings(language: str, character: str) -> dict[str, float]:
    shares = reading_table(language).get(character, {})
    return {syllable: share for syllable, share in shares.items() if share > _LEAST_READING}


def _split_jyutping(syllable: str) -> tuple[str, str]:
    final = _JYUTPING_INITIAL.sub("", syllable, count=1)
    return syllable.removesuffix(final), final


MANDARIN = Syllabary("mandarin", split_syllable)
CANTONESE = Syllabary("cantonese", _split_jyutping)
