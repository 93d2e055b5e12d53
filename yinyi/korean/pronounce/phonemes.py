"""Pronounced Hangul as symbols for a synthesiser."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from yinyi.korean.facts import rows
from yinyi.korean.syllables import NO_CODA, SONORANTS, Y_VOWELS, split

_WORD = re.compile("[가-힣]+")
_SILENT_ONSET = "\u110b"
_BARE_VOWEL = re.compile("(?<![\u1100-\u1112])(?=[\u1161-\u1175])")


class _Sounds(NamedTuple):
    plain: str
    voiced: str = ""
    coda: str = ""


def to_jamo(text: str) -> str:
    """One conjoining jamo (U+1100 to U+11FF) for each sound, so onsets and codas differ and silent ㅇ is left out."""
    return _WORD.sub(lambda word: unicodedata.normalize("NFD", word[0]).replace(_SILENT_ONSET, ""), text)


def from_jamo(jamo: str) -> str:
    """The inverse of `to_jamo` for one word. Empty if the jamo do not make whole syllables."""
    word = unicodedata.normalize("NFC", _BARE_VOWEL.sub(_SILENT_ONSET, jamo))
    return word if _WORD.fullmatch(word) else ""


def to_ipa(text: str) -> str:
    return _WORD.sub(lambda word: _word_in_ipa(word[0]), text)


def _word_in_ipa(word: str) -> str:
    sounds, said, previous = _sounds(), "", None
    for onset, vowel, coda in map(split, word):
        consonant = sounds[onset].plain
        if previous and previous in NO_CODA + SONORANTS:
            consonant = "l" if previous == onset == "ㄹ" else sounds[onset].voiced or consonant
        if vowel in Y_VOWELS + "ㅣㅟ":
            consonant = consonant.replace("s", "ɕ")
        said += consonant + sounds[vowel].plain + (sounds[coda].coda if coda in sounds else "")
        previous = coda
    return said


@cache
def _sounds() -> dict[str, _Sounds]:
    return {letter: _Sounds(*sounds) for letter, *sounds in rows("ipa")}
