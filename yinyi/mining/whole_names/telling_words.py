"""The words that tell a name's type, as features of the names that they stand in or near."""

from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import code_points
from yinyi.mining.whole_names.shapes import MARGIN, ShapedText, folded_points
from yinyi.mining.whole_names.telling_kernel import (
    AROUND,
    NO_WORD,
    SLOTS,
    UNTELLING,
    ZONES,
    TellingWords,
    find_telling_words,
    key_after,
)
from yinyi.text.facts import fact_rows

SORTS = (
    *("person", "place", "building", "body", "firm", "press", "work"),
    *("product", "brand", "event", "law", "folk", "term"),
)


def telling_features(text: ShapedText, edges: NDArray[np.int64]) -> NDArray[np.float32]:
    """[name, zone and sort], from where each name's Latin and native sides start and end."""
    following = text.starts.searchsorted(edges[:, 2], "right")
    edges = np.column_stack([edges, text.starts[following - 1], text.starts[following] - len(MARGIN)])
    found = np.zeros((len(edges), len(ZONES), len(SORTS)), np.float32)
    find_telling_words(_telling_words(), text.characters, edges, found)
    found[:, AROUND] = np.sqrt(found[:, AROUND]) / 2
    return found.reshape(len(edges), len(ZONES) * len(SORTS))


@cache
def _telling_words() -> TellingWords:
    sorts: dict[int, int] = {}
    for sort, line in fact_rows("telling_words", Path(__file__).with_name("data")):
        for word in "".join(map(chr, folded_points(code_points(line)).tolist())).split():
            *beginnings, whole = accumulate(map(ord, word), key_after)
            sorts |= {key: sorts.get(key, NO_WORD) for key in beginnings}
            sorts[whole] = SORTS.index(sort) if sort in SORTS else UNTELLING
    table = TellingWords(np.zeros(SLOTS, np.int64), np.zeros(SLOTS, np.int8))
    for key, number in sorts.items():
        slot = key % SLOTS
        while table.keys[slot]:
            slot = (slot + 1) % SLOTS
        table.keys[slot], table.sorts[slot] = key, number
    return table
