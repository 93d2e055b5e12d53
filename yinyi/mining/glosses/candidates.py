"""From a batch of texts to all its candidate names, in compiled code and with no Python object for any of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import offsets_of
from yinyi.confusion_matrices.character_kinds import Text, read_text
from yinyi.mining.glosses.chains import find_chains
from yinyi.mining.glosses.parts import find_parts
from yinyi.mining.glosses.windows import find_windows
from yinyi.mining.glosses.words import find_words
from yinyi.mining.sound import SoundModel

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
    chains: NDArray[np.void]

    def text_of(self, positions: NDArray[np.integer]) -> NDArray[np.int64]:
        return np.searchsorted(self.text_starts, positions, "right") - 1

    def latin_spans(self, parts: NDArray[np.void]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        return self.words["start"][parts["word"]], self.words["end"][parts["last_word"]]


def find_candidates(texts: Sequence[str], model: SoundModel, characters: NDArray[np.void]) -> Candidates:
    joined = MARGIN.join(["", *texts, ""])
    text = read_text(joined, characters)
    words = find_words(text, characters)
    windows = find_windows(text.kinds, words.records)
    parts = find_parts(model, text, words, windows)
    text_starts = offsets_of(len(each) + len(MARGIN) for each in texts) + len(MARGIN)
    return Candidates(joined, text_starts, text, words.records, windows, parts, find_chains(windows, parts))
