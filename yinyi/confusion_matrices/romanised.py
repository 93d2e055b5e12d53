"""The models of romanised names: which spellings each character has in Mandarin, Cantonese, and so on."""

import math
from collections.abc import Mapping

from yinyi.alignment.unit_table import SoundSystem
from yinyi.confusion_matrices.letters import LETTER_SURPRISE
from yinyi.phonology.spellings import spellings

_LEAST = 3e-4


def romanised_system(origin: str, likeness: Mapping[str, float]) -> SoundSystem:
    """`likeness` says how much likelier each character is in a name of this origin than in ordinary text, as a log."""
    table = spellings(origin)
    units = {
        character: {
            # Rounding lets the many rare characters that sound alike share one trie.
            spelling: round(2 * math.log(share)) / 2 + LETTER_SURPRISE * len(spelling)
            for spelling, share in table[character].items()
            if share >= _LEAST and spelling.isascii() and spelling.isalpha()
        }
        for character in likeness
        if character in table
    }
    return SoundSystem(units, {character: {character: likeness[character]} for character in units})
