"""The weights of the vote: a log-linear model that picks the right candidate, fitted by Newton's method."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.generation.pool import Pool
from yinyi.generation.speller import Features

STEPS = 25
PRIOR_STRENGTH = 100.0
"""How hard the weights are drawn towards an even vote. It matters only where there are few words."""


def fit_weights(pool: Pool, features: Features, answers: Sequence[Collection[str]]) -> NDArray[np.float64]:
    """`answers` holds the right candidates of each word. A word with none in the pool teaches nothing."""
    is_right = np.array(
        [text in answers[owner] for text, owner in zip(pool.candidates, pool.owners, strict=True)], float
    )
    counted = pool.over_word(np.add, is_right)
    even = np.full(features.shape[1], 1 / features.shape[1])
    weights = np.zeros_like(even)
    for _ in range(STEPS):
        probabilities = pool.softmax(features @ weights)
        centred = features - pool.over_word(np.add, features * probabilities[:, None])
        gradient = is_right @ centred - PRIOR_STRENGTH * (weights - even)
        curvature = (centred.T * (probabilities * counted)) @ centred + PRIOR_STRENGTH * np.eye(len(even))
        weights += np.linalg.solve(curvature, gradient) / 2
    return weights
