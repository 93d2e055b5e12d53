"""One calibrated score from all the evidence, with weights of its own for each choice of comparators."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import load_model, nested, save_model, section
from yinyi.alignment.ranges import Floats
from yinyi.mining.comparable.comparators import BUILT_IN
from yinyi.mining.comparable.features import Features

SHIPPED = Path(__file__).with_name("models") / "combiner.npz"
_KIND, _VERSION = "combiner", 1
_DAMPING = 3.0


@dataclass(frozen=True)
class Combiner:
    weights: Mapping[str, float]

    def log_odds(self, features: Features) -> Floats:
        """Of each candidate against its word's having no transliteration here."""
        return np.asarray(sum(weight * features[name] for name, weight in self.weights.items()))


def probabilities(log_odds: Floats) -> Floats:
    """Large log-odds are damped: past a point the errors are of kinds that no feature sees."""
    return 0.5 + 0.5 * np.tanh(_DAMPING * np.arcsinh(log_odds / _DAMPING) / 2)


def log_odds_for(probability: float) -> float:
    """The inverse of `probabilities`."""
    probability = min(max(probability, 1e-9), 1 - 1e-9)
    return _DAMPING * math.sinh(math.log(probability / (1 - probability)) / _DAMPING)


def choice_name(comparators: Collection[str]) -> str:
    return "+".join(name for name in BUILT_IN if name in comparators) or "none"


def save_combiners(path: Path, combiners: Mapping[str, Combiner]) -> None:
    arrays: dict[str, NDArray[Any]] = {}
    for choice, combiner in combiners.items():
        columns = {"names": np.array(list(combiner.weights)), "weights": np.array(list(combiner.weights.values()))}
        arrays |= nested(choice, columns)
    save_model(path, _KIND, _VERSION, arrays)


@cache
def shipped_combiner(choice: str) -> Combiner:
    arrays = section(choice, load_model(SHIPPED, _KIND, _VERSION))
    return Combiner(dict(zip(arrays["names"].tolist(), arrays["weights"].tolist(), strict=True)))
