"""Near misses: Haining is exactly the pinyin of another name than 海南, however well it would do as a foreign one."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import own_rows
from yinyi.alignment.symbols import Ragged
from yinyi.confusion_matrices.letter_odds import LETTER_SURPRISE
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import SOUND_SYSTEMS
from yinyi.mining.glosses.text_facts import usage
from yinyi.mining.model import MinerModel
from yinyi.phonology.romanisation.schemes import syllables

_MANDARIN = SOUND_SYSTEMS.index("mandarin")
_LENGTHS = (2, 3, 4)
_MOST_SURPRISE = 4.5
"""A romanisation that is less likely than this, in nats, departs from every usual spelling of the characters."""
_LOOKS_FOREIGN = 0.25
"""Characters that are this much likelier in a foreign name than in a Chinese one, each, may be loosely by sound."""


def are_near_misses(model: MinerModel, latins: Sequence[str], natives: Sequence[str]) -> NDArray[np.bool_]:
    """Whether each word is pinyin with a syllable for each character, but no romanisation of these characters."""
    is_pinyin, pairs = {length: _pinyin(length).fullmatch for length in _LENGTHS}, zip(latins, natives, strict=True)
    flags = np.array([len(han) in is_pinyin and bool(is_pinyin[len(han)](word)) for word, han in pairs], np.bool_)
    if not (rows := np.flatnonzero(flags).tolist()):
        return flags
    latins, natives, chinese = [latins[row] for row in rows], [natives[row] for row in rows], model.chinese
    names, han = model.sounds.read_latin(latins), Ragged(*model.sounds.read_han(natives)[:2])
    likeness = [chinese.likeness(han, system) for system in range(len(SOUND_SYSTEMS))]
    spelt = np.max(
        [
            chinese.judge(names, han, own_rows(len(rows)), range(system, system + 1)).table_odds - likeness[system]
            for system in range(FOREIGN + 1, len(SOUND_SYSTEMS))
        ],
        axis=0,
    )
    is_unspelt = LETTER_SURPRISE * np.diff(names.offsets) - spelt > _MOST_SURPRISE
    looks_foreign = likeness[FOREIGN] - likeness[_MANDARIN] > _LOOKS_FOREIGN * np.diff(han.offsets)
    flags[rows] = is_unspelt & ~looks_foreign & (usage(model.facts, chinese.characters, latins, natives) == 0)
    return flags


@cache
def _pinyin(length: int) -> re.Pattern[str]:
    """So many syllables in one word. A vowel opens a later one only after an apostrophe."""
    spelt = groupby(sorted(syllable.replace("v", "u") for syllable in syllables()), key=lambda syllable: syllable[0])
    syllable = "|".join(f"{first}(?:{'|'.join(each[1:] for each in same)})" for first, same in spelt)
    return re.compile(f"(?:{syllable})(?:(?:['’]|(?![aeo]))(?:{syllable})){{{length - 1}}}", re.IGNORECASE)
