"""Writing a Chinese name in a scheme, with its conventions for capitals, spaces, hyphens and apostrophes."""

import re
import unicodedata

from yinyi.phonology.readings.characters import name_pinyin, reading_table
from yinyi.phonology.readings.name_statistics import shares, surname_length
from yinyi.phonology.romanisation.schemes import established_names, syllable_table
from yinyi.text.characters import HAN_RANGES, NAME_DOTS
from yinyi.text.folding import fold_script

GENERIC_TERMS = "省市县区镇乡村路街"
"""These stand as a word of their own after a name of two or more characters: Beijing Shi."""
_ALSO_IN_GIVEN_NAMES = "省镇乡村路"

_HAN_RUN = re.compile(f"([{HAN_RANGES}]+)")
_NAME_DOTS = str.maketrans(dict.fromkeys(NAME_DOTS, " "))
_BEFORE_VOWEL = {"hanyu": "'", "tongyong": "-", "mps2": "-", "yale": "'", "postal": ""}
_HYPHENATED_GIVEN_NAMES = ("wade-giles", "tongyong", "postal", "mps2")


def romanise(name: str, scheme: str = "hanyu", *, personal: bool | None = None) -> str:
    """曾国藩 is Zeng Guofan, and 上海 is Shang-hai in Wade-Giles. What is not a Han character stays as it is.

    `personal` says whether the name starts with a surname; by default its characters decide.
    """
    syllable_table(scheme)
    runs = _HAN_RUN.split(unicodedata.normalize("NFC", name).translate(_NAME_DOTS))
    runs[1::2] = [_romanised(run, scheme, personal) for run in runs[1::2]]
    return re.sub(r"(?<=\w)\0(?=\w)", " ", "\0".join(filter(None, runs))).replace("\0", "")


def _romanised(name: str, scheme: str, personal: bool | None) -> str:
    folded = fold_script(name)
    if personal is not True and folded in established_names(scheme):
        return established_names(scheme)[folded]
    spelt = [_spelt(*pair, scheme) for pair in zip(name, name_pinyin(name), strict=True)]
    if surname := surname_size(name, personal):
        given = _word(spelt[surname:], scheme, hyphens=scheme in _HYPHENATED_GIVEN_NAMES)
        return f"{_word(spelt[:surname], scheme)} {given}".rstrip()
    if len(name) > 2 and folded[-1] in GENERIC_TERMS:
        return f"{_romanised(name[:-1], scheme, personal=False)} {_word(spelt[-1:], scheme)}"
    return _word(spelt, scheme)


def surname_size(name: str, personal: bool | None = None) -> int:
    """How many characters of a name are its surname: none, if it is a place."""
    folded = fold_script(name)
    if personal is False or (personal is None and _is_place(folded)):
        return 0
    return surname_length(folded, {part: shares(part) for part in ("given", "place", "place end")}) or int(
        bool(personal)
    )


def _is_place(folded: str) -> bool:
    stem, ending = folded[:-1], folded[-1]
    if len(stem) > 1 and ending in GENERIC_TERMS:
        return ending not in _ALSO_IN_GIVEN_NAMES or not {stem, folded}.isdisjoint(shares("known place"))
    return folded in shares("known place")


def _spelt(character: str, syllable: str, scheme: str) -> str:
    spellings = syllable_table(scheme).get(syllable, (syllable,))
    if scheme == "postal" and syllable[0] in "jqx":
        # Cantonese still keeps apart the two series that postal spelling does: 京 ging is king, 津 zeon is tsin.
        cantonese = next(iter(reading_table("cantonese").get(character, "g")))
        return spellings[cantonese[0] in "zcs"]
    return spellings[0]


def _word(syllables: list[str], scheme: str, *, hyphens: bool = False) -> str:
    if hyphens or scheme == "wade-giles":
        return "-".join(syllables).capitalize()
    if scheme == "postal":
        # The h of peh and teh is written only at the end of a word: Hupeh, but Peking.
        syllables = [re.sub("(?<=^[pt]e)h$", "", syllable) for syllable in syllables[:-1]] + syllables[-1:]
    rest = (_BEFORE_VOWEL[scheme] * (syllable[0] in "aeo") + syllable for syllable in syllables[1:])
    return "".join([*syllables[:1], *rest]).capitalize()
