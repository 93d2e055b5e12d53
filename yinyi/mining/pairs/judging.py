"""The cascade for given pairs: the sound models, then usage, then the phoneme and syllable matrices.

The matrices cost some thirty times as much as the letter tables, so they see only the Chinese that is left in doubt.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices.every_script import NOT_CHINESE
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import ORIGIN_OF
from yinyi.confusion_matrices.whole_pairs import Names
from yinyi.mining.glosses.text_facts import usage
from yinyi.mining.model import MinerModel
from yinyi.mining.origins import origin_outside_han
from yinyi.mining.pairs.listed_names import listed_name
from yinyi.mining.pairs.near_misses import near_misses

SURE = 4.0
"""A name of several words that is this unlikely as a whole is looked into only if one of its words matches."""
WORD_MATCHES = -1.5
PRIOR = 1.0
"""The sound model is fitted among some 20 false pairs to each true one, and lists that people bring are cleaner."""
IN_DOUBT = (-1.0, 0.5)
NEAR_MISS = -3.0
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
    names, han = model.sounds.read_latin(latins), model.sounds.read_han(natives)
    odds, systems = _whole_odds(model, latins, natives, names, han)
    is_divided = names.is_divided | han.is_divided
    unlikely = np.flatnonzero(is_divided & (odds <= -SURE))
    is_divided[unlikely] = model.sounds.word_odds(names, han, natives, unlikely) > WORD_MATCHES
    listed = {row: listed_name(latins[row], natives[row]) for row in np.flatnonzero(is_divided).tolist()}
    if pieces := list(dict.fromkeys(pair for name in listed.values() for pair in name.pieces())):
        own_latins, own_natives = zip(*pieces, strict=True)
        read = model.sounds.read_latin(own_latins), model.sounds.read_han(own_natives)
        found, own = _whole_odds(model, own_latins, own_natives, *read)
        heard = dict(zip(pieces, zip(found.tolist(), own.tolist(), strict=True), strict=True))
        for row, name in listed.items():
            odds[row], systems[row] = name.judged(heard, (odds[row], systems[row]))
    origins = _ORIGIN_NAMES[systems]
    for row in np.flatnonzero((systems == NOT_CHINESE) & (odds > 0)).tolist():
        origins[row] = origin_outside_han(latins[row], natives[row])
    return 1 / (1 + np.exp(-odds.clip(-60, 60))), origins


def _whole_odds(
    model: MinerModel, latins: Sequence[str], natives: Sequence[str], names: Names, han: Names
) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
    """The log-odds and the sound system of each pair, given as written and as read."""

    def undecided(least: float) -> tuple[list[int], list[str], list[str]]:
        rows = np.flatnonzero((odds > least) & (odds < IN_DOUBT[1]) & (judged.systems == FOREIGN)).tolist()
        return rows, [latins[row] for row in rows], [natives[row] for row in rows]

    judged = model.sounds.odds_of_read(names, han, natives)
    odds = judged.sound + np.float32(PRIOR)
    rows, *sides = undecided(WORTH_A_LOOK_UP)
    if rows:
        odds[rows] += USAGE_WEIGHT * np.maximum(usage(model.facts, model.chinese.characters, *sides) - ONE_SOURCE, 0)
    rows, *sides = undecided(IN_DOUBT[0])
    if rows:
        odds[rows] += MATRIX_WEIGHT * np.sum(np.clip(model.matrices.odds(*sides), -10, 20), axis=0) + MATRIX_OFFSET
    likely = np.flatnonzero((odds > IN_DOUBT[0]) & (judged.systems != NOT_CHINESE))
    odds[near_misses(model, latins, natives, names, han, likely)] = NEAR_MISS
    return odds, judged.systems
