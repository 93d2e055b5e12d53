"""Which script a text is written in, and which language that suggests."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain, pairwise

from yinyi.errors import InputError
from yinyi.text.facts import TEXT_FACTS, fact_rows

LATIN, HAN, KANA = "LATIN", "CJK", "KATAKANA"
UNDETERMINED = "und"

_SAME_SCRIPT = {"HIRAGANA": KANA, "KATAKANA-HIRAGANA": KANA, "IDEOGRAPHIC": HAN}
_OUTSIDE_HAN_AND_HANGUL = (range(0x3400), range(0xA000, 0xAC00), range(0xFB00, 0x10000))
_KANA_IN_JAPANESE = 0.05
"""Han text with at least this share of kana is Japanese."""
_QUOTED = 0.1
"""Another script with less than this share of the letters is only quoted in a Latin text."""


@cache
def script_of_letter(character: str) -> str | None:
    """The first word of a letter's Unicode name, such as CYRILLIC. None for what no script owns."""
    plain = unicodedata.normalize("NFKC", character)[0]
    if unicodedata.category(character)[0] not in "LM" or unicodedata.category(plain)[0] not in "LM":
        return None
    word = unicodedata.name(plain, "MODIFIER").partition(" ")[0]
    return None if word in ("MODIFIER", "COMBINING", "VARIATION") else _SAME_SCRIPT.get(word, word)


def script_of(text: str) -> str:
    """The main script of a text. Latin yields to any other, because every script quotes it."""
    letters: Counter[str] = Counter()
    for character, count in Counter(text).items():
        if script := script_of_letter(character):
            letters[script] += count
    latin = letters.pop(LATIN, 0)
    if not letters or letters.total() < _QUOTED * latin:
        return LATIN
    script = letters.most_common(1)[0][0]
    return KANA if script == HAN and letters[KANA] >= _KANA_IN_JAPANESE * letters[HAN] else script


def scripts_of(words: Sequence[str]) -> list[str]:
    """`script_of` each word. Words are reduced to a few patterns first, with one stand-in letter for each script."""
    stand_ins: dict[str | None, str] = {None: " "}
    text = "".join(words)
    reduced = text.translate({ord(c): stand_ins.setdefault(script_of_letter(c), c) for c in set(text)})
    patterns = [reduced[start:end] for start, end in pairwise(accumulate(map(len, words), initial=0))]
    return list(map({pattern: script_of(pattern) for pattern in set(patterns)}.__getitem__, patterns))


def language_of(script: str, given: str | None = None) -> str:
    """The short code of the `given` language, or else of the script's likeliest one."""
    if not given:
        return _languages().get(script, UNDETERMINED)
    code = given.lower().replace("_", "-").partition("-")[0]
    return next((short for _, short, others in fact_rows("scripts", TEXT_FACTS) if code in others.split()), code)


def language_code(written: str) -> str:
    """The short code of a language as people write it: zh-TW and zho are zh."""
    code = language_of("", written.strip())
    if not (written.strip() and code.isascii() and code.isalpha() and len(code) in (2, 3)):
        raise InputError(f"{written!r} is not a language code such as zh, ko or ru")
    return code


def language_in(script: str, given: str | None) -> str:
    """As `language_of`, but a language known by another script does not count: Korean text may quote Greek."""
    language = language_of(script, given)
    return language_of(script) if language in _languages().values() else language


def usual_language(script: str, language: str) -> str:
    """The language whose model and word rules serve: Russian for Ukrainian, and Japanese for its own kanji."""
    return "ja" if script == HAN and language == "ja" else language_of(script)


def letters_of(script: str) -> list[str]:
    """Every letter and mark of a script in the Basic Multilingual Plane."""
    # Most of the plane is Han and Hangul, and looking up their names is slow.
    blocks = (range(0x10000),) if script in (HAN, "HANGUL") else _OUTSIDE_HAN_AND_HANGUL
    return [letter for letter in map(chr, chain(*blocks)) if script_of_letter(letter) == script]


@cache
def _languages() -> dict[str, str]:
    return {script: language for script, language, _ in fact_rows("scripts", TEXT_FACTS)}
