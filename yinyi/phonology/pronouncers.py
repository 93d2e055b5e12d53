"""Pronouncers: each gives a term its possible readings, as phones."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from yinyi.phonology.phones import Phones, from_arpabet, from_romanised
from yinyi.phonology.sound_symbols import latin_letters, romanise, sound_symbols, symbol_readings
from yinyi.text.characters import HAN_RUN
from yinyi.text.scripts import HAN, KANA, LATIN

MOST_READINGS = 4
_LATIN_C_AND_X = {"ch": "ch", "ck": "k", "ce": "se", "ci": "si", "c": "k", "x": "ks"}
_C_AND_X = re.compile("|".join(_LATIN_C_AND_X))
_PINYIN_INITIALS = {"q": "ch", "x": "sh", "z": "ts"}


class Pronouncer(Protocol):
    def pronounce(self, terms: Sequence[str]) -> list[list[Phones]]:
        """For each term its readings, the likeliest first, in the phones of `phonology/data/phones.tsv`."""
        ...


class UniversalPronouncer:
    """Any script, by way of anyascii's romanisation."""

    def pronounce(self, terms: Sequence[str]) -> list[list[Phones]]:
        return [[from_romanised(romanise(symbols))] for symbols in sound_symbols(terms)]


class EnglishPronouncer:
    """As English would say it, and as it is spelt, since many names in English text are not English."""

    def pronounce(self, terms: Sequence[str]) -> list[list[Phones]]:
        from yinyi.phonology.english.letter_to_sound import pronounce

        words = latin_letters(terms)
        return [
            list(dict.fromkeys([from_arpabet(phonemes), _as_spelt(word)]))
            for word, phonemes in zip(words, pronounce(words), strict=True)
        ]


@dataclass(frozen=True)
class HanPronouncer:
    """The likeliest combinations of the characters' readings."""

    languages: tuple[str, ...] = ("zh", "ja")
    """`zh` for Mandarin and `ja` for Japanese."""

    def pronounce(self, terms: Sequence[str]) -> list[list[Phones]]:
        return [
            list(dict.fromkeys(reading for language in self.languages for reading in _readings(symbols, language)))
            for symbols in sound_symbols(terms)
        ]


@dataclass(frozen=True)
class ListedPronouncer:
    """The readings in a dictionary, and then those of another pronouncer."""

    listed: Mapping[str, Sequence[Phones]]
    otherwise: Pronouncer

    def pronounce(self, terms: Sequence[str]) -> list[list[Phones]]:
        return [
            list(dict.fromkeys([*self.listed.get(term, ()), *readings]))
            for term, readings in zip(terms, self.otherwise.pronounce(terms), strict=True)
        ]


def pronouncer_for(script: str, language: str) -> Pronouncer:
    if script == LATIN:
        return EnglishPronouncer()
    if script in (HAN, KANA):
        return HanPronouncer(("ja",) if language == "ja" or script == KANA else ("zh",))
    return UniversalPronouncer()


@cache
def reading_phones(reading: str, *, mandarin: bool) -> Phones:
    """The phones of one symbol's romanisation. Pinyin has its own values for q, x and z."""
    if mandarin and not reading.startswith("zh"):
        reading = _PINYIN_INITIALS.get(reading[:1], reading[:1]) + reading[1:]
    return from_romanised(reading)


def _as_spelt(word: str) -> Phones:
    return from_romanised(_C_AND_X.sub(lambda letters: _LATIN_C_AND_X[letters[0]], word))


def _readings(symbols: str, language: str) -> list[Phones]:
    if not HAN_RUN.search(symbols):
        return [from_romanised(romanise(symbols, language))]
    beam: list[tuple[float, Phones]] = [(1.0, ())]
    for symbol in symbols:
        extended = [
            (so_far * share, phones + reading_phones(reading, mandarin=language != "ja"))
            for so_far, phones in beam
            for reading, share in symbol_readings(symbol, language).items()
        ]
        beam = sorted(extended, reverse=True)[:MOST_READINGS]
    return [phones for _, phones in beam]
