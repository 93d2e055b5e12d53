"""The two sides of a pair as the phoneme and syllable matrices see them.

An English syllable fills an onset slot and a vowel slot, either of which may be marked empty, and perhaps a coda slot.
A Mandarin syllable is an initial and a final.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, islice

from yinyi.alignment.symbols import Run
from yinyi.phonology.english.letter_to_sound import pronounce
from yinyi.phonology.english.syllabification import SpokenSyllable, syllabify
from yinyi.phonology.readings.characters import mandarin_readings
from yinyi.phonology.romanisation.schemes import split_syllable

NO_ONSET, NO_VOWEL = "^", "_"

_WORD = re.compile(r"[^\s\-‐–.,·]+")
_AFTER_GLIDE = re.compile("^[iu](?=[aeo])")


def spoken_syllables(latins: Sequence[str]) -> list[list[SpokenSyllable]]:
    """Of each name, word after word."""
    words = [_WORD.findall(latin) for latin in latins]
    syllables = map(syllabify, pronounce(list(chain.from_iterable(words))))
    return [list(chain.from_iterable(islice(syllables, len(own)))) for own in words]


def slots(syllables: Iterable[SpokenSyllable]) -> Run:
    return tuple(chain.from_iterable(map(_slots, syllables)))


def slots_of(latins: Sequence[str]) -> list[Run]:
    distinct = list(dict.fromkeys(latins))
    found = dict(zip(distinct, map(slots, spoken_syllables(distinct)), strict=True))
    return [found[latin] for latin in latins]


def written(run: Run) -> str:
    """The phonemes alone, for a person to read."""
    return " ".join(slot.upper() for slot in run if slot not in (NO_ONSET, NO_VOWEL))


def pinyin(native: str) -> Run:
    """Each character's likeliest reading. Dots, spaces and whatever else has none are left out."""
    return tuple(readings[0] for readings in map(mandarin_readings, native) if readings)


def initials_and_finals(syllables: Iterable[str]) -> Run:
    return tuple(chain.from_iterable(map(halves, syllables)))


@cache
def halves(syllable: str) -> tuple[str, str]:
    """Y and w count as initials, since they stand for English onsets: `wei` is w and ei. The final of `ye` is ê."""
    initial, final = split_syllable(syllable)
    final = "ê" if final == "ie" else final
    if syllable[0] in "yw":
        return syllable[0], _AFTER_GLIDE.sub("", final)
    return initial or NO_ONSET, final


@cache
def _slots(syllable: SpokenSyllable) -> Run:
    opening = (syllable.onset or NO_ONSET, syllable.vowel or NO_VOWEL)
    return (*opening, syllable.coda.lower()) if syllable.coda else opening
