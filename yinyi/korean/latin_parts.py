"""A Latin word as its parts: those that tables and letter names settle, and those for the loanword model."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from yinyi.korean.acronyms import is_english, is_spelt_out, parts_of, spell_out
from yinyi.korean.morphology import REMEMBERED_WORDS
from yinyi.korean.numerals import ENGLISH
from yinyi.korean.tables import readings

LONGEST_WORD = 30
"""A longer run of letters goes to the model in pieces."""
_ROMAN = {"II": 2, "III": 3, "IV": 4, "VI": 6, "VII": 7, "VIII": 8, "IX": 9}


class Part(NamedTuple):
    text: str
    rule: str
    """Empty while `text` is still a word for the model."""


def is_title(words: Sequence[str]) -> bool:
    """Whether these are ordinary words in capitals, as in THE LAST MAN, and no row of acronyms."""
    return len(words) > 1 and all(map(str.isupper, words)) and any(map(is_english, words))


@lru_cache(REMEMBERED_WORDS)
def parts(word: str, in_title: bool = False) -> tuple[Part, ...]:
    common = readings("english_words").get(word.lower())
    if "." in word:
        return (Part(spell_out(word), "letter names"),)
    if word in _ROMAN:
        return (Part(ENGLISH[_ROMAN[word]], "Roman numeral"),)
    if common and not (word.isupper() and is_spelt_out(word, in_title)):
        return (Part(common, "common word"),)
    if (stem := word.removesuffix("s").removesuffix("'")) != word and stem.isupper() and len(stem) > 1:
        return (*parts(stem, in_title), Part("스", "plural"))
    if not word.isupper() and (pieces := parts_of(word)) != [word]:
        return tuple(part for piece in pieces for part in parts(piece, in_title))
    letters = word.replace("'", "")
    if is_spelt_out(letters, in_title):
        return (Part(spell_out(word), "letter names"),)
    return tuple(Part(piece, "") for piece in wrap(letters.lower(), LONGEST_WORD))
