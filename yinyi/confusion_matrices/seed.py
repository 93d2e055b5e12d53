"""How a symbol is likely to be spelt in Latin letters, guessed from its universal reading alone. The EM starts here."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache

from yinyi.phonology.phones import Phones, feature_distance, from_romanised, inventory
from yinyi.phonology.sound_symbols import symbol_readings
from yinyi.text.facts import normalised

Spellings = Mapping[str, float]

_MOST_SPELLINGS = 80
_SHARPNESS = 1.7
_AS_ROMANISED = 0.25
_UNSPELT = {"vowel": 0.12, "weak": 0.15, "consonant": 0.01}
_UNWRITTEN_VOWEL = {"": 0.72, "a": 0.12, "e": 0.08, "o": 0.03, "i": 0.03, "u": 0.02}
"""What may follow a lone consonant: abjads and abugidas leave vowels unwritten, and English has silent ones."""
_SILENT_SYMBOL = {"": 0.7, "a": 0.06, "e": 0.08, "i": 0.03, "o": 0.03, "u": 0.02, "n": 0.04, "h": 0.02, "r": 0.02}


def seed_spellings(symbol: str, language: str) -> Spellings:
    spellings: Counter[str] = Counter()
    for reading, share in symbol_readings(symbol, language).items():
        spellings.update(_scaled(reading_spellings(reading, from_romanised(reading)), share))
    return _likeliest(spellings)


@cache
def reading_spellings(reading: str, phones: Phones) -> Spellings:
    """The romanisation itself, and every way to spell its phones or ones like them."""
    if not phones:
        return _SILENT_SYMBOL
    choices = [_phone_spellings(phone) for phone in phones]
    if all("consonant" in inventory()[phone].features for phone in phones):
        choices.append(_UNWRITTEN_VOWEL)
    spellings: Spellings = {"": 1.0}
    for choice in choices:
        extended: Counter[str] = Counter()
        for start, share in spellings.items():
            extended.update({start + run: share * weight for run, weight in choice.items()})
        spellings = _likeliest(extended)
    mixed = Counter(_scaled(spellings, 1 - _AS_ROMANISED))
    mixed.update({reading: _AS_ROMANISED})
    return _likeliest(mixed)


@cache
def _phone_spellings(phone: str) -> Spellings:
    spellings: Counter[str] = Counter()
    for name, other in inventory().items():
        spellings.update(_scaled(other.spellings, math.exp(-_SHARPNESS * feature_distance(phone, name))))
    unspelt = next(share for feature, share in _UNSPELT.items() if feature in inventory()[phone].features)
    return {**_scaled(_likeliest(spellings), 1 - unspelt), "": unspelt}


def _scaled(spellings: Spellings, factor: float) -> dict[str, float]:
    return {run: share * factor for run, share in spellings.items()}


def _likeliest(spellings: Counter[str]) -> Spellings:
    return normalised(dict(spellings.most_common(_MOST_SPELLINGS)))
