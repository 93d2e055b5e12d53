"""A word and one of its spellings, as the speller learns from them."""

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from yinyi.generation.letters import sounded_letters
from yinyi.phonology.english.letter_to_sound import plain_letters
from yinyi.text.folding import fold_script

LONGEST_WORD = 40
_LATIN_DIVIDERS = re.compile(r"[\s.-]+")
_NATIVE_DIVIDERS = re.compile(r"[\s·‧•・．.－-]+")
_LATIN_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_HAN = re.compile("[一-鿿]+")


class Example(NamedTuple):
    letters: str
    """In a to z."""
    written: str
    style: str = "cn"
    """Whose habits the spelling follows: a region, or a source of mixed ones."""

    @property
    def spelling(self) -> str:
        """In Simplified characters, so that what one region teaches serves the others."""
        return fold_script(self.written)


def name_examples(latin: str, native: str, style: str) -> list[Example]:
    """The words of a name whose two sides divide alike, with their accents and without: users type them both ways."""
    words, runs = _LATIN_DIVIDERS.split(latin.strip(" .")), _NATIVE_DIVIDERS.split(native)
    if len(words) != len(runs):
        return []
    return [
        Example(letters, run, style)
        for word, run in zip(words, runs, strict=True)
        if _LATIN_WORD.fullmatch(word) and is_han(run)
        for letters in dict.fromkeys((sounded_letters(word), plain_letters(word)))
        if 0 < len(letters) <= LONGEST_WORD
    ]


def is_han(text: str) -> bool:
    return bool(_HAN.fullmatch(text))


def set_aside(examples: Iterable[Example], one_in: int) -> tuple[list[Example], list[Example]]:
    """Those to learn from and those held out. A word falls on the same side in every source."""
    sides: tuple[list[Example], list[Example]] = [], []
    for example in examples:
        sides[zlib.crc32(example.letters.encode()) % one_in == 0].append(example)
    return sides
