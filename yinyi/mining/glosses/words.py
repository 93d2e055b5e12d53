"""The Latin words of a text, and the terms that they form: "Jean-Luc" and "SteveJobs" are two words each, and
"J. R. Tolkien" one term.

The text must begin and end with a line break, so that every word has a neighbour on each side.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import inlined, kernel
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
_KEY_BASE = 1_000_003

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
        ("run_on", np.bool_),  # from the word before it, with only its capital or an elision to part them
        ("usable", np.bool_),  # not an initial, nor a piece of a URL or of code
    ],
    align=True,
)


class Words(NamedTuple):
    records: NDArray[np.void]
    letters: NDArray[np.int32]


def word_key(letters: str) -> int:
    """The `key` that a word in a to z has."""
    key = reduce(lambda key, letter: key * _KEY_BASE + LETTERS.numbers[letter], letters, 0)
    return (key + (1 << 63)) % (1 << 64) - (1 << 63)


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
                key = key * _KEY_BASE + symbols[end]
                capitals += table[points[end]]["capital"]
                filled += 1
            end += 1
            if _opens_word(text, table, end, end - start):
                break
            if end - start == 1 and not capitals and kinds[end] == SILENT and _is_capital(text, table, end + 1):
                break  # d'Obock
        length, capitalised = filled - first_letter, table[points[start]]["capital"]
        if kinds[end] == PERIOD and length > MAX_ABBREVIATION and kinds[end + 1] == SPACE:
            kinds[end] = STOP
        joined, is_elided = start - previous_end <= 3, start - previous_end == previous_length == 1
        is_elided &= kinds[start - 1] == SILENT
        # "Tan, Siah Kwee" is one name.
        if after_surname and capitalised and start - previous_end == 2 and points[previous_end] == ord(","):
            previous_end += 1
        for kind in kinds[previous_end : start if joined else 0]:
            joined &= (
                kind in (SPACE, HYPHEN, NAME_DOT)
                or is_elided
                or (kind == PERIOD and previous_length <= MAX_ABBREVIATION)
            )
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
        word["run_on"] = start == previous_end or is_elided
        word["usable"] = (length > 1 or is_syllable) and length <= MAX_LETTERS and (capitalised or not in_code)
        previous_end, previous_length = end, length
        count += 1
    return count


@inlined
def _is_capital(text: Text, table: NDArray[np.void], position: int) -> bool:
    return bool(text.kinds[position] == LETTER and table[text.points[position]]["capital"])


@inlined
def _opens_word(text: Text, table: NDArray[np.void], position: int, length: int) -> bool:
    """Whether a capital starts another word here, as in SteveJobs, StevenM. and HKGestapo."""
    if not _is_capital(text, table, position):
        return False
    after_small = not (_is_capital(text, table, position - 1) or _is_capital(text, table, position - 2))
    after_capitals = _is_capital(text, table, position - 1) and _is_capital(text, table, position - 2)
    small = 0
    while text.kinds[position + small + 1] == LETTER and not _is_capital(text, table, position + small + 1):
        small += 1
    if after_small and text.kinds[position - 1] == LETTER:
        return bool(length >= MIN_RUN_ON and (small > 1 or text.kinds[position + 1] == PERIOD))
    return after_capitals and small > MIN_RUN_ON


@inlined
def _continues(text: Text, position: int) -> bool:
    """Whether a combining accent or an apostrophe belongs to the word before it. A possessive 's does not."""
    if 0x300 <= text.points[position] < 0x370:
        return True
    if text.kinds[position + 1] != LETTER:
        return False
    return bool(text.points[position + 1] != ord("s") or text.kinds[position + 2] == LETTER)
