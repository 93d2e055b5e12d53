"""Phones that all languages share here, and how far apart their features put them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from yinyi.phonology import FACTS
from yinyi.text.facts import fact_rows, weighted

Phones = tuple[str, ...]

# Borrowing keeps where and how a consonant is made, and plays loose with voicing and with vowels.
_FEATURE_WEIGHTS = {"consonant": 2.0, "labial": 2.0, "coronal": 1.5, "dorsal": 1.5, "nasal": 2.0, "liquid": 2.0}
_FEATURE_WEIGHTS |= {"voiced": 1.5, "lateral": 1.5, "stop": 1.0, "fricative": 1.0, "sibilant": 1.5, "palatal": 1.2}
_MINOR_FEATURE = 0.6
_DIPHTHONGS: dict[str, Phones] = {"AY": ("a", "i"), "AW": ("a", "u"), "OY": ("o", "i"), "ER": ("&", "r")}


@dataclass(frozen=True)
class Phone:
    features: frozenset[str]
    romanised: list[str]
    arpabet: list[str]
    spellings: Mapping[str, float]
    """How Latin names spell it."""
    finer: list[str]
    """The WorldBet phones that count as this one."""


@cache
def inventory() -> dict[str, Phone]:
    return {
        name: Phone(frozenset(features.split()), romanised.split(), arpabet.split(), weighted(spelt), finer.split())
        for name, features, romanised, arpabet, spelt, finer in fact_rows("phones", FACTS)
    }


def feature_distance(first: str, second: str) -> float:
    """The summed weights of the features that only one of two phones has."""
    differing = inventory()[first].features ^ inventory()[second].features
    return sum(_FEATURE_WEIGHTS.get(feature, _MINOR_FEATURE) for feature in sorted(differing))


def from_romanised(letters: str) -> Phones:
    """The phones of a romanisation. A doubled consonant is one."""
    pattern, phones = _romanised()
    return tuple(phones[run] for run in pattern.findall(re.sub(r"([^aeiou])\1", r"\1", letters)))


def from_arpabet(phonemes: Iterable[str]) -> Phones:
    return tuple(phone for phoneme in phonemes for phone in _arpabet()[phoneme])


def from_worldbet(symbols: Iterable[str]) -> Phones:
    """Finer phones become the nearest of ours, and marks of length, stress and tone are dropped."""
    pattern, phones = _worldbet()
    return tuple(phones[run] for symbol in symbols for run in pattern.findall(symbol.partition("_")[0]))


@cache
def _romanised() -> tuple[re.Pattern[str], dict[str, str]]:
    return _longest_first({run: name for name, phone in inventory().items() for run in phone.romanised})


@cache
def _worldbet() -> tuple[re.Pattern[str], dict[str, str]]:
    return _longest_first({run: name for name, phone in inventory().items() for run in (name, *phone.finer)})


@cache
def _arpabet() -> dict[str, Phones]:
    return {**{phoneme: (name,) for name, phone in inventory().items() for phoneme in phone.arpabet}, **_DIPHTHONGS}


def _longest_first(phones: dict[str, str]) -> tuple[re.Pattern[str], dict[str, str]]:
    return re.compile("|".join(map(re.escape, sorted(phones, key=len, reverse=True)))), phones
