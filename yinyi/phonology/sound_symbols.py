"""A word of any script as the symbols that carry its sound, in spoken order, and roughly how each is read."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache

from anyascii import anyascii

from yinyi.phonology import FACTS
from yinyi.phonology.readings.characters import reading_table
from yinyi.text.characters import is_han
from yinyi.text.facts import fact_rows, weighted
from yinyi.text.folding import fold_script

_UNSOUNDED = re.compile(
    "[\u0300-\u0305\u0307-\u036f"  # accents, but not the breve of й
    "\u0591-\u05c7\u0640\u064b-\u065f\u0670"  # Hebrew and Arabic points, which text seldom has
    "\u0e47-\u0e4b]"  # Thai tones
)
_THAI_VOWEL_FIRST = re.compile("([เแโใไ])([กขคตทบปพฟด][รล](?=[ก-ฮ])|[ก-ฮ])")
_GERESH = re.compile("(?<=[גזצץת])['’]")
"""Typed as an apostrophe, it makes ג into j and צ into ch."""
_VOICED_KANA = re.compile(".[\u3099\u309a]")
_SMALL_KANA = re.compile("([ァ-ヶ])([ャュョァィゥェォ])")
_HIRAGANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
_SAME_LETTER = _HIRAGANA | str.maketrans("کیہھ", "كيهه")
"""Persian and Urdu have their own code points for some Arabic letters."""
_NOT_LETTERS = re.compile("[^a-z\n]+")
_MOST_READINGS = 6


def sound_symbols(words: Sequence[str]) -> list[str]:
    """One character a symbol: lower case, Hangul as jamo, Han Simplified, with no accents, spaces or punctuation."""
    if not words:
        return []
    text = _GERESH.sub("׳", unicodedata.normalize("NFKD", _joined(words)).lower())
    text = text.translate({ord(character): _symbol(character) for character in set(text)})
    text = _VOICED_KANA.sub(lambda kana: unicodedata.normalize("NFC", kana[0]), text)
    return _THAI_VOWEL_FIRST.sub(r"\2\1", text).split("\n")


def latin_letters(words: Sequence[str]) -> list[str]:
    """Each word in the letters a to z. Words of other scripts are romanised."""
    if not words:
        return []
    text = _joined(words)
    if not text.isascii():
        others = [word for word in words if not word.isascii()]
        romanised = dict(zip(others, map(romanise, sound_symbols(others)), strict=True))
        text = _joined([romanised.get(word, word) for word in words])
    return _NOT_LETTERS.sub("", text.lower()).split("\n")


def romanise(symbols: str, language: str = "zh") -> str:
    """The likeliest reading of a word's symbols."""
    if symbols.isascii():
        return symbols
    symbols = _SMALL_KANA.sub(_kana_syllable, symbols)
    return "".join(next(iter(symbol_readings(symbol, language))) for symbol in symbols)


@cache
def symbol_readings(symbol: str, language: str) -> Mapping[str, float]:
    """Romanisations with their probabilities, the likeliest first. Han is read in Japanese for `ja`, else Mandarin."""
    if symbol in _letter_sounds():
        return _letter_sounds()[symbol]
    if is_han(symbol) and (readings := reading_table("japanese" if language == "ja" else "mandarin").get(symbol)):
        likeliest = list(readings.items())[:_MOST_READINGS]
        return {romanise(reading.translate(_HIRAGANA)).replace("v", "u"): share for reading, share in likeliest}
    return {_NOT_LETTERS.sub("", anyascii(symbol).lower()): 1.0}


def _joined(words: Sequence[str]) -> str:
    text = "\n".join(words)
    return text if text.count("\n") < len(words) else "\n".join(word.replace("\n", " ") for word in words)


def _symbol(character: str) -> str:
    if character in "\n׳":
        return character
    if unicodedata.category(character)[0] not in "LM" or _UNSOUNDED.match(character):
        return ""
    return fold_script(character).translate(_SAME_LETTER)


def _kana_syllable(kana: re.Match[str]) -> str:
    """キョ is kyo, ショ is sho and ファ is fa."""
    onset, rest = anyascii(kana[1])[:-1] or "w", anyascii(kana[2])
    return onset + (rest.removeprefix("y") if onset in ("sh", "ch", "j") else rest)


@cache
def _letter_sounds() -> dict[str, dict[str, float]]:
    return {letter: weighted(sounds) for letter, sounds in fact_rows("letter_sounds", FACTS)}
