import math
import random
from itertools import accumulate

import numpy as np
import pytest

from yinyi.mining.bilingual.sentence_kernel import FOUND, GAP_OPENING, PRIORS, SHAPES, Side, best_beads

CUES, BONUS = 4, 0.5


def side(sentences):
    first = np.array([0, *accumulate(len(cues) for cues, _ in sentences)])
    cues = np.array([cue for cues, _ in sentences for cue in cues], np.int64)
    return Side(first, cues, np.cumsum([0.0, *(length for _, length in sentences)]))


def bead_worth(latins, natives, rates):
    own, other = (sum(length for _, length in sentences) for sentences in (latins, natives))
    worth = PRIORS[SHAPES.tolist().index([len(latins), len(natives)])]
    worth += 0.8 - 2 * math.log1p((own - other) ** 2 / (own + other + 20) / (3 + (own + other) / 100) / 2)
    for cue in (cue for cues, _ in latins for cue in cues):
        is_shown = any(cue in cues for cues, _ in natives)
        worth += math.log(1 - FOUND + is_shown * FOUND / min(rates[cue] * len(natives), 0.9))
    return worth


def every_path(latins, natives, rates, low, high, i=0, j=0, in_gap=False):
    """Each as its total and its beads."""
    if (i, j) == (len(latins), len(natives)):
        yield 0.0, ()
    for a, b in [*SHAPES.tolist(), (1, 0), (0, 1)]:
        if i + a <= len(latins) and low[i + a] <= j + b <= high[i + a]:
            worth = bead_worth(latins[i : i + a], natives[j : j + b], rates) if a and b else 0
            for total, beads in every_path(latins, natives, rates, low, high, i + a, j + b, not (a and b)):
                if a and b:
                    yield total + worth + BONUS, ((i, i + a, j, j + b, worth), *beads)
                else:
                    yield total + (0 if in_gap else GAP_OPENING), beads


@pytest.mark.parametrize("band", [1, 9])
@pytest.mark.parametrize("seed", range(25))
def test_the_best_path_is_that_of_brute_force(seed, band):
    draw = random.Random(seed)
    latins, natives = (
        [(draw.sample(range(CUES), draw.randrange(3)), draw.uniform(5, 150)) for _ in range(draw.randint(1, 4))]
        for _ in range(2)
    )
    rates = np.array([draw.uniform(0.01, 0.6) for _ in range(CUES)])
    diagonal = np.arange(len(latins) + 2) * len(natives) // len(latins)
    low, high = (diagonal[:-1] - band).clip(min=0), (diagonal[1:] + band - 1).clip(max=len(natives))
    _, beads = max(every_path(latins, natives, rates, low, high))
    found = best_beads(side(latins), side(natives), rates, low, high, BONUS)[::-1]
    np.testing.assert_allclose(found, np.reshape(beads, (-1, 5)), atol=1e-4)
