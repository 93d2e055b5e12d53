"""Which way a pair was borrowed, when the miner has not said: 九龍 became Kowloon, but Lukashenko became 盧卡申科.

The miner's model is too slow to load for a look-up. This weighs the pair as a Chinese name, by its characters and their
spellings, against its letters as a foreign word.
"""

import math
from functools import cache, lru_cache

from yinyi.phonology.readings.name_statistics import foreign_log_probability
from yinyi.phonology.romanisation.syllables import cuts_by
from yinyi.phonology.spellings import name_characters, spellings

_ORIGINS = ("mandarin", "cantonese", "hokkien")
_RARE_CHARACTER = 1e-5
_LEAST_ODDS = -2.0
"""Of mined pairs, this passes one foreign name in sixty, and nine in ten of the Chinese ones that the tables spell."""


@lru_cache(1 << 14)
def is_chinese_name(latin_form: str, native_form: str) -> bool:
    chance = max(_chance(origin, latin_form, native_form) for origin in _ORIGINS)
    return chance > 0 and math.log(chance) - foreign_log_probability(latin_form) > _LEAST_ODDS


def _chance(origin: str, letters: str, characters: str) -> float:
    """The chance of a name with these characters, spelt with these letters."""
    tables = [_spellings(origin, character) for character in characters]
    return sum(math.prod(map(dict.__getitem__, tables, cut)) for cut in cuts_by([letters], tables))


@cache
def _spellings(origin: str, character: str) -> dict[str, float]:
    common = name_characters(origin).get(character, _RARE_CHARACTER)
    return {spelling: common * share for spelling, share in spellings(origin).get(character, {}).items()}
