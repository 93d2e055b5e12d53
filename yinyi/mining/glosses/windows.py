"""Where a Latin term's rendering may be: a window of the same sentence on each side of it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import kernel, subroutine
from yinyi.confusion_matrices.character_kinds import CLOSE, HAN, LETTER, OPEN, OTHER_SCRIPT, STOP, SYLLABIC

MAX_WORDS = 10
"""Of a longer term, only the words nearest to the window count."""
MAX_GAP = 48


class Reach(NamedTuple):
    """How many characters long a window is, in the scripts of one kind."""

    least: int
    per_letter: float
    gloss: int
    """A gloss may follow a whole phrase, of which the name is only the start: 斯德哥尔摩环境研究所（Stockholm…）."""
    most: int
    to_end_a_word: int


REACHES = {
    HAN: Reach(2, 2 / 3, 10, 30, 0),
    SYLLABIC: Reach(3, 0.8, 12, 40, 10),
    OTHER_SCRIPT: Reach(4, 1.2, 24, 80, 16),
}

WINDOW = np.dtype(
    [
        ("first_word", np.int32),
        ("end_word", np.int32),
        ("term_words", np.int32),
        ("start", np.int32),
        ("end", np.int32),
        ("gap", np.int32),  # characters between the term and the window
        ("gap_kinds", np.int32),  # a bit for each kind among them
        ("bracket", np.int32),  # where the bracket that holds the term opens, or -1
        ("kind", np.uint8),  # of its native characters
        ("follows", np.bool_),  # whether the window comes after the term
        ("closed", np.bool_),  # whether a bracket closes right after the term
    ],
    align=True,
)


def find_windows(kinds: NDArray[np.uint8], words: NDArray[np.void], native: int) -> NDArray[np.void]:
    """The windows that start at a character of the `native` kind."""
    windows = np.empty(2 * len(words), WINDOW)
    return windows[: _find_windows(kinds, words, native, REACHES[native], windows)]


@kernel
def _find_windows(
    kinds: NDArray[np.uint8], words: NDArray[np.void], native: int, reach: Reach, windows: NDArray[np.void]
) -> int:
    count, first, letters, name_like = 0, 0, 0, False
    for last in range(len(words)):
        letters += words[last]["length"]
        name_like |= words[last]["usable"] and (words[last]["capitalised"] or words[last]["accented"])
        if last + 1 < len(words) and words[last + 1]["term"] == words[last]["term"]:
            continue
        start, end = words[first]["start"], words[last]["end"]
        bracket, first_window = _opening_bracket(kinds, start), count
        for step in (-1, 1):
            edge = start - 1 if step < 0 else end
            near, gap_kinds = edge, 0
            while kinds[near] != native and kinds[near] != STOP and abs(near - edge) < MAX_GAP:
                gap_kinds |= 1 << kinds[near]
                near += step
            glossed = bracket >= 0 if step < 0 else gap_kinds >> OPEN & 1 == 1
            if kinds[near] != native or (gap_kinds >> LETTER & 1 and not (glossed or (bracket >= 0 and name_like))):
                continue
            # A gloss is of what comes before it.
            if count > first_window and bracket >= 0 and gap_kinds >> CLOSE & 1 and windows[first_window]["gap"] < 3:
                continue
            length = reach.least + int(letters * reach.per_letter + 1e-9) + reach.gloss * (glossed and name_like)
            far, length = near, min(length, reach.most)
            while abs(far - near) < length and kinds[far + step] != STOP:
                far += step
            while abs(far - near) < length + reach.to_end_a_word and kinds[far + step] == kinds[far] == native:
                far += step
            window = windows[count]
            window["first_word"] = first if step < 0 else max(first, last + 1 - MAX_WORDS)
            window["end_word"] = min(last + 1, window["first_word"] + MAX_WORDS)
            window["term_words"], window["bracket"] = last + 1 - first, bracket
            window["start"], window["end"] = min(near, far), max(near, far) + 1
            window["gap"], window["gap_kinds"] = abs(near - edge), gap_kinds
            window["follows"], window["closed"] = step > 0, kinds[end] == CLOSE or kinds[end] == STOP
            window["kind"] = native
            count += 1
        first, letters, name_like = last + 1, 0, False
    return count


@subroutine
def _opening_bracket(kinds: NDArray[np.uint8], start: int) -> int:
    for position in range(start - 1, start - MAX_GAP, -1):
        if kinds[position] == OPEN:
            return position
        if kinds[position] == CLOSE or kinds[position] == STOP:
            break
    return -1
