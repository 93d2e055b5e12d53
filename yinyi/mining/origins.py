"""The origin of a name that is not written in Han. Its script has one sound system, so its shape must tell."""

import re
from collections import defaultdict
from functools import cache

from yinyi.phonology.spellings import spellings, surnames
from yinyi.text.splitting import name_words

_HIRAGANA = re.compile("[ぁ-ゖ][ぁ-ゖー ・]*")
_KOREAN_NAME = re.compile("[가-힣] ?[가-힣]{1,2}")


def origin_outside_han(latin: str, native: str) -> str:
    """Hiragana writes Japanese names, and a Korean one is a surname and a short given name. All else is foreign."""
    if _HIRAGANA.fullmatch(native):
        return "japanese"
    if _KOREAN_NAME.fullmatch(native) and len(words := name_words(latin.lower())) > 1:
        spelt = _surname_spellings().get(native[0], ())
        if words[0] in spelt or words[-1] in spelt:
            return "korean"
    return "foreign"


@cache
def _surname_spellings() -> dict[str, set[str]]:
    """By Hangul syllable."""
    korean, found = spellings("korean"), defaultdict[str, set[str]](set)
    for surname in filter(korean.__contains__, surnames("korean")):
        for syllable in korean.readings[surname]:
            found[syllable].update(korean[surname])
    return found
