"""Pinyin as people read it, with tone marks."""

from functools import lru_cache

from pypinyin import pinyin
from pypinyin.contrib.tone_convert import to_normal

from yinyi.phonology.readings import name_pinyin


def toned_pinyin(name: str) -> list[str]:
    """One syllable for each character, as it is read in a name. Empty for a character that has no reading."""
    return [_with_tone(character, syllable) for character, syllable in zip(name, name_pinyin(name), strict=True)]


@lru_cache(1 << 14)
def _with_tone(character: str, syllable: str) -> str:
    if syllable == character:
        return ""
    (readings,) = pinyin(character, heteronym=True)
    return next((each for each in readings if to_normal(each) == syllable), syllable.replace("v", "ü"))
