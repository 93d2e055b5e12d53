"""The Latin words of a text, and the terms that they form: "Jean-Luc" and "SteveJobs" are two words each, and
"J. R. Tolkien" one term.

The text must begin and end with a line break, so that every word has a neighbour on each side.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.compiled import kernel, subroutine
from yinyi.confusion_matrices.character_kinds import (
    CLOSE,
    DIGIT,
    HYPHEN,
    LETTER,
    NAME_DOT,
    PERIOD,
    SILENT,
    SPACE,
    STOP,
    Text,
)
from yinyi.confusion_matrices.letter_odds import LETTERS

MAX_LETTERS = 40
"""A longer word is no name."""
MAX_ABBREVIATION = 3
MAX_SURNAME = 6
MIN_RUN_ON = 4
"""A capital after fewer letters is within the word: MacArthur."""
VOWELS = sum(1 << LETTERS.numbers[vowel] for vowel in "aeiou")

WORD = np.dtype(
    [
        ("key", np.int64),  # a hash of its letters
        ("start", np.int32),
        ("end", np.int32),
        ("first_letter", np.int32),  # where its letters start in `Words.letters`
        ("length", np.int32),
        ("capitals", np.int32),
        ("term", np.int32),
        ("capitalised", np.bool_),
        ("accented", np.bool_),
        ("hyphenated", np.bool_),  # to the word before it
        ("run_on", np.bool_),  # from the word before it, with only its capital to part them
        ("usable", np.bool_),  # not an initial, nor a piece of a URL or of code
    ],
    align=True,
)


class Words(NamedTuple):
    records: NDArray[np.void]
    letters: NDArray[np.int32]


def find_words(text: Text, table: NDArray[np.void]) -> Words:
    """Also marks the full stops that end English sentences as `STOP`."""
    words = Words(np.empty(len(text.kinds) // 2 + 1, WORD), np.empty(len(text.kinds), np.int32))
    return words._replace(records=words.records[: _find_words(text, table, words)])


@kernel
def _find_words(text: Text, table: NDArray[np.void], words: Words) -> int:
    points, kinds, symbols = text
    count, filled, term, end, previous_end, previous_length = 0, 0, -1, 0, -9, 0
    after_surname = False
    for start in range(len(kinds)):
        if kinds[start] != LETTER or start < end:
            continue
        word = words.records[count]
        key, capitals, accented, first_letter, end = 0, 0, False, filled, start
        while kinds[end] == LETTER or (kinds[end] == SILENT and _continues(text, end)):
            accented |= 0x7F < points[end] < 0x2000
            if kinds[end] == LETTER:
                words.letters[filled] = symbols[end]
                key = key * 1_000_003 + symbols[end]
                capitals += table[points[end]]["capital"]
                filled += 1
            end += 1
            if end - start >= MIN_RUN_ON and _opens_word(text, table, end):
                break
        length, capitalised = filled - first_letter, table[points[start]]["capital"]
        if kinds[end] == PERIOD and length > MAX_ABBREVIATION and kinds[end + 1] == SPACE:
            kinds[end] = STOP
        joined = start - previous_end <= 3
        # "Tan, Siah Kwee" is one name.
        if after_surname and capitalised and start - previous_end == 2 and points[previous_end] == ord(","):
            previous_end += 1
        for kind in kinds[previous_end : start if joined else 0]:
            joined &= kind in (SPACE, HYPHEN, NAME_DOT) or (kind == PERIOD and previous_length <= MAX_ABBREVIATION)
        term += not joined
        after_surname = not joined and capitalised and length <= MAX_SURNAME
        is_syllable = kinds[end] != PERIOD and VOWELS >> symbols[start] & 1 and (capitalised or joined)
        # Moody's is a name where the gloss ends with it.
        end += 2 * (kinds[end] == SILENT and points[end + 1] == ord("s") and kinds[end + 2] == CLOSE)
        in_code = (
            kinds[start - 1] in (DIGIT, PERIOD) or kinds[end] == DIGIT or points[start - 1] in (ord("/"), ord("_"))
        )
        word["key"], word["start"], word["end"], word["term"] = key, start, end, term
        word["first_letter"], word["length"], word["capitals"] = first_letter, length, capitals
        word["capitalised"], word["accented"] = capitalised, accented
        word["hyphenated"] = start - previous_end == 1 and kinds[previous_end] == HYPHEN
        word["run_on"] = start == previous_end
        word["usable"] = (length > 1 or is_syllable) and length <= MAX_LETTERS and (capitalised or not in_code)
        previous_end, previous_length = end, length
        count += 1
    return count


@subroutine
def _opens_word(text: Text, table: NDArray[np.void], position: int) -> bool:
    """Whether a capital stands here, after two small letters and before two more."""
    for step in (0, 1, 2, -1, -2):
        if text.kinds[position + step] != LETTER or table[text.points[position + step]]["capital"] != (step == 0):
            return False
    return True


@subroutine
def _continues(text: Text, position: int) -> bool:
    """Whether a combining accent or an apostrophe belongs to the word before it. A possessive 's does not."""
    if 0x300 <= text.points[position] < 0x370:
        return True
    if text.kinds[position + 1] != LETTER:
        return False
    return bool(text.points[position + 1] != ord("s") or text.kinds[position + 2] == LETTER)
