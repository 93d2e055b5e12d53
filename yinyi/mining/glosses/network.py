"""Scoring: a small network gives each chain its log-odds, from features that it asks for by name."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.errors import InputError

Features = Mapping[str, NDArray[Any]]
"""By name, a value for each chain."""


class Network(NamedTuple):
    """One hidden layer."""

    names: NDArray[np.str_]
    inputs: NDArray[np.float32]
    """[hidden unit, feature], in the order of `names`."""
    biases: NDArray[np.float32]
    outputs: NDArray[np.float32]
    offset: NDArray[np.float32]

    def logits(self, features: Features) -> NDArray[np.float32]:
        try:
            sums = self.inputs @ np.array([features[name] for name in self.names.tolist()], np.float32)
        except KeyError as error:
            raise InputError(
                f"the model needs the feature {error}, which this yinyi lacks; upgrade to use it"
            ) from None
        sums += self.biases[:, None]
        return np.asarray(self.outputs @ np.maximum(sums, 0, out=sums) + self.offset)
