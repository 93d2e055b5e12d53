"""Phoneme-based syllabification: English phonemes regrouped into syllables of the shape that Mandarin allows."""

from collections.abc import Sequence
from typing import NamedTuple

VOWELS = frozenset({"AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW"})
NASALS = frozenset({"M", "N", "NG"})


class SpokenSyllable(NamedTuple):
    """Each part is an ARPAbet phoneme or empty. A consonant that stands alone is an onset with no vowel."""

    onset: str = ""
    vowel: str = ""
    coda: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def syllabify(phonemes: Sequence[str]) -> list[SpokenSyllable]:
    """A syllable is an onset and a vowel, with a coda only if it is a nasal: Clinton is K, L IH N, T AH N.

    A nasal before a vowel opens the next syllable, apart from NG, which never opens one.
    """
    syllables: list[SpokenSyllable] = []
    for phoneme, following in zip(phonemes, [*phonemes[1:], ""], strict=False):
        onset, vowel, coda = syllables[-1] if syllables else ("", "", "")
        if phoneme in VOWELS and onset and not vowel:
            syllables[-1] = SpokenSyllable(onset, phoneme)
        elif phoneme in VOWELS:
            syllables.append(SpokenSyllable(vowel=phoneme))
        elif phoneme in NASALS and vowel and not coda and (phoneme == "NG" or following not in VOWELS):
            syllables[-1] = SpokenSyllable(onset, vowel, phoneme)
        else:
            syllables.append(SpokenSyllable(phoneme))
    return syllables
