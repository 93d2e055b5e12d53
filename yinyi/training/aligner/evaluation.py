"""Measuring a model on pairs: how well it tells each true pair from shuffled ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.errors import InputError
from yinyi.mining.mention import ACCEPTED
from yinyi.mining.miner import load_miner
from yinyi.mining.pairs.judging import judge_pairs
from yinyi.training.chance import shuffled_pairs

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
    pairs: Sequence[tuple[str, str]], model: SoundModel | None = None, shuffles: int = SHUFFLES
) -> Tally:
    """Judge each pair, and its Latin side with the native sides of other pairs."""
    if len(pairs) < 2:
        raise InputError("measuring needs at least two pairs")
    latins, natives = zip(*pairs, strict=True)
    false_latins, false_natives = shuffled_pairs(latins, natives, shuffles)
    miner = load_miner().model.with_sound(model) if model else load_miner().model
    accepted = judge_pairs(miner, [*latins, *false_latins], [*natives, *false_natives])[0] >= ACCEPTED
    found = int(accepted[: len(pairs)].sum())
    return Tally(found, len(pairs) - found, int(accepted[len(pairs) :].sum()))
