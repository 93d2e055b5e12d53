"""Hangul syllables and their letters (jamo)."""

from functools import cache
from typing import NamedTuple

ONSETS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
NO_CODA = "-"
CODAS = NO_CODA + "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"

SILENT = "ㅇ"
PLAIN = "ㄱㄷㅂㅅㅈ"
"""The onsets that can become tense."""
SONORANTS = "ㄴㄹㅁㅇ"
Y_VOWELS = "ㅑㅒㅕㅖㅛㅠ"


class Syllable(NamedTuple):
    onset: str
    vowel: str
    coda: str


def is_syllable(character: str) -> bool:
    return "가" <= character <= "힣"


@cache
def split(syllable: str) -> Syllable:
    rest, coda = divmod(ord(syllable) - ord("가"), len(CODAS))
    onset, vowel = divmod(rest, len(VOWELS))
    return Syllable(ONSETS[onset], VOWELS[vowel], CODAS[coda])


@cache
def join(onset: str, vowel: str, coda: str) -> str:
    return chr(ord("가") + (ONSETS.index(onset) * len(VOWELS) + VOWELS.index(vowel)) * len(CODAS) + CODAS.index(coda))
