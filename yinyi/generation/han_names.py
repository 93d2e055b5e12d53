"""Names that were in characters to begin with: Tsai Ing-wen is 蔡英文, and not a foreign name to spell by sound.

Each way to read the letters (a known name, a surname with a given name, a place) gives characters a joint
probability with them. Their sum, against the letters' probability as a foreign name, says whether to believe it.
"""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from yinyi.alignment.model_file import Arrays, load_model, section
from yinyi.generation.pool import Ranking, joined, ranked
from yinyi.generation.speller_file import MODELS
from yinyi.phonology.letter_to_sound import plain_letters
from yinyi.phonology.name_statistics import foreign_log_probability
from yinyi.phonology.weighted_table import WeightedTable

MODEL = MODELS / "han_names.npz"
KIND, VERSION = "han-names", 1

# Each reading's odds against a foreign name, before the letters are seen.
PERSON_ODDS = {"mandarin": 0.3, "cantonese": 0.04, "korean": 0.04}
KNOWN_ODDS = 0.05
PLACE_ODDS = 0.01
LONE_ODDS = 0.005
"""Of a surname or a given name by itself."""
GIVEN_NAME_FIRST = 0.15
LONGEST_SYLLABLE = 7
MOST_PIECES = 4
LEAST_SHARE = 0.02
_KEPT = 24
# A quick first test, which most foreign words fail.
_MANDARIN_SHAPE = re.compile("(?:(?:[zcsj]h|hs|t[sz]|[sd]z|[^aeiou])?[aeiouvy]{1,3}(?:ng?|rh?|h)?){1,3}")
_DIVIDERS = re.compile(r"[\s,‐‑–-]+")


def han_readings(name: str) -> tuple[Ranking, float]:
    """The name in Simplified characters, and the probability that it is such a name at all."""
    pieces = [letters for piece in _DIVIDERS.split(name) if (letters := plain_letters(piece))]
    if not 0 < len(pieces) <= MOST_PIECES:
        return [], 0.0
    if not (rankings := list(_readings(pieces))):
        return [], 0.0
    readings = ranked(chain.from_iterable(rankings), _KEPT)
    total = sum(p for _, p in readings)
    share = total / (total + math.exp(sum(map(foreign_log_probability, pieces))))
    return ([(text, p / total) for text, p in readings], share) if share >= LEAST_SHARE else ([], 0.0)


def _readings(pieces: list[str]) -> Iterator[Ranking]:
    known = _table("known")
    for letters in dict.fromkeys(("".join(pieces), "".join(pieces[-1:] + pieces[:-1]))):
        if letters in known:
            yield [(text, KNOWN_ODDS * p) for text, p in known[letters].items()]
    if len(pieces) == 1:
        if not _MANDARIN_SHAPE.fullmatch(pieces[0]):
            return
        yield from _spelt(pieces, ("mandarin surname",), LONE_ODDS)
        yield from _spelt(pieces, ("mandarin given", "mandarin given"), LONE_ODDS)
        yield from _spelt(pieces, ("place", "place end"), PLACE_ODDS)
        yield from _spelt(pieces, ("place", "place", "place end"), PLACE_ODDS / 4)
        return
    for origin, odds in PERSON_ODDS.items():
        surname, given = f"{origin} surname", f"{origin} given"
        for order, share in ((pieces, 1 - GIVEN_NAME_FIRST), (pieces[-1:] + pieces[:-1], GIVEN_NAME_FIRST)):
            for family in _spelt(order[:1], (surname,), odds * share):
                for personal in (*_spelt(order[1:], (given,), 0.25), *_spelt(order[1:], (given, given), 0.75)):
                    yield joined([family, personal], _KEPT)
    yield from _spelt(pieces, ("mandarin given", "mandarin given"), LONE_ODDS)
    yield from _spelt(pieces, ("cantonese place",) * len(pieces), PLACE_ODDS)


def _spelt(pieces: Sequence[str], tables: Sequence[str], odds: float) -> Iterator[Ranking]:
    """For each way to cut the pieces into one syllable of each table, its characters."""
    for syllables in _cuts(pieces, tables):
        parts = [list(_table(table)[syllable].items()) for table, syllable in zip(tables, syllables, strict=True)]
        yield joined([[("", odds)], *parts], _KEPT)


def _cuts(pieces: Sequence[str], tables: Sequence[str]) -> Iterator[tuple[str, ...]]:
    piece, *rest = pieces
    syllables = _syllables(tables[0])
    if len(tables) == 1:
        if not rest and piece in syllables:
            yield (piece,)
        return
    for size in range(1, min(len(piece), LONGEST_SYLLABLE) + 1):
        if piece[:size] in syllables and (after := [piece[size:], *rest] if piece[size:] else rest):
            for others in _cuts(after, tables[1:]):
                yield piece[:size], *others


@cache
def _syllables(table: str) -> frozenset[str]:
    return frozenset(_table(table))


@cache
def _table(name: str) -> WeightedTable:
    return WeightedTable(section(name, _arrays()))


@cache
def _arrays() -> Arrays:
    return load_model(MODEL, KIND, VERSION)
