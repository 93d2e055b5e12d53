"""A Latin word as its parts: acronyms (FBI, but not NASA), what tables settle, and the rest for the loanword model."""

import re
from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from yinyi.korean.facts import readings, word_list
from yinyi.korean.morphology import REMEMBERED_WORDS
from yinyi.korean.numbers.numerals import ENGLISH, sino

LONGEST_WORD = 30
"""A longer run of letters goes to the model in pieces."""
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (number // 10) + _ROMAN_UNITS[number % 10]: number for number in range(2, 20) if number not in (5, 10)}
"""The Roman numerals below 20, apart from I, V and X, which are read as letters."""
_ONSET = "(?:[bcdfghjklmnpqrstvwxyz]|[bcfgkps]l|[bcdfgkpt]r|[cpstwk]h|s[ckmnptw]|[dt]w|s[cpt]r|thr|chr|sch|qu|kn|wr)"
_CODA = (
    "(?:[bcdfgklmnprstvwxzh]|ck|[cst]h|ll|ss|ff|tt|[lr][bdfgkmnpt]|m[bp]|n[cdgkt]|[cfps]t|s[kp]|ght|[nrt]ch|[nr]th)s?"
)
_NUCLEUS = "(?:[aeiou]|(?<=.)y|ae|ai|au|ay|ea|ee|ei|eo|eu|ey|ia|ie|io|oa|oe|oi|oo|ou|oy|ua|ue|ui)"
_SAYABLE = re.compile(f"(?:{_ONSET}?{_NUCLEUS}(?:{_CODA})?(?:(?![aeiou])|(?<![aeiou])))+")
_SHORT_FORM = re.compile("[^aeiouA-Z][aeiou][^aeiouA-Z]")
"""A clipped word, such as vec or seq."""
_LONGEST_TESTED = 8
_PART = re.compile("(?:Mc|Mac)?[A-Z][a-z']{2,}|[A-Z]+s?(?![a-z])|[A-Z]+(?=[A-Z][a-z]{2})|[A-Z]?[a-z']+|[A-Z]")


class Part(NamedTuple):
    text: str
    rule: str
    """The rule that gave the text, or nothing while `text` is still a word for the model."""
    letters: str = ""
    """The word, if a table settled it and the model might spell it otherwise."""


def is_title(words: Sequence[str]) -> bool:
    """Whether these are ordinary words in capitals, as in THE LAST MAN, and no row of acronyms."""
    return len(words) > 1 and all(map(str.isupper, words)) and any(map(is_english, words))


@lru_cache(REMEMBERED_WORDS)
def parts(word: str, in_title: bool = False) -> tuple[Part, ...]:
    common = readings("english_words").get(word.lower())
    if "." in word:
        return (Part(spell_out(word), "letter names"),)
    if word in _ROMAN:
        number = _ROMAN[word]
        return (Part(ENGLISH[number] if number < len(ENGLISH) else sino(str(number)), "Roman numeral"),)
    if common and not (word.isupper() and is_spelt_out(word, in_title)):
        return (Part(common, "common word", word.lower().replace("'", "")),)
    if (stem := word.removesuffix("s").removesuffix("'")) != word and stem.isupper() and len(stem) > 1:
        return (*parts(stem, in_title), Part("스", "plural"))
    if not word.isupper() and (pieces := _cut_at_capitals(word)) != [word]:
        return tuple(part for piece in pieces for part in parts(piece, in_title))
    letters = word.replace("'", "")
    if is_spelt_out(letters, in_title):
        return (Part(spell_out(word), "letter names"),)
    return tuple(Part(piece, "") for piece in wrap(letters.lower(), LONGEST_WORD))


def spell_out(letters: str) -> str:
    names = readings("letters")
    return "".join(names.get(letter, "") for letter in letters.upper())


def _cut_at_capitals(word: str) -> list[str]:
    """A word cut where its case changes, unless it is said as one word all the same (YouTube, NeurIPS)."""
    pieces = _PART.findall(word)
    if len(pieces) == 2 and len(pieces[0]) > 2 and not pieces[0].isupper():
        head, tail = pieces
        if _is_listed(word) or (len(tail) > 2 and tail.isupper() and not _is_listed(head) and is_sayable(tail)):
            return [word.lower()]
    return pieces


def is_spelt_out(word: str, among_words: bool = False) -> bool:
    """Whether a word is said letter by letter. `among_words` says that it stands in a title in capitals."""
    if word in word_list("said as words"):
        return False
    if len(word) == 1 or word in word_list("spelt out") or not re.search("[aeiouy]", word.lower()):
        return True
    if _is_listed(word):
        if _dictionary_spells_out(word):
            return True
        return word.isupper() and len(word) <= 3 and not among_words
    if _SHORT_FORM.fullmatch(word):
        return False
    if word.isupper() or word.islower():
        return len(word) <= 3 or (len(word) <= (6 if word.isupper() else 4) and not is_sayable(word))
    return len(word) <= 3 and not is_sayable(word)


def is_english(word: str) -> bool:
    """Whether it is an English word of some length, and no acronym."""
    return len(word) > 3 and _is_listed(word) and not _dictionary_spells_out(word.replace("'", ""))


def is_sayable(word: str) -> bool:
    """Whether the letters fall into English syllables."""
    return len(word) > _LONGEST_TESTED or _SAYABLE.fullmatch(word.lower()) is not None


def _is_listed(word: str) -> bool:
    # Letter-to-sound brings Numba, which text without Latin words should not wait for.
    from yinyi.phonology.english.letter_to_sound import is_listed

    return is_listed(word)


def _dictionary_spells_out(word: str) -> bool:
    from yinyi.phonology.english.letter_to_sound import pronounce

    said, *letters = pronounce([word, *word])
    names = [("EY",) if letter in "aA" else name for letter, name in zip(word, letters, strict=True)]
    return said == tuple(phoneme for name in names for phoneme in name)
