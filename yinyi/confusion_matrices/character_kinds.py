"""What each character is to the kernels: its kind, and its number in the alphabets of the unit tables."""

import unicodedata
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from yinyi.alignment.symbols import Alphabet, code_points
from yinyi.compiled import kernel
from yinyi.confusion_matrices.letter_odds import LETTERS
from yinyi.text.characters import (
    APOSTROPHES,
    CLOSING_BRACKETS,
    COMMAS,
    DIGITS,
    FULL_STOPS,
    HAN_BLOCKS,
    HYPHENS,
    INVISIBLE,
    JOINERS,
    LATIN_BLOCKS,
    LINE_BREAKS,
    NAME_DOTS,
    OPENING_BRACKETS,
    SPACES,
)
from yinyi.text.folding import fold_script

(SYMBOL, HAN, LETTER, SILENT, OTHER_SCRIPT, DIGIT, SPACE, HYPHEN, NAME_DOT, PERIOD) = range(10)
(OPEN, CLOSE, QUOTE, COMMA, COLON, STOP, SYLLABIC) = range(10, 17)
LAST_POINT = HAN_BLOCKS[-1][1] + 1

_PUNCTUATION = {
    SILENT: APOSTROPHES + INVISIBLE + JOINERS,
    DIGIT: DIGITS,
    SPACE: SPACES + "&",
    HYPHEN: HYPHENS + "゠־",
    NAME_DOT: NAME_DOTS,
    PERIOD: ".",
    # A table cell glosses its neighbour as a bracket does.
    OPEN: OPENING_BRACKETS + "\t",
    CLOSE: CLOSING_BRACKETS,
    QUOTE: '"“”「」『』《》〈〉＂«»',
    COMMA: COMMAS,
    COLON: ":：︰=＝",
    STOP: LINE_BREAKS + FULL_STOPS,
}
_BLOCKS = {
    OTHER_SCRIPT: ((0x370, 0x1DFF), (0x1F00, 0x1FFF), (0xA000, 0xABFF)),
    SYLLABIC: ((0x3041, 0x30FE), (0xAC00, 0xD7FF), (0xFF66, 0xFF9F)),  # kana and Hangul
    SILENT: ((0x300, 0x36F), (0xFE00, 0xFE0F)),
}

CHARACTER = np.dtype([("symbol", np.uint16), ("kind", np.uint8), ("capital", np.bool_)])


class Text(NamedTuple):
    """Three views of each character.

    A Latin letter's symbol is in `LETTERS`, and a Han character's in the model's alphabet. Other letters are their own.
    """

    points: NDArray[np.int32]
    kinds: NDArray[np.uint8]
    symbols: NDArray[np.int32]


def character_table(han: Alphabet) -> NDArray[np.void]:
    """A `CHARACTER` for each code point. Accents and script are folded away."""
    table = np.zeros(LAST_POINT + 1, CHARACTER)
    for kind, blocks in _BLOCKS.items():
        for first, last in blocks:
            table["kind"][first : last + 1] = kind
            table["symbol"][first : last + 1] = np.arange(first, last + 1) * (kind != SILENT)
    for first, last in LATIN_BLOCKS:
        for letter in filter(str.isalpha, map(chr, range(first, last + 1))):
            table[ord(letter)] = (LETTERS.numbers.get(anyascii(letter).lower()[:1], 0), LETTER, letter.isupper())
    for kind, marks in _PUNCTUATION.items():
        table[code_points(marks)] = (0, kind, False)
    numbers = np.zeros(LAST_POINT + 1, np.uint16)
    numbers[code_points("".join(han.symbols))] = np.arange(1, len(han))
    for first, last in HAN_BLOCKS:
        written = np.arange(first, last + 1, dtype=np.int32)
        folded = fold_script(unicodedata.normalize("NFC", written.tobytes().decode("utf-32-le")))
        table["kind"][written] = HAN
        table["symbol"][written] = numbers[code_points(folded)]
    return table


def read_text(text: str, table: NDArray[np.void]) -> Text:
    points = code_points(text)
    read = Text(points, np.empty(len(points), np.uint8), np.empty(len(points), np.int32))
    _classify(table, read)
    return read


@kernel
def _classify(table: NDArray[np.void], text: Text) -> None:
    points, kinds, symbols = text
    for position in range(len(points)):
        character = table[np.uint32(min(points[position], LAST_POINT))]
        kinds[position], symbols[position] = character["kind"], character["symbol"]
