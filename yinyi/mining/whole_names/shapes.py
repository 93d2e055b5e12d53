"""A batch of texts with one ASCII character for the class of each of theirs, so that one pattern serves every script.

就讀哈佛大學（Harvard University）  has the shape  HHHHHH(Aaaaaaa Aaaaaaaaaa)
"""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import code_points, offsets_of
from yinyi.mining.whole_names.ngram_facts import Keys, extended
from yinyi.text.characters import (
    APOSTROPHES,
    CLOSING_BRACKETS,
    COMMAS,
    DIGITS,
    FULL_STOPS,
    HAN_BLOCKS,
    HYPHENS,
    LATIN_BLOCKS,
    LINE_BREAKS,
    NAME_DOTS,
    OPENING_BRACKETS,
    SPACES,
)
from yinyi.text.folding import folding_table

HAN, KATAKANA, HIRAGANA, HANGUL, CAPITAL, SMALL = NATIVE = "HKhGUu"
"""The last two are the letters of any other script."""
MARGIN = "\n" * 4
"""Around each text, so that looking a few characters past its ends is safe and finds nothing."""

_MARKS = {
    "0": DIGITS,
    " ": SPACES,
    "-": HYPHENS + "＝゠",
    "*": NAME_DOTS,
    "'": APOSTROPHES,
    ".": ".",
    "&": "&＆",
    "+": "+＋",
    "(": OPENING_BRACKETS,
    ")": CLOSING_BRACKETS,
    "<": "《〈『",
    ">": "》〉』",
    "[": "「“«„",
    "]": "」”»",
    '"': '"＂',
    ",": COMMAS,
    ":": ":：︰",
    "!": FULL_STOPS,
    "\t": "\t",
    "\n": LINE_BREAKS,
}
_BREAKS = '\n\t()<>[]",:!#'
_SYLLABARIES = {
    HIRAGANA: ((0x3041, 0x309F),),
    KATAKANA: ((0x30A1, 0x30FF), (0xFF66, 0xFF9F)),
    HANGUL: ((0xAC00, 0xD7A3),),
}
_ALPHABETS = range(0x370, 0x1200)
_LAST_POINT = HAN_BLOCKS[-1][1] + 1


class Characters(NamedTuple):
    """A `ShapedText` as a kernel reads it."""

    points: NDArray[np.int32]
    classes: NDArray[np.uint8]
    folding: NDArray[np.int32]
    """The folded form of each code point. Those beyond it share its last row."""


@dataclass(frozen=True)
class ShapedText:
    """Every position counts in `text`."""

    text: str
    shape: str
    points: NDArray[np.int32]
    classes: NDArray[np.uint8]
    """`shape` as an array."""
    starts: NDArray[np.int64]
    """Where each text starts, and where one more would."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        text = MARGIN.join(["", *texts, ""])
        points = code_points(text)
        classes = _tables()[0].take(points, mode="clip")
        starts = offsets_of(len(each) + len(MARGIN) for each in texts) + len(MARGIN)
        return cls(text, classes.tobytes().decode("ascii"), points, classes, starts)

    @property
    def characters(self) -> Characters:
        return Characters(self.points, self.classes, _tables()[1])

    def folded(self, positions: NDArray[np.integer]) -> NDArray[np.int32]:
        """The characters at these positions, in lower case and Simplified."""
        return folded_points(self.points.take(positions, mode="clip"))

    def run_keys(self, starts: NDArray[np.integer], length: int) -> Keys:
        """The keys of the runs of folded characters that start at these positions."""
        keys = np.zeros(len(starts), np.uint32)
        for step in range(length):
            keys = extended(keys, self.folded(starts + step))
        return keys

    def is_any(self, shapes: str, positions: NDArray[np.integer]) -> NDArray[np.bool_]:
        return shape_table(shapes).take(self.classes.take(positions, mode="clip"))

    @cached_property
    def breaks(self) -> NDArray[np.int64]:
        """Where the marks stand that no unquoted name runs across."""
        return np.flatnonzero(np.frombuffer(self.classes.tobytes().translate(shape_table(_BREAKS).tobytes()), np.bool_))

    def breaks_of(self, shapes: str) -> NDArray[np.int64]:
        return self.breaks[self.is_any(shapes, self.breaks)]

    def has_word(self, words: Collection[str], starts: NDArray[np.int64], size: int) -> NDArray[np.bool_]:
        """Whether the `size` characters at each start are one of the words, in any case and script."""
        return np.asarray((self.run_keys(starts, size) == _word_keys(frozenset(words), size)[:, None]).any(0))


@cache
def shape_table(shapes: str) -> NDArray[np.bool_]:
    """For each byte, whether it is one of these shapes."""
    wanted = np.zeros(256, np.bool_)
    wanted[code_points(shapes)] = True
    return wanted


@cache
def _word_keys(words: frozenset[str], size: int) -> Keys:
    text = ShapedText.of([word for word in words if len(word) == size])
    return text.run_keys(text.starts[:-1], size)


def folded_points(points: NDArray[np.int32]) -> NDArray[np.int32]:
    return _tables()[1].take(points, mode="clip")


@cache
def _tables() -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """The shape and the folded form of each code point."""
    shapes, folded = np.full(_LAST_POINT + 1, ord("#"), np.uint8), np.arange(_LAST_POINT + 1, dtype=np.int32)
    for shape, blocks in {HAN: HAN_BLOCKS, **_SYLLABARIES}.items():
        for first, last in blocks:
            shapes[first : last + 1] = ord(shape)
    latin = [point for first, last in LATIN_BLOCKS for point in range(first, last + 1)]
    for points, capital, small in ((_ALPHABETS, CAPITAL, SMALL), (latin, "A", "a")):
        for letter in map(chr, points):
            if unicodedata.category(letter)[0] in "LM":
                shapes[ord(letter)] = ord(capital if letter.isupper() else small)
                folded[ord(letter)] = ord(letter.lower()[0])
    shapes[0x300:0x370] = ord("'")  # Combining accents go on with a word, as apostrophes do.
    for shape, marks in _MARKS.items():
        shapes[code_points(marks)] = ord(shape)
    folded[code_points(NAME_DOTS)] = ord(NAME_DOTS[0])
    folded[list(folding_table())] = list(folding_table().values())
    return shapes, folded
