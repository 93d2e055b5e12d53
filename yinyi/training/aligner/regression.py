"""Fitting a choice among candidates: P(k) = exp(w·x[k]) / (1 + sum of exp(w·x) over k's set), and the rest is "none".

With one candidate in each set this is logistic regression.
"""

import numpy as np
from numpy.typing import NDArray

from yinyi.mining.comparable.ranges import Floats, Integers, least_by, sums_by

_STEPS = 40


def fit_choice(features: Floats, sets: Integers, right: NDArray[np.bool_], penalty: float = 1.0) -> Floats:
    """The weights under which each set's right candidates, or none if it has none, are likeliest."""
    sets = np.unique(sets, return_inverse=True)[1]
    size = int(sets.max()) + 1
    answered = sums_by(sets, right, size) > 0

    def loss_and_shares(weights: Floats) -> tuple[float, Floats, Floats]:
        scores = features @ weights
        shift = np.maximum(-least_by(sets, -scores, size), 0)
        masses, none = np.exp(scores - shift[sets]) + 1e-200, np.exp(-shift)
        totals, wanted = sums_by(sets, masses, size) + none, sums_by(sets, masses * right, size) + none * ~answered
        loss = np.log(totals / wanted.clip(min=1e-200)).sum() + penalty * weights @ weights / 2
        return float(loss), masses / totals[sets], masses * right / wanted[sets].clip(min=1e-200)

    weights = np.zeros(features.shape[1])
    loss, shares, targets = loss_and_shares(weights)
    for _ in range(_STEPS):
        weighted = features * shares[:, None]
        means = np.column_stack([sums_by(sets, column, size) for column in weighted.T])
        curvature = weighted.T @ features - means.T @ means + penalty * np.eye(len(weights))
        step = np.linalg.solve(curvature, features.T @ (targets - shares) - penalty * weights)
        while (tried := loss_and_shares(weights + step))[0] > loss and np.abs(step).max() > 1e-9:
            step /= 2
        weights += step
        gain, (loss, shares, targets) = loss - tried[0], tried
        if gain < 1e-3:
            break
    return weights
