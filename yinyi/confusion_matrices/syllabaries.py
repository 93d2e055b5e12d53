"""How a script's symbols share their sounds, and how a sound may be spelt before its own counts are seen.

Han characters share their syllables, and syllables their initials and finals. Any other symbol is a sound of its own,
and starts from the universal pronouncer's guess.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from yinyi.confusion_matrices.letter_odds import LETTER_SURPRISE, LETTERS
from yinyi.confusion_matrices.seed import Spellings, reading_spellings, seed_spellings
from yinyi.phonology.pronouncers import reading_phones
from yinyi.phonology.readings.characters import reading_table
from yinyi.phonology.romanisation.schemes import split_syllable
from yinyi.phonology.sound_symbols import symbol_readings
from yinyi.text.characters import is_han
from yinyi.text.facts import normalised

UnitCounts = Counter[tuple[str, str]]
"""By symbol and run of letters. A symbol that is not Han comes with the next one, and a skipped letter with none."""
WORD_END = " "

_ONSET = re.compile("y(?=[aeiou])|[^aeiouy]*")
_JYUTPING_INITIAL = re.compile("ng(?=[aeiou])|[gk]w|[^aeiouy]?")
_LEAST_READING = 0.05
_HAN_SKIPS = dict.fromkeys(LETTERS.symbols[1:], -3.0) | dict.fromkeys("nktdls", -2.0) | dict.fromkeys("hre", -1.5)
_EXPECTED_SKIPS = dict.fromkeys(LETTERS.symbols[1:], 0.3) | dict.fromkeys("aeiou", 18.0) | dict.fromkeys("hrwy", 2.0)
_EXPECTED_UNITS = 2000


@dataclass(frozen=True)
class Syllabary:
    """The sounds of any script, as the universal pronouncer reads it."""

    language: str
    usage: float = 1.0
    """How often names are rendered by these sounds."""
    least_run: float = 3e-5
    least_empty_run: float = 3e-5
    least_backing: float = 0.1
    """The share that is always left to the sound, however often a symbol was seen."""

    def readings(self, symbol: str) -> Mapping[str, float]:
        if not is_han(symbol):
            return {f"/{symbol}": 1.0}
        # Japanese writes foreign names in kana.
        return {} if self.language == "ja" else symbol_readings(symbol, self.language)

    def likeliest(self, symbol: str) -> str:
        return next(iter(self.readings(symbol)), "?")

    def by_sound(self, counts: UnitCounts) -> dict[str, dict[str, float]]:
        return grouped((self.likeliest(key[0]), run, count) for (key, run), count in counts.items() if key)

    def expected(self, counts: UnitCounts) -> Callable[[str], Spellings]:
        """P(run | sound), by what is known of other sounds."""

        def seed(sound: str) -> Spellings:
            if sound.startswith("/"):
                return seed_spellings(sound[1:], self.language)
            return reading_spellings(sound, reading_phones(sound, mandarin=True))

        return cache(seed)

    def skips(self, counts: UnitCounts) -> Mapping[str, float]:
        """The log-odds of each letter's going unrendered."""
        units = counts.total() + _EXPECTED_UNITS
        return {
            letter: min(math.log((counts["", letter] + expected) / units) + LETTER_SURPRISE, -1.5)
            for letter, expected in _EXPECTED_SKIPS.items()
        }


@dataclass(frozen=True, kw_only=True)
class HanSyllabary(Syllabary):
    """The syllables of a Chinese language, once there are counts enough for each initial and each final."""

    split: Callable[[str], tuple[str, str]]
    least_run: float = 1e-4
    least_empty_run: float = 3e-3
    """A character that stands for nothing opens a path from every cell, so only the usual ones may."""
    least_backing: float = 0.15

    def readings(self, symbol: str) -> Mapping[str, float]:
        return _readings(self.language, symbol)

    def expected(self, counts: UnitCounts) -> Callable[[str], Spellings]:
        """P(a run's opening consonants | initial) times P(the rest of the run | final)."""
        rows = [
            # The root keeps a few common syllables from speaking for all that share their initial or final.
            (*sounds, *split_run(run), count / scale)
            for syllable, runs in self.by_sound(counts).items()
            for sounds, scale in [(self.split(syllable), math.sqrt(100 + sum(runs.values())))]
            for run, count in runs.items()
        ]
        by_initial = grouped((initial, onset, weight) for initial, _, onset, _, weight in rows)
        by_final = grouped((final, rime, weight) for _, final, _, rime, weight in rows)
        onsets, rimes = ({sound: normalised(runs) for sound, runs in half.items()} for half in (by_initial, by_final))

        def joined(syllable: str) -> Spellings:
            initial, final = self.split(syllable)
            runs: dict[str, float] = defaultdict(float)
            for onset, onset_share in onsets.get(initial, {}).items():
                for rime, rime_share in rimes.get(final, {}).items():
                    if onset_share * rime_share < self.least_run:
                        break
                    runs[onset + rime] += onset_share * rime_share
            return runs

        return joined

    def skips(self, counts: UnitCounts) -> Mapping[str, float]:
        return _HAN_SKIPS


def in_context(symbols: str) -> list[str]:
    """A word's symbols as `UnitCounts` has them."""
    return [one if is_han(one) else one + other for one, other in zip(symbols, symbols[1:] + WORD_END, strict=False)]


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


MANDARIN = HanSyllabary("mandarin", split=split_syllable)
CANTONESE = HanSyllabary("cantonese", usage=0.15, least_run=2e-3, split=_split_jyutping)
