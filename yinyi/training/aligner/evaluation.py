"""Measuring a model on pairs: how well it tells each true pair from shuffled ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from yinyi.errors import InputError
from yinyi.mining.comparable.model import SoundModel
from yinyi.mining.mention import ACCEPTED
from yinyi.mining.other_scripts import judge_pairs

SHUFFLES = 10


@dataclass(frozen=True)
class Tally:
    found: int = 0
    missed: int = 0
    wrong: int = 0

    @property
    def precision(self) -> float:
        return self.found / max(self.found + self.wrong, 1)

    @property
    def recall(self) -> float:
        return self.found / max(self.found + self.missed, 1)

    @property
    def f1(self) -> float:
        return 2 * self.found / max(2 * self.found + self.wrong + self.missed, 1)

    def __str__(self) -> str:
        return f"{self.found + self.missed:5} pairs  P {self.precision:.3f}  R {self.recall:.3f}  F1 {self.f1:.3f}"


def among_shuffles(
    pairs: Sequence[tuple[str, str]],
    model: SoundModel | None = None,
    language: str | None = None,
    shuffles: int = SHUFFLES,
) -> Tally:
    """Judge each pair, and its Latin side with the native sides of other pairs."""
    if len(pairs) < 2:
        raise InputError("measuring needs at least two pairs")
    steps = np.random.default_rng(0).integers(1, len(pairs), (len(pairs), shuffles)).tolist()
    true = set(pairs)
    shuffled = ((pairs[k][0], pairs[(k + step) % len(pairs)][1]) for k, row in enumerate(steps) for step in row)
    latins, natives = zip(*pairs, *(pair for pair in shuffled if pair not in true), strict=True)
    accepted = judge_pairs(latins, natives, language, model) >= ACCEPTED
    found = int(accepted[: len(pairs)].sum())
    return Tally(found, len(pairs) - found, int(accepted[len(pairs) :].sum()))
