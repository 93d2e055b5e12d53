"""Judging pairs, and finding glosses, in scripts other than Han."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.documents.document import Document
from yinyi.mining.comparable.combiner import probabilities
from yinyi.mining.comparable.model import SoundModel, model_for
from yinyi.mining.comparable.ranges import Floats, least_by, sums_by
from yinyi.mining.glosses import find_glosses
from yinyi.mining.mention import Mention
from yinyi.phonology.scripts import LATIN, script_of
from yinyi.phonology.sound_symbols import latin_letters, sound_symbols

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
    scripts = {native: script_of(native) for native in set(natives)}
    rows_by_script = defaultdict(list)
    for row, native in enumerate(natives):
        rows_by_script[scripts[native]].append(row)
    scores = np.zeros(len(natives), np.float32)
    for script, rows in rows_by_script.items():
        if script == LATIN:
            continue
        chosen = model if model and model.script == script else model_for(script, language)
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            scores[batch] = probabilities(
                name_log_odds(chosen, [latins[k] for k in batch], [natives[k] for k in batch])
            )
    return scores


def mine_glosses(documents: Sequence[Document], language: str | None = None) -> list[list[Mention]]:
    """The accepted and the doubtful mentions of each document."""
    return find_glosses(documents, language)


def name_log_odds(model: SoundModel, latins: Sequence[str], natives: Sequence[str]) -> Floats:
    """Names are matched word by word, in either order; if they have not as many words each, as one word."""
    words: list[tuple[int, str, str]] = []
    pair_of_reading: list[int] = []
    for pair, (latin, native) in enumerate(zip(latins, natives, strict=True)):
        first, second = name_words(latin), name_words(native)
        for ordered in (first, first[::-1]) if len(first) > 1 else (first,):
            matched = (
                zip(ordered, second, strict=True) if len(first) == len(second) > 1 else [("".join(ordered), native)]
            )
            words.extend((len(pair_of_reading), word, other) for word, other in matched)
            pair_of_reading.append(pair)
    letters, symbols = latin_letters([word[1] for word in words]), sound_symbols([word[2] for word in words])
    sounded = np.array([bool(first and second) for first, second in zip(letters, symbols, strict=True)])
    log_odds = np.where(sounded, model.log_odds(letters, symbols), _NEVER)
    readings, size = np.array([word[0] for word in words]), len(pair_of_reading)
    whole = np.minimum(sums_by(readings, log_odds, size), least_by(readings, log_odds, size) + _WEAKEST_WORD_LEEWAY)
    return -least_by(np.array(pair_of_reading), -whole, len(latins))
