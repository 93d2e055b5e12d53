"""From a word as it is written to the letters that the speller reads."""

import re
import unicodedata
from functools import cache

from yinyi.generation import FACTS
from yinyi.text.facts import fact_rows
from yinyi.text.folding import plain_letters

# Pinyin's apostrophe divides syllables (Xi'an). Those of O'Brien and Ch'en do not.
_DIVIDERS = re.compile(r"[\s,.‐‑–-]+|(?<=\w[aeioung])['’](?=[aeo])")


def sounded_letters(word: str) -> str:
    """The word in a to z, with the sound of its accents kept: Šimić is shimich."""
    if word.isascii() and word.isalpha():
        return word.lower()
    return plain_letters(unicodedata.normalize("NFKC", word).lower().translate(_respellings()))


def name_key(name: str) -> str:
    """The name as tables list it: its words in a to z, without accents, and one space between them."""
    if name.isascii() and name.isalpha():
        return name.lower()
    return " ".join(filter(None, map(plain_letters, _DIVIDERS.split(name))))


@cache
def _respellings() -> dict[int, str]:
    return {ord(letter): plain for letter, plain in fact_rows("respellings", FACTS)}
