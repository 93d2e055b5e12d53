"""Document evidence: a name recurs with other neighbours, while a piece of a name always recurs with the same ones.

`earlier[p]` is the last position before `p` that holds the same character, and `latest[symbol]` the last of all so far.
"""

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import kernel
from yinyi.confusion_matrices.character_kinds import HAN, Text
from yinyi.mining.glosses.candidates import Candidates

REACH = 2000
"""How many characters on either side of a span are searched."""
MAX_VISITS = 40


def count_recurrences(found: Candidates, starts: NDArray[np.int32], ends: NDArray[np.int32]) -> NDArray[np.float32]:
    """How often each span recurs, in all, after the same Han character, and before the same one: three rows."""
    texts = found.text_of(starts)
    limits = (
        np.maximum(found.text_starts[texts], starts - REACH),
        np.minimum(found.text_starts[texts + 1], starts + REACH),
    )
    counts = np.zeros((3, len(starts)), np.float32)
    links = np.empty(len(found.text.kinds), np.int32), np.full(1 << 16, -1, np.int32)
    _count(found.text, np.argsort(starts, kind="stable"), starts.copy(), ends.copy(), *limits, *links, counts)
    return counts


@kernel
def _count(
    text: Text,
    order: NDArray[np.int64],
    starts: NDArray[np.int32],
    ends: NDArray[np.int32],
    lowest: NDArray[np.int64],
    highest: NDArray[np.int64],
    earlier: NDArray[np.int32],
    latest: NDArray[np.int32],
    counts: NDArray[np.float32],
) -> None:
    kinds, symbols = text.kinds, text.symbols
    linked = 0
    for k in order:
        for position in range(max(linked, lowest[k]), highest[k]):
            earlier[np.uint32(position)] = latest[np.uint32(symbols[np.uint32(position)])]
            latest[np.uint32(symbols[np.uint32(position)])] = position
        linked = highest[k]
        start, length = starts[k], ends[k] - starts[k]
        other = latest[symbols[start]]
        for _ in range(MAX_VISITS):
            if other < lowest[k]:
                break
            same = 0
            while same <= length and symbols[other + same] == symbols[start + same] and other + same + 1 < highest[k]:
                same += 1
            if same >= length and other != start:
                counts[0, k] += 1
                counts[1, k] += kinds[start - 1] == HAN and symbols[other - 1] == symbols[start - 1]
                counts[2, k] += kinds[start + length] == HAN and same > length
            other = earlier[other]
