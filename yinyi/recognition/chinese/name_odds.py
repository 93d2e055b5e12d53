"""What a name looks like in Chinese, and what stands around one. `python -m yinyi.training.recognition` counts it.

Costs are minus the log of a probability. Text is folded to one script, one dot, one capital and one digit.
"""

import string
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays, load_model, nested, save_model, section
from yinyi.alignment.symbols import code_points
from yinyi.text.characters import NAME_DOT, NAME_DOTS
from yinyi.text.folding import folding_table

SHIPPED = Path(__file__).parents[1] / "models" / "name_odds.npz"
KIND, VERSION = "name odds", 1
PLANE = 0x10000
EDGE = 1
"""Stands for the start or the end of a name."""
STYLES = ("foreign", "chinese", "japanese")
"""Names that are spelt by sound, and personal names that have characters of their own."""

Points = NDArray[np.int64]
Costs = NDArray[np.float32]


@cache
def _folding() -> NDArray[np.uint16]:
    table = np.arange(PLANE, dtype=np.uint16)
    scripts = {point: folded for point, folded in folding_table().items() if max(point, folded) < PLANE}
    table[list(scripts)] = list(scripts.values())
    alike = {NAME_DOT: NAME_DOTS, "A": string.ascii_uppercase, "a": string.ascii_lowercase, "0": string.digits}
    for mark, marks in (alike | {"（": "(", "）": ")", "，": ",", "：": ":", "“": "「", "”": "」", "\n": "\t"}).items():
        table[code_points(marks)] = ord(mark)
    return table


def folded_points(text: str) -> Points:
    """Characters beyond the first plane all count as its last Han character."""
    points = code_points(text)
    return _folding()[np.where(points < PLANE, points, 0x9FFF)].astype(np.int64)


class PairTable(NamedTuple):
    """Values for some pairs of characters."""

    keys: NDArray[np.uint32]
    values: NDArray[np.float16]

    @classmethod
    def of(cls, values: Mapping[tuple[int, int], float]) -> Self:
        pairs = sorted(values)
        keys = np.array([first * PLANE + second for first, second in pairs], np.uint32)
        return cls(keys, np.array([round(values[pair] * 8) / 8 for pair in pairs], np.float16))

    def get(self, firsts: Points | int, seconds: Points | int, otherwise: Costs | float) -> Costs:
        keys = np.asarray(firsts * PLANE + seconds).astype(np.uint32)
        rows = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, self.values[rows], otherwise).astype(np.float32)


class Bigrams(NamedTuple):
    """The cost of each character of a name after the one before it."""

    pairs: PairTable
    alone: NDArray[np.float16]
    """Of a character by itself, for pairs that were not seen."""
    backing_off: NDArray[np.float16]
    """Of leaving a character for one that was not seen after it."""

    def costs(self, firsts: Points | int, seconds: Points | int) -> Costs:
        return self.pairs.get(firsts, seconds, self.backing_off[firsts].astype(np.float32) + self.alone[seconds])


class Neighbours(NamedTuple):
    """The log of how much likelier some characters are beside a name than beside any word."""

    pairs: PairTable
    """By the nearer character and the farther one."""
    alone: NDArray[np.float16]

    def odds(self, nearer: Points, farther: Points) -> Costs:
        return self.pairs.get(nearer, farther, self.alone[nearer].astype(np.float32))


@dataclass(frozen=True, eq=False)
class NameOdds:
    spellings: dict[str, Bigrams]
    """For each of `STYLES`."""
    neighbours: dict[str, Neighbours]
    """`before person`, `after person`, `before place` and `after place`."""
    modifiers: frozenset[str]
    """The words that stand inside the names of bodies, such as 能源."""
    familiar: dict[str, float]
    """Well-known names that the vocabulary lacks, such as 富士山, each with its cost as a word."""
    phrases: list[str]
    """The words of the vocabulary that would hide a name, as 美国副总统 does."""
    syllables: list[str]
    readings: NDArray[np.uint16]
    """For each character, the number of its syllable in a name."""

    def save(self, path: Path) -> None:
        arrays = {"modifiers": np.array(" ".join(sorted(self.modifiers))), "readings": self.readings}
        arrays |= {
            "familiar": np.array(" ".join(self.familiar)),
            "costs": np.array([*self.familiar.values()], np.float16),
        }
        arrays["phrases"] = np.array(" ".join(self.phrases))
        arrays["syllables"] = np.array(" ".join(self.syllables))
        for name, table in (self.spellings | self.neighbours).items():
            parts: list[Any] = [*table.pairs, *table[1:]]
            arrays |= nested(name, {str(number): each for number, each in enumerate(parts)})
        save_model(path, KIND, VERSION, arrays)

    @classmethod
    @cache
    def shipped(cls) -> Self:
        arrays = load_model(SHIPPED, KIND, VERSION)
        sides = [f"{side} {kind}" for kind in ("person", "place") for side in ("before", "after")]
        return cls(
            {style: Bigrams(*_tables(section(style, arrays))) for style in STYLES},
            {side: Neighbours(*_tables(section(side, arrays))) for side in sides},
            frozenset(str(arrays["modifiers"]).split()),
            dict(zip(str(arrays["familiar"]).split(), arrays["costs"].tolist(), strict=True)),
            str(arrays["phrases"]).split(),
            str(arrays["syllables"]).split(" "),
            arrays["readings"],
        )


def _tables(arrays: Arrays) -> list[Any]:
    keys, values, *others = arrays.values()
    return [PairTable(keys, values), *others]
