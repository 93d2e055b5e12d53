"""Choosing a name's extent: a group's candidates compete with one another, and with the chance that none is a name.

p(candidate) = exp(logit(candidate)) / (1 + sum of exp(logit) over the group)
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays
from yinyi.mining.glosses.network import Network
from yinyi.mining.whole_names.candidates import Candidates
from yinyi.mining.whole_names.features import Evidence

_BLOCK = 2048


class Choices(NamedTuple):
    """The best candidate of each group."""

    candidate: NDArray[np.int64]
    odds: NDArray[np.float64]
    """[group, 3]: the log-odds of that candidate, those of any, and 1."""


@dataclass(frozen=True)
class ExtentModel:
    network: Network
    calibration: NDArray[np.float64]
    """From `Choices.odds` to the log-odds of being right. Two extents may both be, with and without a country."""

    def choose(self, found: Candidates, evidence: Evidence) -> Choices:
        """What a site's features add to the hidden layer is summed once, and shared by its candidates."""
        names, inputs, biases, outputs, offset = self.network
        is_shared = np.isin(names, list(evidence.of_sites))
        shared = np.array([evidence.of_sites[name] for name in names[is_shared]], np.float32).T @ inputs.T[is_shared]
        shared += biases
        own, own_inputs = (
            np.array([evidence.of_candidates[name] for name in names[~is_shared]], np.float32),
            inputs.T[~is_shared],
        )
        logits = np.empty(len(found.site), np.float32)
        for start in range(0, len(logits), _BLOCK):
            block = slice(start, start + _BLOCK)
            hidden = own[:, block].T @ own_inputs
            hidden += shared.take(found.site[block], axis=0)
            logits[block] = np.maximum(hidden, 0, out=hidden) @ outputs
        return best_of_groups(logits + offset, found.sites["group"][found.site])

    def scores(self, choices: Choices) -> NDArray[np.float64]:
        return np.asarray(1 / (1 + np.exp(-choices.odds @ self.calibration)))

    def to_arrays(self) -> Arrays:
        return {**self.network._asdict(), "calibration": self.calibration}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(Network(*(arrays[name] for name in Network._fields)), arrays["calibration"])


def best_of_groups(logits: NDArray[np.float32], groups: NDArray[np.int64]) -> Choices:
    opens = np.diff(groups, prepend=-1) != 0
    firsts, group = np.flatnonzero(opens), opens.cumsum() - 1
    weights = np.exp(logits.clip(-30, 30), dtype=np.float64)
    best, total = np.maximum.reduceat(weights, firsts), np.add.reduceat(weights, firsts)
    winners = np.flatnonzero(weights == best[group])
    winners = winners[np.diff(group[winners], prepend=-1) != 0]
    odds = np.log([best / (1 + (total - best).clip(0)), total]).clip(-8, 8)
    return Choices(winners, np.column_stack([*odds, np.ones(len(best))]))
