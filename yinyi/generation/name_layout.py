"""A whole name as Chinese arranges it: the words to spell, and the dots, initials and fixed words around them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from yinyi.generation import FACTS
from yinyi.generation.letters import name_key, sounded_letters
from yinyi.text.characters import HYPHENS, NAME_DOT
from yinyi.text.facts import fact_rows

_WORD = re.compile(r"[^\W_]+(?:['’ʼ`][^\W_]+)*")
# Latin, Greek and Cyrillic.
_ALPHABETIC = re.compile("[A-Za-zÀ-ԯḀ-ỿ'’ʼ`]+")
_HYPHENS = frozenset(HYPHENS)


class Word(NamedTuple):
    written: str
    letters: str


Layout = list[str | Word]


def lay_out(name: str) -> Layout:
    """Given name first, initials kept, particles joined, and Jr., III or Dr as Chinese has them.

    Empty if no word can be spelt.
    """
    if name.isascii() and name.isalpha() and len(name) > 1:
        return [Word(name, name.lower())]
    text = _given_name_first(unicodedata.normalize("NFKC", name))
    words = [(match[0], text[match.end() : match.end() + 1] in _HYPHENS) for match in _WORD.finditer(text)]
    before = after = joint = ""
    if len(words) > 1 and (after := _fixed("title last").get(words[0][0].lower(), "")):
        del words[0]
    if len(words) > 1 and (before := _fixed("suffix first").get(words[-1][0].lower(), "")):
        del words[-1]
    # With a full stop, the V of "Smith V." is an initial.
    if len(words) > 1 and text.endswith(words[-1][0]) and words[-1][0] in _fixed("numeral"):
        after = _fixed("numeral")[words.pop()[0]] + after

    layout: Layout = [before]
    for index, (word, is_hyphenated) in enumerate(words, 1):
        layout.append("" if word.isdigit() and joint == NAME_DOT else joint)
        particle = _particle(word, is_hyphenated) if index < len(words) else None
        layout.append(_part(word) if particle is None else particle)
        joint = "" if particle is not None else "-" if is_hyphenated else NAME_DOT
    return list(filter(None, [*layout, after])) if any(isinstance(part, Word) for part in layout) else []


def _part(word: str) -> str | Word:
    """Initials, numbers and words in other scripts stay as they are."""
    is_initial = len(word) == 1 and word.isupper()
    letters = sounded_letters(word) if _ALPHABETIC.fullmatch(word) and not is_initial else ""
    return Word(word, letters) if letters else word


def _particle(word: str, is_hyphenated: bool) -> str | None:
    key = name_key(word)
    if key in _fixed("lower-case particle") and (word.islower() or (is_hyphenated and key == "al")):
        return _fixed("lower-case particle")[key]
    return _fixed("particle").get(key)


def _given_name_first(name: str) -> str:
    """Obama, Barack is Barack Obama; King, Jr. stays as it is."""
    surname, *rest = name.split(",")
    if (
        rest
        and (second := rest[0].strip(" .")).lower() not in _fixed("suffix first")
        and second not in _fixed("numeral")
    ):
        return " ".join([rest[0], surname, *rest[1:]])
    return name


@cache
def _fixed(kind: str) -> Mapping[str, str]:
    return dict(entry.split("=") for entry in dict(fact_rows("name_words", FACTS))[kind].split())
