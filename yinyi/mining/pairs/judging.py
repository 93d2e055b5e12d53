"""The rest of the cascade for given pairs: usage, then letter-to-sound and the phoneme and syllable matrices.

They cost some thirty times as much as the letter tables, so they see only the foreign names that are left in doubt.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.mining.glosses.known_pairs import usage
from yinyi.mining.model import MinerModel
from yinyi.mining.sound import FOREIGN
from yinyi.mining.whole_pairs import Judged

PRIOR = 1.0
"""The sound model is fitted among some 20 false pairs to each true one, and lists that people bring are cleaner."""
IN_DOUBT = (-1.0, 0.5)
WORTH_A_LOOK_UP = -6.0
USAGE_WEIGHT = 4.0
ONE_SOURCE = 0.75
"""Usage up to this counts for nothing, since one source may be a mistake."""
# From a logistic regression on the validation split of the dictionary benchmark.
MATRIX_WEIGHT = 0.1
MATRIX_OFFSET = -0.3


def final_odds(model: MinerModel, judged: Judged, latins: Sequence[str], natives: Sequence[str]) -> NDArray[np.float32]:
    def undecided(least: float) -> tuple[list[int], list[str], list[str]]:
        rows = np.flatnonzero((odds > least) & (odds < IN_DOUBT[1]) & (judged.systems == FOREIGN)).tolist()
        return rows, [latins[row] for row in rows], [natives[row] for row in rows]

    odds = judged.sound + np.float32(PRIOR)
    rows, *sides = undecided(WORTH_A_LOOK_UP)
    if rows:
        odds[rows] += USAGE_WEIGHT * np.maximum(usage(model.facts, model.characters, *sides) - ONE_SOURCE, 0)
    rows, *sides = undecided(IN_DOUBT[0])
    if rows:
        odds[rows] += MATRIX_WEIGHT * np.sum(np.clip(model.matrices.odds(*sides), -10, 20), axis=0) + MATRIX_OFFSET
    return odds
