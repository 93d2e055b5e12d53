"""Precision, recall and calibration of scores whose truth is known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yinyi.mining.mention import ACCEPTED, Mention
from yinyi.training.miner.labelled import Labelled, Part, as_part

BANDS = (0.2, 0.5, 0.7, 0.85, 0.95, 0.99, 1.01)


class Point(NamedTuple):
    """What accepting every score from `threshold` up comes to."""

    threshold: float
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


class Band(NamedTuple):
    """The scores from `least` up to the next band. They are calibrated if their mean is the share that is right."""

    least: float
    size: int
    score: float
    right: float


@dataclass(frozen=True)
class Outcomes:
    scores: NDArray[np.float64]
    is_right: NDArray[np.bool_]
    """A true pair that was never proposed has the score 0."""
    origin_accuracy: float | None = None

    @classmethod
    def of_pairs(cls, scores: ArrayLike, is_right: ArrayLike) -> Self:
        return cls(np.asarray(scores, float), np.asarray(is_right, bool))

    @cached_property
    def curve(self) -> list[Point]:
        """One point for each score above 0, the highest first."""
        negated, group = np.unique(-self.scores.round(4), return_inverse=True)
        right, proposed = np.bincount(group, self.is_right).cumsum(), np.bincount(group).cumsum()
        points = zip(-negated, right / proposed, right / max(self.is_right.sum(), 1), strict=True)
        return [Point(*map(float, point)) for point in points if point[0] > 0]

    def at(self, threshold: float) -> Point:
        above = [point for point in self.curve if point.threshold >= threshold]
        return above[-1]._replace(threshold=threshold) if above else Point(threshold, 0, 0)

    def best(self) -> Point:
        return max(self.curve, key=lambda point: point.f1, default=self.at(ACCEPTED))

    def for_precision(self, wanted: float) -> Point | None:
        """The lowest threshold that is precise enough, if any is."""
        return next((point for point in reversed(self.curve) if point.precision >= wanted), None)

    def calibration(self) -> Iterator[Band]:
        for least, most in pairwise(BANDS):
            if (inside := (self.scores >= least) & (self.scores < most)).any():
                yield Band(least, int(inside.sum()), self.scores[inside].mean(), self.is_right[inside].mean())


def judged_mentions(labelled: Sequence[Labelled], found: Sequence[Sequence[Mention]]) -> Outcomes:
    """One outcome for each labelled word of a name, and one for each wrong pair. Repeats in a text count once."""
    scores: list[float] = []
    is_right: list[bool] = []
    origins_right: list[bool] = []
    for labels, mentions in zip(labelled, found, strict=True):
        origins = {part: name.origin for name in labels.names for part in name.parts}
        best: dict[Part, Mention] = {}
        wrong: dict[Part, float] = {}
        for mention in sorted(mentions, key=lambda mention: mention.score):
            if parts := labels.parts_of(mention):
                best |= dict.fromkeys(parts, mention)
            elif not labels.is_doubtful([mention.latin]):
                wrong[as_part(mention.latin, mention.native)] = mention.score
        scores += [best[part].score if part in best else 0 for part in origins] + list(wrong.values())
        is_right += [True] * len(origins) + [False] * len(wrong)
        origins_right += [each.origin == origins[part] for part, each in best.items() if each.score >= ACCEPTED]
    origin_accuracy = float(np.mean(origins_right)) if origins_right else None
    return Outcomes(np.array(scores), np.array(is_right, bool), origin_accuracy)
