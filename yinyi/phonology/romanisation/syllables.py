"""Text-based syllabification: cutting a romanised name into Mandarin syllables by longest match."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache
from operator import contains
from typing import NamedTuple

from yinyi.phonology.romanisation.schemes import SCHEMES, syllable_table
from yinyi.text.characters import HAN_RANGES

Index = Mapping[str, Mapping[str, float]]
"""Spelling, then syllable, to how readily the one is written for the other."""

MIXED = "mixed"
LONGEST_SPELLING = 7
DROPPED_APOSTROPHE, DROPPED_UMLAUT = 0.7, 0.3

_APOSTROPHES = re.compile("[’‘ʻʼʽ`´′]")
_PIECE = re.compile(rf"(?:[^\W\d_{HAN_RANGES}]|(?<=[ptkszh])'(?=\w))+")
# What is not a letter of any scheme: tone marks, and the accents of ê and ŭ.
_ACCENTS = re.compile("[\u0300-\u0307\u0309-\u036f]")


class Syllable(NamedTuple):
    text: str
    pinyin: Mapping[str, float]
    """What it may stand for. Wade-Giles `chu` is four syllables once apostrophes and umlauts are dropped."""


def pieces(name: str) -> list[str]:
    """The lower-case runs of letters between spaces, hyphens, tone numbers and dividing apostrophes (Xi'an)."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", _APOSTROPHES.sub("'", name)))
    letters = re.sub("(?<=[a-z]{2})(?=[A-Z][a-z])", " ", letters).lower()
    # After an h that ends a syllable (Chih'an), an apostrophe divides.
    letters = re.sub("(?<=[ie]h)'|(?<=rh)'", " ", letters)
    return _PIECE.findall(unicodedata.normalize("NFC", letters.replace("u:", "ü")))


def scheme_cuts(parts: list[str]) -> dict[str, list[Syllable]]:
    """The vote: a scheme stands if every syllable allows it.

    The name is a mixture if no scheme has all the votes, or only by breaking a syllable (hwa-li-an for Hwalian).
    """
    cuts = {scheme: syllables for scheme in SCHEMES if (syllables := cut_name(parts, scheme))}
    if all(_is_broken(syllables, parts) for syllables in cuts.values()):
        mixed = cut_name(parts, MIXED)
        if mixed and all(len(mixed) < len(syllables) for syllables in cuts.values()):
            return {MIXED: mixed}
    return cuts


def _is_broken(syllables: list[Syllable], parts: list[str]) -> bool:
    return sum(syllable.text[0] in "aeiou" for syllable in syllables) > sum(part[0] in "aeiou" for part in parts)


def cut_name(parts: list[str], scheme: str) -> list[Syllable] | None:
    """The syllables of a name's `pieces` in one scheme, or in any for `MIXED`. None if it has no such reading."""
    index = spelling_index(scheme, marks_aspiration=any("'" in part for part in parts))
    cuts = [cut(part, index) for part in parts]
    return [syllable for found in cuts for syllable in found] if cuts and all(cuts) else None


def cuts_by(words: Sequence[str], tables: Sequence[Container[str]]) -> Iterator[tuple[str, ...]]:
    """Each way to cut the words into one spelling of each table, longest first. None reaches across two words."""
    if len(tables) <= 1 or not words:
        if len(words) == len(tables) and all(map(contains, tables, words)):
            yield tuple(words)
        return
    word, *rest = words
    for size in range(min(len(word), LONGEST_SPELLING), 0, -1):
        if word[:size] in tables[0]:
            after = [word[size:], *rest] if word[size:] else rest
            yield from ((word[:size], *others) for others in cuts_by(after, tables[1:]))


def cut(piece: str, index: Index) -> list[Syllable]:
    """The fewest syllables, and among equals the longest first. Empty if there is no way.

    A syllable inside a word seldom starts with a vowel, so Jinan is ji-nan although jin is the longer match.
    """
    # From each place to the end: the syllables, those that start with a vowel, and where the first one ends, negated.
    best = {len(piece): (0, 0, 0)}
    for start in reversed(range(len(piece))):
        ways = [
            (best[end][0] + 1, best[end][1] + (piece[start] in "aeio"), -end)
            for end in range(start + 1, min(start + LONGEST_SPELLING, len(piece)) + 1)
            if end in best and piece[start:end] in index
        ]
        if ways:
            best[start] = min(ways)
    syllables, start = [], 0
    while start < len(piece) and start in best:
        text = piece[start : -best[start][2]]
        syllables.append(Syllable(text, index[text]))
        start += len(text)
    return syllables


@cache
def spelling_index(scheme: str, *, marks_aspiration: bool = False) -> Index:
    """Writers drop umlauts, and unless `marks_aspiration`, apostrophes too."""
    index: dict[str, dict[str, float]] = defaultdict(dict)
    for table in map(syllable_table, SCHEMES if scheme == MIXED else [scheme]):
        for syllable, spellings in table.items():
            for spelling in spellings:
                written = spelling if marks_aspiration else spelling.replace("'", "")
                index[written.replace("ü", "u")].setdefault(syllable, DROPPED_UMLAUT)
                index[written][syllable] = 1.0 if written == spelling else DROPPED_APOSTROPHE
    return dict(index)
