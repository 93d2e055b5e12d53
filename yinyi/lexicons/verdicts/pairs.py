"""Checking a pair that a person typed or imported."""

import re

from yinyi.errors import InputError
from yinyi.text.characters import LATIN_RANGES, is_han, is_latin
from yinyi.text.cleaning import mend
from yinyi.text.folding import latin_form
from yinyi.text.scripts import HAN, language_code, language_of, script_of, writes

LONGEST_SIDE = 200

_BROKEN = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_LATIN_LETTER = re.compile(f"[{LATIN_RANGES}]")
_LAST_WORD = re.compile(rf"[{LATIN_RANGES}]{{3,}}(?=\W*$)")


def check_sides(latin: str, native: str) -> tuple[str, str]:
    """The two sides as they are stored, if each is in its script."""
    latin, native = _mended(latin, "Latin"), _mended(native, "native")
    if not is_latin(latin) or not (latin[0].isalnum() or latin_form(latin)):
        raise InputError(f"the Latin side {latin!r} is not in Latin letters")
    if is_latin(native):
        raise InputError(f"the native side {native!r} has no letter of another script than Latin")
    return latin, native


def check_pair(latin: str, native: str) -> tuple[str, str]:
    """As `check_sides`, and stricter, for a pair that is typed or pasted: 123 and 川普Trump are slips."""
    latin, native = check_sides(latin, native)
    if not _LATIN_LETTER.search(latin):
        raise InputError(f"the Latin side {latin!r} has no letter")
    # Letters do belong in some names: 卡拉OK, TCP/IP協定.
    last = _LAST_WORD.search(native)
    if (last and not last[0].isupper()) or (not latin.isupper() and latin.casefold() in native.casefold()):
        raise InputError(f"the native side {native!r} holds a Latin name; leave that to the Latin side")
    return latin, native


def has_capitals(latin: str) -> bool:
    """Whether a name shows where its capitals go, as OBAMA and obama do not."""
    return not (latin.islower() or latin.isupper())


def language_for(native: str, given: str | None = None) -> str:
    """The code of the `given` language if it is written in this script, and else the script's likeliest language."""
    if not given:
        return language_of(_script(native))
    language = language_code(given)
    if not writes(language, native):
        raise InputError(
            f"{native!r} is not in the script of the language {language}; check the language, and the file's encoding"
        )
    return language


def _script(native: str) -> str:
    return HAN if is_han(native) else script_of(_LATIN_LETTER.sub("", native))


def _mended(side: str, name: str) -> str:
    if len(side) > 10 * LONGEST_SIDE or len(side := mend(side)) > LONGEST_SIDE:
        raise InputError(f"the {name} side has more than {LONGEST_SIDE} characters")
    if not side:
        raise InputError(f"the {name} side is empty")
    if _BROKEN.search(side):
        raise InputError(f"the {name} side {side!r} has a control character, or one that was not decoded")
    return side
