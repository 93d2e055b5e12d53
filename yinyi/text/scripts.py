"""Which script a text is written in, and which language that suggests."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain, pairwise

from yinyi.errors import InputError
from yinyi.text.facts import TEXT_FACTS, fact_rows
from yinyi.text.folding import folding_table, to_traditional

LATIN, HAN, KANA = "LATIN", "CJK", "KATAKANA"
HANS, HANT = "Hans", "Hant"
UNDETERMINED = "und"

_SAME_SCRIPT = {"HIRAGANA": KANA, "KATAKANA-HIRAGANA": KANA, "IDEOGRAPHIC": HAN}
_OUTSIDE_HAN_AND_HANGUL = (range(0x3400), range(0xA000, 0xAC00), range(0xFB00, 0x10000))
_ALSO_IN_HAN = ("ja", "yue", "nan", "hak", "wuu", "gan", "cdo", "lzh", "und")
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


def han_script(text: str) -> str | None:
    """`Hans` or `Hant`, if a text has a character that only Simplified or only Traditional Chinese uses."""
    simplified, traditional = _own_characters()
    return HANS if not simplified.isdisjoint(text) else HANT if not traditional.isdisjoint(text) else None


def script_in_region(region: str) -> str | None:
    """The script in which a region writes Chinese."""
    return HANS if region in ("cn", "sg", "my") else HANT if region in ("tw", "hk", "mo") else None


def script_in_tag(tag: str) -> str | None:
    """The script that a tag of Chinese names or implies: zh-Hant, zh_TW."""
    subtags = re.split("[-_]", tag.strip().lower())[1:]
    scripts = (each.title() if each.title() in (HANS, HANT) else script_in_region(each) for each in subtags)
    return next(filter(None, scripts), None)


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


def writes(language: str, text: str) -> bool:
    """Whether a text has a letter of the language's script. Hanja do not count for Korean, nor kana for Chinese."""
    own = _scripts_of(language)
    scripts = (script for script in map(script_of_letter, text) if script and script != LATIN)
    # The scripts of East Asia belong to known languages. Another script may be that of a language not listed here.
    return any(script in own if own else script not in (HAN, KANA, "HANGUL") for script in scripts)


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


@cache
def _scripts_of(language: str) -> set[str]:
    own = {script for script, usual in _languages().items() if usual == language}
    return own | {HAN} if language in _ALSO_IN_HAN else own


@cache
def _own_characters() -> tuple[set[str], set[str]]:
    """Of Simplified and of Traditional: the characters that the other converts, and lacks in its standard set."""
    unfolded, folded = (set(map(chr, codes)) for codes in (folding_table(), folding_table().values()))
    simplified = {each for each in folded if to_traditional(each) != each and not each.encode("big5", "ignore")}
    return simplified, {each for each in unfolded if not each.encode("gb2312", "ignore")}
