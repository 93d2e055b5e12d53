"""From a batch of texts to all its candidate names, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import offsets_of
from yinyi.confusion_matrices.character_kinds import (
    CLOSE,
    HAN,
    OPEN,
    OTHER_SCRIPT,
    PERIOD,
    SPACE,
    STOP,
    SYLLABIC,
    Text,
    read_text,
)
from yinyi.confusion_matrices.every_script import SoundModels
from yinyi.mining.glosses.chains import find_chains
from yinyi.mining.glosses.forms import NO_FORM, find_forms
from yinyi.mining.glosses.parts import find_parts
from yinyi.mining.glosses.windows import find_windows
from yinyi.mining.glosses.words import find_words
from yinyi.text import scripts

MARGIN = "\n\n\n"
"""Around each text, so that looking a few characters past its ends is safe and finds nothing."""


@dataclass(frozen=True)
class Candidates:
    """Every position counts in `joined`."""

    joined: str
    text_starts: NDArray[np.int64]
    """Where each text starts, and where one more would."""
    text: Text
    words: NDArray[np.void]
    windows: NDArray[np.void]
    parts: NDArray[np.void]
    forms: NDArray[np.void]
    chains: NDArray[np.void]

    def text_of(self, positions: NDArray[np.integer]) -> NDArray[np.int64]:
        return np.searchsorted(self.text_starts, positions, "right") - 1

    def latin_spans(self, parts: NDArray[np.void]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        return self.words["start"][parts["word"]], self.words["end"][parts["last_word"]]


def find_candidates(texts: Sequence[str], sounds: SoundModels) -> Candidates:
    joined, chinese = MARGIN.join(["", *texts, ""]), sounds.of(scripts.HAN)
    text = read_text(joined, chinese.characters)
    words = find_words(text, chinese.characters)
    other_kinds = [kind for kind in (SYLLABIC, OTHER_SCRIPT) if kind in text.kinds]
    if other_kinds:
        _mark_full_stops(text.kinds)
    windows, *others = (find_windows(text.kinds, words.records, kind) for kind in (HAN, *other_kinds))
    parts, forms = find_parts(chinese, text, words, windows), NO_FORM
    if any(map(len, others)):
        own, forms = find_forms(sounds, joined, text.kinds, words, np.concatenate(others, dtype=windows.dtype))
        own["window"] += len(windows)
        windows = np.concatenate([windows, *others], dtype=windows.dtype)
        parts = np.concatenate([parts, own], dtype=parts.dtype)
    text_starts = offsets_of(len(each) + len(MARGIN) for each in texts) + len(MARGIN)
    return Candidates(
        joined, text_starts, text, words.records, windows, parts, forms, find_chains(words.records, windows, parts)
    )


def _mark_full_stops(kinds: NDArray[np.uint8]) -> None:
    """Mark the full stops that end sentences in other scripts than Han. That of (англ. Obama) ends none."""
    periods = np.flatnonzero(kinds == PERIOD)
    periods = periods[kinds[periods + 1] == SPACE]
    before = kinds.take(periods[:, None] - np.arange(1, 8), mode="clip")
    after_word = (before[:, :4] == OTHER_SCRIPT).all(1) & (before != OPEN).all(1)
    after_gloss = (before[:, 0] == CLOSE) & np.isin(kinds[periods + 2], (SYLLABIC, OTHER_SCRIPT))
    kinds[periods[after_word | after_gloss | (before[:, 0] == SYLLABIC)]] = STOP
