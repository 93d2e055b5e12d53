"""Fitting a choice among candidates by Newton's method.

P(k) = exp(w·x[k]) / (1 + sum of exp(w·x) over k's set), and the rest is "none of them". With one candidate in each set
this is logistic regression.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_STEPS = 40


def fit_choice(
    features: Floats,
    sets: NDArray[np.int64],
    right: NDArray[np.bool_],
    penalty: float = 1.0,
    *,
    prior: float = 0.0,
    must_choose: bool = False,
) -> Floats:
    """The weights under which each set's right candidates, or none if it has none, are likeliest.

    `penalty` draws each weight towards `prior`. With `must_choose` there is no "none", and a set with no right
    candidate teaches nothing.
    """
    if must_choose:
        kept = np.isin(sets, sets[right])
        features, sets, right = features[kept], sets[kept], right[kept]
    weights = np.full(features.shape[1], prior)
    if not len(sets):
        return weights
    sets = np.unique(sets, return_inverse=True)[1]
    unanswered = np.bincount(sets, right) == 0
    none_score = -np.inf if must_choose else 0.0

    def loss_and_shares(weights: Floats) -> tuple[float, Floats, Floats]:
        scores, shift = features @ weights, np.full(len(unanswered), none_score)
        np.maximum.at(shift, sets, scores)
        masses, none = np.exp(scores - shift[sets]) + 1e-200, np.exp(none_score - shift)
        totals = np.bincount(sets, masses) + none
        wanted = (np.bincount(sets, masses * right) + none * unanswered).clip(min=1e-200)
        loss = np.log(totals / wanted).sum() + penalty * np.square(weights - prior).sum() / 2
        return float(loss), masses / totals[sets], masses * right / wanted[sets]

    loss, shares, targets = loss_and_shares(weights)
    for _ in range(_STEPS):
        weighted = features * shares[:, None]
        means = np.column_stack([np.bincount(sets, column) for column in weighted.T])
        curvature = weighted.T @ features - means.T @ means + penalty * np.eye(len(weights))
        step = np.linalg.solve(curvature, features.T @ (targets - shares) - penalty * (weights - prior))
        while (tried := loss_and_shares(weights + step))[0] > loss and np.abs(step).max() > 1e-9:
            step /= 2
        weights += step
        gain, (loss, shares, targets) = loss - tried[0], tried
        if gain < 1e-3:
            break
    return weights
