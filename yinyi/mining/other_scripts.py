"""Judging pairs in scripts other than Han."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Floats, least_by, sums_by
from yinyi.mining.comparable.combiner import probabilities
from yinyi.mining.comparable.model import SoundModel, model_for
from yinyi.phonology.sound_symbols import latin_letters, sound_symbols
from yinyi.text.scripts import LATIN, scripts_of

_WORD = re.compile(r"[^\s\-‐–־·・･•=＝゠.,،/]+")
_WEAKEST_WORD_LEEWAY = 3.5
"""How far the other words of a name can make up for its weakest, in log-odds."""
_NEVER = -1000.0
_BATCH = 100_000


def name_words(name: str) -> list[str]:
    return _WORD.findall(name)


def judge_pairs(
    latins: Sequence[str], natives: Sequence[str], language: str | None = None, model: SoundModel | None = None
) -> NDArray[np.float32]:
    """The probability that each whole pair is a transliteration. Each is judged by the model of its own script."""
    rows_by_script = defaultdict(list)
    for row, script in enumerate(scripts_of(natives)):
        rows_by_script[script].append(row)
    scores = np.zeros(len(natives), np.float32)
    for script, rows in rows_by_script.items():
        if script == LATIN:
            continue
        chosen = model if model and model.script == script else model_for(script, language)
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            log_odds = _name_log_odds(chosen, [latins[k] for k in batch], [natives[k] for k in batch])
            scores[batch] = probabilities(log_odds)
    return scores


def _name_log_odds(model: SoundModel, latins: Sequence[str], natives: Sequence[str]) -> Floats:
    """A name of several words is also matched word by word, in either order, or else as one word turned round."""
    log_odds = _word_log_odds(model, latins, natives)
    words: list[tuple[int, str, str]] = []
    pair_of_reading: list[int] = []
    for pair in (pair for pair, latin in enumerate(latins) if not latin.isalpha()):
        first, second = name_words(latins[pair]), name_words(natives[pair])
        if len(first) == len(second) > 1:
            readings = [list(zip(ordered, second, strict=True)) for ordered in (first, first[::-1])]
            log_odds[pair] = _NEVER
        else:
            readings = [[("".join(first[::-1]), natives[pair])]]
        for reading in readings:
            words.extend((len(pair_of_reading), word, other) for word, other in reading)
            pair_of_reading.append(pair)
    if words:
        numbers, latins, natives = zip(*words, strict=True)
        each, owners, size = _word_log_odds(model, latins, natives), np.array(numbers), len(pair_of_reading)
        whole = np.minimum(sums_by(owners, each, size), least_by(owners, each, size) + _WEAKEST_WORD_LEEWAY)
        np.maximum.at(log_odds, pair_of_reading, whole)
    return log_odds


def _word_log_odds(model: SoundModel, latins: Sequence[str], natives: Sequence[str]) -> Floats:
    letters, symbols = latin_letters(latins), sound_symbols(natives)
    sounded = np.fromiter(map(bool, letters), np.bool_) & np.fromiter(map(bool, symbols), np.bool_)
    return np.where(sounded, model.log_odds(letters, symbols), _NEVER)
