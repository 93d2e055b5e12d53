"""Telling whether two sentences are one passage: a repeated footer, or the Big5 and GB editions of a page.

A passage's id is a hash of its letters, digits and characters, in Simplified script and lower case. A batch is hashed
in a few array operations: each symbol is mixed with the two before it, and the results are summed over each sentence.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from yinyi.text.folding import folding_table

_PLANE = 0x10000
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)


def passage_ids(sentences: Sequence[str]) -> list[int]:
    if not sentences:
        return []
    # Two NULs open each sentence, so that no hash depends on the sentence before it.
    joined = "\0\0" + "\0\0".join(sentence.replace("\0", " ") for sentence in sentences)
    written = np.frombuffer(joined.encode("utf-16-le", "surrogatepass"), np.uint16)
    folded = _symbols().take(written)
    kept = folded[folded != 1].astype(np.uint64)
    mixed = kept * _MIXERS[0]
    mixed[1:] += kept[:-1] * _MIXERS[1]
    mixed[2:] += kept[:-2] * _MIXERS[2]
    mixed ^= mixed >> np.uint64(29)
    mixed *= mixed
    openers = np.flatnonzero(kept == 0)
    mixed[openers] = 0
    ids: list[int] = (np.add.reduceat(mixed, openers[::2]) >> np.uint64(1)).tolist()
    return ids


@cache
def _symbols() -> NDArray[np.uint16]:
    """For each UTF-16 unit, the symbol that it counts as, or 1 for none."""
    symbols = np.arange(_PLANE, dtype=np.uint16)
    for start, end in ((0x01, 0x30), (0x3A, 0x41), (0x5B, 0x61), (0x7B, 0xC0), (0x2000, 0x3040), (0xFE00, 0xFF00)):
        symbols[start:end] = 1
    symbols[0x30FB] = 1  # the katakana name dot
    symbols[0x41:0x5B] += 0x20
    symbols[0xFF01:0xFF5F] = symbols[0x21:0x7F]
    folds = np.array([pair for pair in folding_table().items() if max(pair) < _PLANE])
    symbols[folds[:, 0]] = folds[:, 1]
    return symbols
