"""Names that were in characters to begin with: Tsai Ing-wen is 蔡英文, and not a foreign name to spell by sound.

Each way to read the letters (a known name, a surname with a given name, a place) gives characters a joint
probability with them. Their sum, against the letters' probability as a foreign name, says whether to believe it.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from yinyi.alignment.model_file import Arrays, load_model, section
from yinyi.generation import MODELS
from yinyi.generation.pool import Ranking, joined, ranked
from yinyi.phonology.readings.name_statistics import foreign_log_probability
from yinyi.phonology.romanisation.syllables import cuts_by
from yinyi.phonology.weighted_table import WeightedTable

MODEL = MODELS / "han_names.npz"
KIND, VERSION = "han-names", 1

# Each reading's odds against a foreign name, before the letters are seen.
PERSON_ODDS = {"mandarin": 0.3, "cantonese": 0.04, "korean": 0.04, "japanese": 0.04, "vietnamese": 0.01}
KNOWN_ODDS = 0.05
PLACE_ODDS = 0.01
LONE_SHARE = 0.02
"""How often a surname or a given name stands by itself."""
LONGER_NAME_SHARE = 0.1
GIVEN_NAME_FIRST = {"mandarin": 0.15, "cantonese": 0.15, "korean": 0.15, "japanese": 0.7, "vietnamese": 0.15}
LONE_JAPANESE_SHARE = 0.5
"""The press calls the Japanese by their surnames."""
GIVEN_NAME_LENGTHS = {"japanese": {1: 1.0}, "vietnamese": {1: 0.15, 2: 0.7, 3: 0.15}}
"""In entries of their tables. A Japanese given name is listed whole, and the others by character."""
USUAL_LENGTHS = {1: 0.25, 2: 0.75}
STATED_ODDS, UNSTATED_ODDS = 1e5, 0.05
"""What a stated language does to the odds: one whose names are in characters, and any other."""
MOST_WORDS = 5
LEAST_SHARE = 0.02
_KEPT = 24
# A quick first test, which most foreign words fail.
_TWO_MANDARIN_SYLLABLES = re.compile("(?:(?:[zcsj]h|hs|t[sz]|[sd]z|[^aeiou])?[aeiouvy]{1,3}(?:ng?|rh?|h)?){2}")
_MAY_BE_JAPANESE = re.compile("[^lqvx]*(?:[aeioun]|[ou]h)")
_JAPANESE_RESPELLINGS = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        ("o(?:u(?!e|chi)|o(?!ka)|h(?![aeiou]))", "o"),
        ("u(?:u(?!ra|chi)|h(?![aeiou]))", "u"),
        ("m(?=[bmp])", "n"),
        ("s(?:(?=i)|y)", "sh"),
        ("t(?:(?=i)|y)", "ch"),
        ("tu", "tsu"),
        ("(?<![cs])hu", "fu"),
        ("z(?:(?=i)|y)|jy", "j"),
    )
]


class Division(NamedTuple):
    odds: float
    parts: tuple[tuple[str, str], ...]
    """Each run of letters, after the table that gives its characters."""


def han_readings(key: str, origin: str | None = None) -> tuple[Ranking, float]:
    """A name, as `name_key` gives it, in Simplified characters; and the probability that it is such a name at all.

    `origin` is that of the language stated for it, and empty if that language's names are not in characters.
    """
    words = key.split()
    return _weighed(words, _readings(words), origin) if 0 < len(words) <= MOST_WORDS else ([], 0.0)


def surname_readings(word: str, origin: str | None = None) -> tuple[Ranking, float]:
    """The same for one word of a name that is otherwise foreign: the Yang of Andrew Yang."""
    return _weighed([word], _surnames(word), origin)


@lru_cache(1 << 12)
def usual_hepburn(word: str) -> str:
    """A Japanese word as the press prints it, however its long vowels were spelt: Satou and Satoh are sato."""
    for pattern, usual in _JAPANESE_RESPELLINGS:
        word = pattern.sub(usual, word)
    return word


def _weighed(words: Sequence[str], found: Iterable[Division], origin: str | None) -> tuple[Ranking, float]:
    readings = [each for each in found if not origin or _is_of(origin, each)]
    if not readings:
        return [], 0.0
    total = sum(odds * math.prod(_mass(*part) for part in parts) for odds, parts in readings)
    stated = 1 if origin is None else STATED_ODDS if origin else UNSTATED_ODDS
    share = total / (total + math.exp(sum(map(foreign_log_probability, words))) / stated)
    if share < LEAST_SHARE:
        return [], 0.0
    spelt = (joined([[("", odds / total)], *(_row(*part) for part in parts)], _KEPT) for odds, parts in readings)
    return ranked(chain.from_iterable(spelt), _KEPT), share


def _is_of(origin: str, division: Division) -> bool:
    table = division.parts[0][0]
    return table.startswith((origin, "known")) or (origin == "mandarin" and table == "place")


def _readings(words: list[str]) -> Iterator[Division]:
    letters = "".join(words)
    if letters in han_table("known place"):
        yield Division(KNOWN_ODDS, (("known place", letters),))
    if len(words) == 1:
        yield from _surnames(letters)
        if not _TWO_MANDARIN_SYLLABLES.fullmatch(letters):
            return
    else:
        yield from _full_names(words)
        yield from _cut(words, ("cantonese place",) * len(words), PLACE_ODDS)
    yield from _cut(words, ("mandarin given", "mandarin given"), PERSON_ODDS["mandarin"] * LONE_SHARE)
    yield from _cut(words, ("place", "place end"), PLACE_ODDS)


def _full_names(words: list[str]) -> Iterator[Division]:
    turned = words[-1:] + words[:-1]
    for letters in dict.fromkeys(("".join(words), "".join(turned))):
        if letters in han_table("known person"):
            yield Division(KNOWN_ODDS, (("known person", letters),))
    for origin, odds in PERSON_ODDS.items():
        yield from _people(words, origin, odds * (1 - GIVEN_NAME_FIRST[origin]))
        yield from _people(turned, origin, odds * GIVEN_NAME_FIRST[origin])
    if len(words) > 3:
        # An English name at either end goes unwritten: Joshua Wong Chi-fung.
        for english, others in ((words[0], words[1:]), (words[-1], words[:-1])):
            share = LONGER_NAME_SHARE * math.exp(foreign_log_probability(english))
            yield from (Division(share * odds, parts) for odds, parts in _full_names(others))
        # A husband's surname comes before her own: Lam Cheng Yuet-ngor.
        for husband in _surnames(words[0]) if words[0] in _all_surnames() else ():
            share = LONGER_NAME_SHARE * husband.odds / LONE_SHARE
            yield from (Division(share * odds, husband.parts + parts) for odds, parts in _full_names(words[1:]))


def _surnames(word: str) -> list[Division]:
    found: list[Division] = []
    if word in _all_surnames():
        for origin in PERSON_ODDS.keys() - {"japanese"}:
            found += _cut([word], (f"{origin} surname",), PERSON_ODDS[origin] * LONE_SHARE)
    if _MAY_BE_JAPANESE.fullmatch(word):
        found += _cut([usual_hepburn(word)], ("japanese surname",), PERSON_ODDS["japanese"] * LONE_JAPANESE_SHARE)
    return sorted(found)


def _people(words: Sequence[str], origin: str, odds: float) -> Iterator[Division]:
    """The first word as a surname, and the others as a given name."""
    if origin == "japanese" and all(map(_MAY_BE_JAPANESE.fullmatch, words)):
        words = list(map(usual_hepburn, words))
    if words[0] in han_table(f"{origin} surname"):
        for length, share in GIVEN_NAME_LENGTHS.get(origin, USUAL_LENGTHS).items():
            for _, given in _cut(words[1:], (f"{origin} given",) * length, 1.0):
                yield Division(odds * share, ((f"{origin} surname", words[0]), *given))


def _cut(words: Sequence[str], tables: Sequence[str], odds: float) -> Iterator[Division]:
    """Each way to cut the words into one entry of each table."""
    for cut in cuts_by(words, list(map(han_table, tables))):
        yield Division(odds, tuple(zip(tables, cut, strict=True)))


@cache
def _mass(table: str, letters: str) -> float:
    return sum(p for _, p in _row(table, letters))


@cache
def _row(table: str, letters: str) -> Ranking:
    return list(han_table(table)[letters].items())


@cache
def _all_surnames() -> frozenset[str]:
    return frozenset(
        surname for origin in PERSON_ODDS.keys() - {"japanese"} for surname in han_table(f"{origin} surname")
    )


@cache
def han_table(name: str) -> WeightedTable:
    return WeightedTable(section(name, _arrays()))


@cache
def _arrays() -> Arrays:
    return load_model(MODEL, KIND, VERSION)
