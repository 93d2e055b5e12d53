"""The languages that a name may be read in, and how each rewrites a word's letters so that they show its sound."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from yinyi.errors import InputError
from yinyi.generation import FACTS
from yinyi.generation.letters import sounded_letters
from yinyi.text.facts import fact_rows

ENGLISH = "en"
_VOWELS = "aeiouyàáâãäåèéêëìíîïòóôõöøùúûüýAEIOU"


class Language(NamedTuple):
    code: str
    names: list[str]
    share: float
    """Of foreign names in the news. A language with none is never guessed."""
    trust: float
    """The weight of a word's respelling against the word as it is written."""
    accented: frozenset[str]
    origin: str
    """Set if its names have characters of their own."""

    def letters(self, word: str) -> str:
        """The word in a to z, as a speaker of the language says it: Siobhán is shivon in Irish."""
        respelt = unicodedata.normalize("NFKC", word).lower()
        for pattern, replacement in _rules(self.code):
            respelt = pattern.sub(replacement, respelt)
        return sounded_letters(respelt) or sounded_letters(word)


@cache
def languages() -> Mapping[str, Language]:
    rows = ([*row, "", ""][:6] for row in fact_rows("languages", FACTS))
    return {
        code: Language(code, names.split(), float(share), float(trust), frozenset(accented), origin)
        for code, names, share, trust, accented, origin in rows
    }


def language_named(name: str) -> Language:
    """The language with this code or English name, in any case. `pt-BR` is `pt`."""
    wanted = re.split("[-_]", name.strip().lower())[0]
    for language in languages().values():
        if wanted in (language.code, *language.names):
            return language
    choices = ", ".join(f"{each.code} ({each.names[0].title()})" for each in languages().values())
    raise InputError(f"cannot read names in {name!r}: choose from {choices}")


@cache
def _rules(code: str) -> list[tuple[re.Pattern[str], str]]:
    rows = fact_rows("language_respellings", FACTS)
    rules = (rule.rpartition("=") for language, cell in rows if language == code for rule in cell.split())
    return [(re.compile(_with_classes(pattern)), replacement) for pattern, _, replacement in rules]


def _with_classes(pattern: str) -> str:
    in_brackets = re.sub(r"V(?=[^\[]*\])", _VOWELS, pattern)
    return in_brackets.replace("V", f"[{_VOWELS}]").replace("C", f"[^{_VOWELS}]")
