"""Near misses: Haining is exactly the pinyin of another name than 海南, however well it would do as a foreign one."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby

import numpy as np

from yinyi.alignment.ranges import Integers
from yinyi.alignment.symbols import Ragged
from yinyi.confusion_matrices.letter_odds import LETTER_SURPRISE, LETTERS
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import SOUND_SYSTEMS
from yinyi.confusion_matrices.whole_pairs import Names
from yinyi.mining.glosses.text_facts import usage
from yinyi.mining.model import MinerModel
from yinyi.phonology.romanisation.schemes import syllables

_MANDARIN = SOUND_SYSTEMS.index("mandarin")
_LENGTHS = (2, 3, 4)
_MAY_END_PINYIN = np.isin(LETTERS.symbols, list("aeiounrg"))
_MOST_SURPRISE = 4.5
"""A romanisation that is less likely than this, in nats, departs from every usual spelling of the characters."""
_LOOKS_FOREIGN = 0.25
"""Characters that are this much likelier in a foreign name than in a Chinese one, each, may be loosely by sound."""


def near_misses(
    model: MinerModel, latins: Sequence[str], natives: Sequence[str], names: Names, han: Names, rows: Integers
) -> Integers:
    """Those of the rows whose word is pinyin with a syllable for each character, but no romanisation of them."""
    chinese, sizes = model.chinese, np.diff(han.offsets)
    rows = rows[_MAY_END_PINYIN[names.symbols[names.offsets[rows + 1] - 1]] & ~names.is_divided[rows]]
    characters = Ragged(*han[:2]).taken(rows)
    foreignness = chinese.likeness(characters, FOREIGN) - chinese.likeness(characters, _MANDARIN)
    rows = rows[(foreignness <= _LOOKS_FOREIGN * sizes[rows]) & np.isin(sizes[rows], _LENGTHS)]
    rows = rows[[bool(_pinyin(size).fullmatch(latins[row])) for row, size in zip(rows, sizes[rows], strict=True)]]
    if not len(rows):
        return rows
    characters, pairs = Ragged(*han[:2]).taken(rows), np.column_stack([rows, np.arange(len(rows))])
    spelt = [
        chinese.judge(names, characters, pairs, range(system, system + 1)).table_odds
        - chinese.likeness(characters, system)
        for system in range(FOREIGN + 1, len(SOUND_SYSTEMS))
    ]
    is_unspelt = LETTER_SURPRISE * np.diff(names.offsets)[rows] - np.max(spelt, axis=0) > _MOST_SURPRISE
    sides = ([side[row] for row in rows.tolist()] for side in (latins, natives))
    return np.asarray(rows[is_unspelt & (usage(model.facts, chinese.characters, *sides) == 0)])


@cache
def _pinyin(length: int) -> re.Pattern[str]:
    """So many syllables in one word. A vowel opens a later one only after an apostrophe."""
    spelt = groupby(sorted(syllable.replace("v", "u") for syllable in syllables()), key=lambda syllable: syllable[0])
    syllable = "|".join(f"{first}(?:{'|'.join(each[1:] for each in same)})" for first, same in spelt)
    return re.compile(f"(?:{syllable})(?:(?:['’]|(?![aeo]))(?:{syllable})){{{length - 1}}}", re.IGNORECASE)
