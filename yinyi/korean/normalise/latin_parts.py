"""A Latin word as its parts: those that tables and letter names settle, and those for the loanword model."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from yinyi.korean.normalise.acronyms import is_english, is_spelt_out, parts_of, spell_out
from yinyi.korean.numbers.numerals import ENGLISH, sino
from yinyi.korean.pronounce.morphology import REMEMBERED_WORDS
from yinyi.korean.tables import readings

LONGEST_WORD = 30
"""A longer run of letters goes to the model in pieces."""
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (number // 10) + _ROMAN_UNITS[number % 10]: number for number in range(2, 20) if number not in (5, 10)}
"""I, V and X alone are letters."""


class Part(NamedTuple):
    text: str
    rule: str
    """Empty while `text` is still a word for the model."""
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
    if not word.isupper() and (pieces := parts_of(word)) != [word]:
        return tuple(part for piece in pieces for part in parts(piece, in_title))
    letters = word.replace("'", "")
    if is_spelt_out(letters, in_title):
        return (Part(spell_out(word), "letter names"),)
    return tuple(Part(piece, "") for piece in wrap(letters.lower(), LONGEST_WORD))
