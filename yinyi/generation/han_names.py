"""Names that were in characters to begin with: Tsai Ing-wen is 蔡英文, and not a foreign name to spell by sound.

Each way to read the letters (a known name, a surname with a given name, a place) gives characters a joint
probability with them. Their sum, against the letters' probability as a foreign name, says whether to believe it.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from yinyi.alignment.model_file import Arrays, load_model, section
from yinyi.generation.pool import Ranking, joined, ranked
from yinyi.generation.speller_file import MODELS
from yinyi.phonology.readings.name_statistics import foreign_log_probability
from yinyi.phonology.romanisation.syllables import cuts_by
from yinyi.phonology.weighted_table import WeightedTable

MODEL = MODELS / "han_names.npz"
KIND, VERSION = "han-names", 1

# Each reading's odds against a foreign name, before the letters are seen.
PERSON_ODDS = {"mandarin": 0.3, "cantonese": 0.04, "korean": 0.04, "japanese": 0.04}
KNOWN_ODDS = 0.05
PLACE_ODDS = 0.01
LONE_SHARE = 0.02
"""How often a surname or a given name stands by itself."""
LONGER_NAME_SHARE = 0.1
GIVEN_NAME_FIRST = {"mandarin": 0.15, "cantonese": 0.15, "korean": 0.15, "japanese": 0.7}
GIVEN_NAME_LENGTHS = {1: 0.25, 2: 0.75}
MOST_WORDS = 5
LEAST_SHARE = 0.02
_KEPT = 24
# A quick first test, which most foreign words fail.
_TWO_MANDARIN_SYLLABLES = re.compile("(?:(?:[zcsj]h|hs|t[sz]|[sd]z|[^aeiou])?[aeiouvy]{1,3}(?:ng?|rh?|h)?){2}")


class Division(NamedTuple):
    odds: float
    parts: tuple[tuple[str, str], ...]
    """Each run of letters, after the table that gives its characters."""


def han_readings(key: str) -> tuple[Ranking, float]:
    """A name, as `name_key` gives it, in Simplified characters; and the probability that it is such a name at all."""
    words = key.split()
    return _weighed(words, _readings(words)) if 0 < len(words) <= MOST_WORDS else ([], 0.0)


def surname_readings(word: str) -> tuple[Ranking, float]:
    """The same for one word of a name that is otherwise foreign: the Yang of Andrew Yang."""
    return _weighed([word], _surnames(word))


def _weighed(words: Sequence[str], found: Iterable[Division]) -> tuple[Ranking, float]:
    if not (readings := list(found)):
        return [], 0.0
    total = sum(odds * math.prod(_mass(*part) for part in parts) for odds, parts in readings)
    share = total / (total + math.exp(sum(map(foreign_log_probability, words))))
    if share < LEAST_SHARE:
        return [], 0.0
    spelt = (joined([[("", odds / total)], *(_row(*part) for part in parts)], _KEPT) for odds, parts in readings)
    return ranked(chain.from_iterable(spelt), _KEPT), share


def _readings(words: list[str]) -> Iterator[Division]:
    letters = "".join(words)
    if letters in _table("known place"):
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
        if letters in _table("known person"):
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
        for husband in _surnames(words[0]):
            share = LONGER_NAME_SHARE * husband.odds / LONE_SHARE
            yield from (Division(share * odds, husband.parts + parts) for odds, parts in _full_names(words[1:]))


def _surnames(word: str) -> list[Division]:
    if word not in _all_surnames():
        return []
    return [
        each for origin, odds in PERSON_ODDS.items() for each in _cut([word], (f"{origin} surname",), odds * LONE_SHARE)
    ]


def _people(words: Sequence[str], origin: str, odds: float) -> Iterator[Division]:
    """The first word as a surname. A Japanese given name is listed whole, and the others by character."""
    if words[0] in _table(f"{origin} surname"):
        for length, share in ({1: 1.0} if origin == "japanese" else GIVEN_NAME_LENGTHS).items():
            for _, given in _cut(words[1:], (f"{origin} given",) * length, 1.0):
                yield Division(odds * share, ((f"{origin} surname", words[0]), *given))


def _cut(words: Sequence[str], tables: Sequence[str], odds: float) -> Iterator[Division]:
    """Each way to cut the words into one entry of each table."""
    for cut in cuts_by(words, list(map(_table, tables))):
        yield Division(odds, tuple(zip(tables, cut, strict=True)))


@cache
def _mass(table: str, letters: str) -> float:
    return sum(p for _, p in _row(table, letters))


@cache
def _row(table: str, letters: str) -> Ranking:
    return list(_table(table)[letters].items())


@cache
def _all_surnames() -> frozenset[str]:
    return frozenset(surname for origin in PERSON_ODDS for surname in _table(f"{origin} surname"))


@cache
def _table(name: str) -> WeightedTable:
    return WeightedTable(section(name, _arrays()))


@cache
def _arrays() -> Arrays:
    return load_model(MODEL, KIND, VERSION)
