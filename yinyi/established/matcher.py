"""The one matcher of known names in text. It finds 布什 in 小布什說, but not in 宣布什麼."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import code_points
from yinyi.established import matcher_kernel as kernel
from yinyi.established.vocabulary import Vocabulary
from yinyi.text.characters import APOSTROPHES, HAN_BLOCKS, HYPHENS, NAME_DOT, NAME_DOTS
from yinyi.text.facts import fact_rows
from yinyi.text.folding import folding_table

_UNKNOWN_CHARACTER_COST = 150
_KATAKANA, _HANGUL, _ALPHABETS_END = (0x30A1, 0x30FF), (0xAC00, 0xD7A3), 0x2000


class Matches(NamedTuple):
    """Parallel arrays, in the order of the texts. A name comes before the words inside it."""

    text: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    spelling: NDArray[np.int32]
    """The number of the spelling that is written so, or else of the first that differs only in script or case."""
    as_written: NDArray[np.bool_]
    ordinary: NDArray[np.bool_]
    """The spelling is also an ordinary word, such as 英文 or 大眾, so something else must show that it is a name."""
    inner: NDArray[np.bool_]
    """The match is one word of a longer match: 川普 in 唐納·川普."""


class Matcher:
    """Finds spellings of 2 to 30 characters, in any script, whatever their name dots."""

    def __init__(self, spellings: Sequence[str], vocabulary: Vocabulary | None = None) -> None:
        vocabulary = vocabulary or Vocabulary.shipped()
        endings = [
            word for _, words in fact_rows("endings", Path(__file__).with_name("data")) for word in words.split()
        ]
        terms = [*spellings, *vocabulary.words, *endings]
        values = [
            np.arange(1, len(spellings) + 1) << 16 | kernel.NAME_COST,
            vocabulary.costs.astype(np.int64) | kernel.WORD | vocabulary.ordinary * kernel.ORDINARY,
            np.full(len(endings), kernel.ENDING),
        ]
        points, offsets = _flattened(terms)
        rows = 1 << (3 * (len(terms) + len(spellings)) // 2).bit_length()
        (folded, classes), (lone_costs, foreign) = _character_tables(), _lone_characters(vocabulary)
        table, pairs = np.zeros((rows, 2), np.int64), np.zeros(max(rows // 4, 1 << 20), np.int32)
        filters = np.zeros(rows // 8, np.uint8), np.zeros(max(rows // 32, 1), np.int64)
        self._index = kernel.Index(folded, classes, lone_costs, foreign, table, pairs, *filters)
        firsts = kernel.insert(self._index, _line(2 * kernel.LONGEST), points, offsets, np.concatenate(values))
        self.written_as = firsts[: len(spellings)]
        """For each spelling, the number under which it is found: that of the first that differs only in its dots."""

    def find(self, texts: Sequence[str]) -> Matches:
        points, offsets = _flattened(texts)
        rows = np.empty((len(points), 5), np.int32)
        count = kernel.scan(self._index, _line(int(np.diff(offsets).max(initial=0))), points, offsets, rows)
        text, start, end, spelling, flags = rows[:count].T.copy()
        as_written, ordinary, inner = (
            flags & bit != 0 for bit in (kernel.AS_WRITTEN, kernel.IS_ORDINARY, kernel.INNER)
        )
        return Matches(text, start, end, spelling, as_written, ordinary, inner)


def _flattened(texts: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The code points of the texts, each followed by a line break, and where each starts."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    return code_points("\n".join([*texts, ""])), np.concatenate([[0], (lengths + 1).cumsum()])


def _line(size: int) -> kernel.Line:
    points, places, costs, starts = np.empty((4, size + 1), np.int32)
    openings, values = np.empty((2, size + 1), np.int64)
    return kernel.Line(points, places, openings, costs, starts, values)


def _lone_characters(vocabulary: Vocabulary) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """What each character costs as a word, and whether it is foreign."""
    costs, foreign = np.full(kernel.PLANE + 1, _UNKNOWN_CHARACTER_COST, np.uint8), np.zeros(kernel.PLANE + 1, np.bool_)
    points, offsets = _flattened(vocabulary.words)
    is_lone = np.diff(offsets) == 2
    costs[points[offsets[:-1][is_lone]].clip(max=kernel.PLANE)] = vocabulary.costs[is_lone]
    foreign[code_points(vocabulary.foreign).clip(max=kernel.PLANE)] = True
    return costs, foreign


@cache
def _character_tables() -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Each character's folded form and its class."""
    folded, classes = np.arange(kernel.PLANE + 1, dtype=np.int32), np.zeros(kernel.PLANE + 1, np.uint8)
    for point, character in enumerate(map(chr, range(_ALPHABETS_END))):
        if character.isalnum():
            classes[point], folded[point] = kernel.LETTER, ord(character.lower()[0])
    # Folded letters are all in lower case, so this class shows only in the text as written.
    classes[[point for point in range(_ALPHABETS_END) if chr(point).islower()]] = kernel.LOWER_CASE
    classes[ord("0") : ord("9") + 1] = kernel.LOWER_CASE
    blocks = {_KATAKANA: kernel.KATAKANA, _HANGUL: kernel.HANGUL}
    for (first, last), kind in (blocks | dict.fromkeys(HAN_BLOCKS, kernel.HAN)).items():
        classes[first : min(last + 1, kernel.PLANE)] = kind
    scripts = {point: simplified for point, simplified in folding_table().items() if point < kernel.PLANE}
    folded[list(scripts)] = list(scripts.values())
    for marks, mark in ((NAME_DOTS, NAME_DOT), (HYPHENS, " "), (APOSTROPHES, "'")):
        folded[code_points(marks)], classes[code_points(marks)] = ord(mark), kernel.OTHER
    return folded, classes
