"""Whole names into Chinese: each word spelt by itself and joined by a dot, in the region's own characters."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from yinyi.generation.han_names import han_readings
from yinyi.generation.letters import FACTS, sounded_letters
from yinyi.generation.pool import Ranking, Revision, joined, mixed
from yinyi.generation.speller import POOL_SIZE, Speller
from yinyi.phonology.facts import fact_rows
from yinyi.phonology.script_folding import to_traditional

DOT = "·"
ESTABLISHED_SHARE = 0.6
"""The probability that goes to an established spelling before the model has its say."""

_WORD = re.compile(r"[^\W_]+(?:['’ʼ`][^\W_]+)*")
_ALPHABETIC = re.compile("[A-Za-zÀ-ԯḀ-ỿ'’ʼ`]+")
_HYPHENS = frozenset("-‐‑–")


class Word(NamedTuple):
    written: str
    letters: str


Layout = list[str | Word]
"""A name as the words to spell and the fixed text around them."""


def to_chinese(
    speller: Speller, names: Sequence[str], region: str, top: int, *, fast: bool = False, revise: Revision | None = None
) -> list[Ranking]:
    habits = speller.regions[region]
    layouts = [lay_out(name) for name in names]
    words = list({part.letters: None for layout in layouts for part in layout if isinstance(part, Word)})
    rankings = speller.spell_fast(words, region, top) if fast else speller.spell(words, region, max(top, POOL_SIZE))
    by_letters = dict(zip(words, rankings, strict=True))

    def spelt(part: str | Word) -> Ranking:
        if isinstance(part, str):
            return [(to_traditional(part) if habits.is_traditional else part, 1.0)]
        ranking = by_letters[part.letters]
        if habits.forms:
            ranking = [(text.translate(habits.forms), p) for text, p in ranking]
        if not fast and part.letters in habits.established:
            ranking = mixed([(habits.established[part.letters], 1.0)], ESTABLISHED_SHARE, ranking, top)
        return revise(part.written, ranking) if revise else ranking

    results = []
    for name, layout in zip(names, layouts, strict=True):
        by_sound = joined([spelt(part) for part in layout], top) if layout else []
        is_established = all(part.letters in habits.established for part in layout if isinstance(part, Word))
        readings, share = ([], 0.0) if is_established else han_readings(name)
        if habits.is_traditional:
            readings = [(to_traditional(text), p) for text, p in readings]
        results.append(mixed(readings, share, by_sound, top))
    return results


def lay_out(name: str) -> Layout:
    """Given name first, initials kept, and Jr. or III as Chinese has them. Empty if no word can be spelt."""
    if name.isascii() and name.isalpha() and len(name) > 1:
        return [Word(name, name.lower())]
    text = _given_name_first(unicodedata.normalize("NFKC", name))
    matches = list(_WORD.finditer(text))
    layout: Layout = []
    before = after = joint = ""
    for index, match in enumerate(matches):
        word = match[0]
        characters, place = _name_words().get(word.lower(), ("", ""))
        is_last = index == len(matches) - 1
        if place == "first" and index and is_last:
            before = characters
        elif place == "last" and index and is_last and not word.istitle():
            after = characters
        elif place == "next" and not is_last:
            layout += [joint, characters]
            joint = ""
        else:
            letters = sounded_letters(word) if _ALPHABETIC.fullmatch(word) else ""
            is_initial = len(word) == 1 and word.isupper()
            layout += [joint, Word(word, letters) if letters and not is_initial else word]
            joint = "-" if text[match.end() : match.end() + 1] in _HYPHENS else DOT
    return list(filter(None, [before, *layout, after])) if any(isinstance(part, Word) for part in layout) else []


def _given_name_first(name: str) -> str:
    """Obama, Barack is Barack Obama; King, Jr. stays as it is."""
    surname, *rest = name.split(",")
    if rest and rest[0].strip(" .").lower() not in _name_words():
        return " ".join([rest[0], surname, *rest[1:]])
    return name


@cache
def _name_words() -> Mapping[str, tuple[str, str]]:
    return {word: (characters, place) for word, characters, place in fact_rows("name_words", FACTS)}
