"""The romanisation schemes of Mandarin. A syllable is named by its toneless Hanyu Pinyin, with `v` for ü."""

import re
from collections.abc import Mapping
from functools import cache

from yinyi.errors import InputError
from yinyi.phonology import FACTS
from yinyi.text.facts import fact_rows

SCHEMES = ("hanyu", "wade-giles", "tongyong", "postal", "mps2", "yale")
"""The commonest first."""

_INITIAL = re.compile("[zcs]h|[bpmfdtnlgkhjqxrzcs]|")
_FULL_FINALS = {"iu": "iou", "ui": "uei", "un": "uen"}
_APICAL = {"zh", "ch", "sh", "r", "z", "c", "s"}


@cache
def syllable_table(scheme: str) -> Mapping[str, tuple[str, ...]]:
    """Each syllable's spellings in a scheme, the standard one first."""
    if scheme not in SCHEMES:
        raise InputError(f"unknown scheme {scheme!r}: choose from {', '.join(SCHEMES)}")
    column = 1 + SCHEMES.index(scheme)
    return {row[0]: tuple(row[column].split("|")) for row in fact_rows("mandarin_schemes", FACTS)}


def syllables() -> list[str]:
    return list(syllable_table("hanyu"))


def spell(syllable: str, scheme: str) -> str:
    """The standard spelling, with its apostrophe and ü: `qu` is `ch'ü` in Wade-Giles."""
    return syllable_table(scheme)[syllable][0]


@cache
def established_names(scheme: str) -> Mapping[str, str]:
    """The places, in Simplified characters, that a scheme does not spell by its table."""
    entries = dict(fact_rows("established_names", FACTS)).get(scheme, "").split()
    return dict(entry.split("=") for entry in entries)


def split_syllable(syllable: str) -> tuple[str, str]:
    """The initial and the final as spoken, without pinyin's shorthand.

    `you` is ("", "iou"), `qu` is ("q", "v"), `dui` is ("d", "uei"), and the buzzed vowel of `shi` and `si` is "ih".
    """
    spoken = re.sub("^yi?", "i", re.sub("^wu?", "u", re.sub("^yu|(?<=^[jqx])u", "v", syllable)))
    final = _INITIAL.sub("", spoken, count=1)
    initial = spoken.removesuffix(final)
    if final == "i" and initial in _APICAL:
        return initial, "ih"
    return initial, _FULL_FINALS.get(final, final)
