"""The cascade for given pairs: the sound models, then usage, then the phoneme and syllable matrices.

The matrices cost some thirty times as much as the letter tables, so they see only the Chinese that is left in doubt.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import least_by, sums_by
from yinyi.confusion_matrices.every_script import NOT_CHINESE
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import ORIGIN_OF
from yinyi.mining.glosses.text_facts import usage
from yinyi.mining.model import MinerModel
from yinyi.text.splitting import name_words

WEAKEST_WORD_LEEWAY = 3.5
"""How far the other words of a name can make up for its weakest, in log-odds."""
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
_ORIGIN_NAMES = np.array([*ORIGIN_OF, ORIGIN_OF[FOREIGN]], object)
"""By sound system; the last is for `NOT_CHINESE`."""


def judge_pairs(
    model: MinerModel, latins: Sequence[str], natives: Sequence[str]
) -> tuple[NDArray[np.float32], NDArray[np.object_]]:
    """The probability that one whole side of each pair renders the other, and the origin that explains it."""
    odds, systems = _whole_odds(model, latins, natives)
    words: list[tuple[int, str, str]] = []
    pair_of_reading: list[int] = []
    for pair in np.flatnonzero(systems == NOT_CHINESE).tolist():
        if not latins[pair].isalpha() and len(own := name_words(latins[pair])) == len(
            other := name_words(natives[pair])
        ):
            for ordered in (own, own[::-1]):
                words += [(len(pair_of_reading), *word) for word in zip(ordered, other, strict=True)]
                pair_of_reading.append(pair)
    if words:
        numbers, *sides = zip(*words, strict=True)
        each, owners, size = _whole_odds(model, *sides)[0], np.array(numbers), len(pair_of_reading)
        odds[pair_of_reading] = -np.inf
        whole = np.minimum(sums_by(owners, each, size), least_by(owners, each, size) + WEAKEST_WORD_LEEWAY)
        np.maximum.at(odds, pair_of_reading, whole)
    return 1 / (1 + np.exp(-odds.clip(-60, 60))), _ORIGIN_NAMES[systems]


def _whole_odds(
    model: MinerModel, latins: Sequence[str], natives: Sequence[str]
) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
    def undecided(least: float) -> tuple[list[int], list[str], list[str]]:
        rows = np.flatnonzero((odds > least) & (odds < IN_DOUBT[1]) & (judged.systems == FOREIGN)).tolist()
        return rows, [latins[row] for row in rows], [natives[row] for row in rows]

    judged = model.sounds.odds(latins, natives)
    odds = judged.sound + np.float32(PRIOR)
    rows, *sides = undecided(WORTH_A_LOOK_UP)
    if rows:
        odds[rows] += USAGE_WEIGHT * np.maximum(usage(model.facts, model.chinese.characters, *sides) - ONE_SOURCE, 0)
    rows, *sides = undecided(IN_DOUBT[0])
    if rows:
        odds[rows] += MATRIX_WEIGHT * np.sum(np.clip(model.matrices.odds(*sides), -10, 20), axis=0) + MATRIX_OFFSET
    return odds, judged.systems
