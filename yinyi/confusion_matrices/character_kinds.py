"""What each character is to the miner: its kind, and its number in the alphabets of the unit tables."""

import string
import unicodedata
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from yinyi.alignment.compiled import kernel
from yinyi.alignment.symbols import Alphabet, code_points
from yinyi.text.folding import fold_script

LETTERS = Alphabet(string.ascii_lowercase)

(SYMBOL, HAN, LETTER, SILENT, OTHER_SCRIPT, DIGIT, SPACE, HYPHEN, NAME_DOT, PERIOD) = range(10)
(OPEN, CLOSE, QUOTE, COMMA, COLON, STOP) = range(10, 16)
LAST_POINT = 0x323AF

_PUNCTUATION = {
    SILENT: "'’ʼʻ‘`´ʾʿ\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff",
    DIGIT: "0123456789０１２３４５６７８９",
    SPACE: " \u00a0\u2002\u2003\u2009\u202f\u3000&",
    HYPHEN: "-‐‑‒–—―－﹣",
    NAME_DOT: "·•‧・･．∙⋅●˙·",
    PERIOD: ".",
    # A table cell glosses its neighbour as a bracket does.
    OPEN: "(（[［【〔﹙\t",
    CLOSE: ")）]］】〕﹚",
    QUOTE: '"“”「」『』《》〈〉＂«»',
    COMMA: ",，、;；/／﹐|｜",
    COLON: ":：︰=＝",
    STOP: "\n\r。！？!?\u2028\u2029",
}
_HAN_RANGES = ((0x3005, 0x3007), (0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF), (0x20000, LAST_POINT - 1))
_LATIN_RANGES = ((0x41, 0x7A), (0xC0, 0x2AF), (0x1E00, 0x1EFF), (0xFB00, 0xFB06), (0xFF21, 0xFF5A))
_OTHER_RANGES = ((0x370, 0x1DFF), (0x1F00, 0x1FFF), (0x3041, 0x30FA), (0xA000, 0xD7FF), (0xFF66, 0xFF9F))

CHARACTER = np.dtype([("symbol", np.uint16), ("kind", np.uint8), ("capital", np.bool_)])


class Text(NamedTuple):
    """Three views of each character. A letter's symbol is in `LETTERS`, a Han character's in the model's alphabet."""

    points: NDArray[np.int32]
    kinds: NDArray[np.uint8]
    symbols: NDArray[np.int32]


def character_table(han: Alphabet) -> NDArray[np.void]:
    """A `CHARACTER` for each code point. Accents and script are folded away."""
    table = np.zeros(LAST_POINT + 1, CHARACTER)
    for first, last in _OTHER_RANGES:
        table["kind"][first : last + 1] = OTHER_SCRIPT
    for first, last in _LATIN_RANGES:
        for letter in filter(str.isalpha, map(chr, range(first, last + 1))):
            table[ord(letter)] = (LETTERS.numbers.get(anyascii(letter).lower()[:1], 0), LETTER, letter.isupper())
    table["kind"][0x300:0x370] = table["kind"][0xFE00:0xFE10] = SILENT
    for kind, marks in _PUNCTUATION.items():
        table["kind"][code_points(marks)] = kind
    table["symbol"][code_points("".join(han.symbols))] = np.arange(1, len(han))
    for first, last in _HAN_RANGES:
        written = np.arange(first, last + 1, dtype=np.int32)
        folded = fold_script(unicodedata.normalize("NFC", written.tobytes().decode("utf-32-le")))
        table["kind"][written] = HAN
        table["symbol"][written] = table["symbol"][code_points(folded)]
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
