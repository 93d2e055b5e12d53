"""How names and spellings are numbered for the network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

LETTERS = "abcdefghijklmnopqrstuvwxyz"
END = 0
"""Ends and pads a spelling."""
DECODERS = ("characters", "reversed characters", "pinyin")

Ids = NDArray[np.int64]


@dataclass(frozen=True)
class Vocabulary:
    characters: str
    readings: tuple[str, ...]
    """The pinyin of each of `characters`."""
    styles: tuple[str, ...]

    @cached_property
    def syllable_ids(self) -> Ids:
        """The id of each character's pinyin, by character id."""
        return np.concatenate([[END], np.unique(self.readings, return_inverse=True)[1] + 1])

    @cached_property
    def _character_ids(self) -> dict[str, int]:
        return {character: number for number, character in enumerate(self.characters, 1)}

    def letter_ids(self, names: Sequence[str]) -> Ids:
        """One row a name. All have the same length."""
        return np.array([[LETTERS.find(letter) + 1 for letter in name] for name in names], np.int64)

    def spelling_ids(self, spellings: Sequence[str]) -> Ids:
        """What each of DECODERS writes for each spelling: [decoder, spelling, position]."""
        ids = np.full((len(DECODERS), len(spellings), max(map(len, spellings)) + 1), END, np.int64)
        for row, spelling in enumerate(spellings):
            characters = [self._character_ids[character] for character in spelling]
            ids[0, row, : len(spelling)] = characters
            ids[1, row, : len(spelling)] = characters[::-1]
        ids[2] = self.syllable_ids[ids[0]]
        return ids
