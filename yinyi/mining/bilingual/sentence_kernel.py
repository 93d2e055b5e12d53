"""The best path of beads through two runs of sentences, inside a band.

    best[i, j] = max over shapes (a, b) of  best[i - a, j - b] + bead(Latin i - a to i, native j - b to j)

A bead is worth its shape's prior, the log-odds of its two lengths, and for each cue of its Latin side, the log-odds of
finding or missing that cue on the native side. A sentence may also be left out: the first of a gap costs more than the
rest. Row i holds the columns from low[i] to high[i], at `cells[i]` of the flat arrays.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import kernel, subroutine

SHAPES = np.array([(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)])
PRIORS = np.array([0.0, -1.5, -1.5, -3.5, -3.0, -3.0])
GAP_OPENING = -3.0
FOUND = 0.45
"""How often the translation of a sentence shows one of its cues."""


class Side(NamedTuple):
    """Sentence `s` has the cues from `first[s]` to `first[s + 1]`, and `ends[s + 1] - ends[s]` is its length."""

    first: NDArray[np.int64]
    cues: NDArray[np.int64]
    ends: NDArray[np.float64]


@kernel
def best_beads(
    latin: Side, native: Side, rates: NDArray[np.float64], low: NDArray[np.int64], high: NDArray[np.int64], bonus: float
) -> NDArray[np.float64]:
    """Rows of Latin start and end, native start and end, and worth. `rates` are the cues' shares of native text."""
    cells = np.zeros(len(low) + 1, np.int64)
    for i in range(len(low)):
        cells[i + 1] = cells[i] + high[i] - low[i] + 1
    # [cell, state]: the path ends in a bead (0) or in a gap (1).
    best, steps = np.full((cells[-1], 2), -1e18), np.zeros((cells[-1], 2), np.int8)
    worths, last_seen = np.zeros(cells[-1]), np.full(len(rates), -9, np.int64)
    gains = np.zeros((len(rates), 4, 2))
    for cue in range(len(rates)):
        for b in range(1, 4):
            chance = min(rates[cue] * b, 0.9)
            gains[cue, b, 0], gains[cue, b, 1] = np.log(1 - FOUND), np.log(1 - FOUND + FOUND / chance)
    best[0, 0] = 0
    top = 0
    for j in range(high[-1] + 1):
        for k in range(native.first[max(j - 1, 0)], native.first[j]):
            last_seen[native.cues[k]] = j
        while high[top] < j:
            top += 1
        i = top
        while i < len(low) and low[i] <= j:
            cell = cells[i] + j - low[i]
            for step in range(len(SHAPES) + 2):
                is_gap = step >= len(SHAPES)
                a = step - len(SHAPES) if is_gap else SHAPES[step, 0]
                b = 1 - a if is_gap else SHAPES[step, 1]
                if i < a or not low[i - a] <= j - b <= high[i - a]:
                    continue
                before = cells[i - a] + j - b - low[i - a]
                worth = 0.0 if is_gap else PRIORS[step] + bonus + _bead(latin, native, gains, last_seen, i, j, a, b)
                for state in range(2):
                    total = best[before, state] + worth + (GAP_OPENING if is_gap and state == 0 else 0.0)
                    if total > best[cell, int(is_gap)]:
                        best[cell, int(is_gap)], steps[cell, int(is_gap)] = total, 2 * step + state
                        if not is_gap:
                            worths[cell] = worth - bonus
            i += 1
    beads, count = np.zeros((len(low), 5)), 0
    i, j = len(low) - 1, high[-1]
    state = int(best[-1, 1] > best[-1, 0])
    while i or j:
        cell = cells[i] + j - low[i]
        step = steps[cell, state] // 2
        a = step - len(SHAPES) if state else SHAPES[step, 0]
        b = 1 - a if state else SHAPES[step, 1]
        if not state:
            beads[count, 0], beads[count, 1], beads[count, 2], beads[count, 3] = i - a, i, j - b, j
            beads[count, 4] = worths[cell]
            count += 1
        i, j, state = i - a, j - b, steps[cell, state] % 2
    return beads[:count]


@subroutine
def _bead(
    latin: Side, native: Side, gains: NDArray[np.float64], last_seen: NDArray[np.int64], i: int, j: int, a: int, b: int
) -> float:
    own, other = latin.ends[i] - latin.ends[i - a], native.ends[j] - native.ends[j - b]
    # Lengths differ as in Gale and Church's model, but with the long tails of a free translation.
    deviation = (own - other) ** 2 / (own + other + 20) / (3 + (own + other) / 100)
    worth = 0.8 - 2 * np.log1p(deviation / 2)
    for k in range(latin.first[i - a], latin.first[i]):
        cue = latin.cues[k]
        worth += gains[cue, b, int(last_seen[cue] > j - b)]
    return float(worth)
