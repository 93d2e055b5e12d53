"""The candidates for one word: every span of its window that some sound system can align with it."""

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.bits import lowest_bit
from yinyi.alignment.compiled import kernel, subroutine
from yinyi.alignment.kernel import align
from yinyi.alignment.unit_table import NEVER
from yinyi.mining.characters import HAN, HYPHEN, LETTER, NAME_DOT, OPEN, PERIOD, SILENT, SPACE, Text
from yinyi.mining.mention import ORIGINS
from yinyi.mining.sound import FOREIGN, SoundModel, Workspace, new_workspace, sound_odds
from yinyi.mining.words import Words

SYSTEMS = len(ORIGINS)
MAX_PARTS = 62
"""To a window, so that a set of them is one integer."""
FLOOR = -4.0
MIN_TABLE_ODDS = -1.0
MIN_SOUND_ODDS = -7.0

PART = np.dtype(
    [
        ("sound", np.float32, SYSTEMS),
        ("best", np.float32),
        ("table_odds", np.float32),
        ("window", np.int32),
        ("word", np.int32),
        ("start", np.int32),
        ("end", np.int32),
        ("next_start", np.int32),  # where the name's next part would start, past any dot or initial
    ],
    align=True,
)


def find_parts(model: SoundModel, text: Text, words: Words, windows: NDArray[np.void]) -> NDArray[np.void]:
    """The parts of all windows, window by window."""
    parts = np.empty(MAX_PARTS * len(windows), PART)
    by_length = np.empty((64, SYSTEMS + 1), np.float32)
    return parts[: _find_parts(model, text, words, windows, new_workspace(), by_length, parts)]


@kernel
def _find_parts(
    model: SoundModel,
    text: Text,
    words: Words,
    windows: NDArray[np.void],
    work: Workspace,
    by_length: NDArray[np.float32],
    parts: NDArray[np.void],
) -> int:
    return _search(model, text, words, windows, work, by_length, parts)


@subroutine
def _search(
    model: SoundModel,
    text: Text,
    words: Words,
    windows: NDArray[np.void],
    work: Workspace,
    by_length: NDArray[np.float32],
    parts: NDArray[np.void],
) -> int:
    count = 0
    for window_number in range(len(windows)):
        window, first_part = windows[window_number], count
        glossed = window["bracket"] >= 0 or window["gap_kinds"] >> OPEN & 1
        for word_number in range(window["first_word"], window["end_word"]):
            word = words.records[word_number]
            if not word["usable"]:
                continue
            letters = words.letters[word["first_letter"] : word["first_letter"] + word["length"]]
            # A bare lower-case word is a loan only as a particle inside a name: "van", "de".
            may_be_foreign = glossed or word["capitalised"] or (word["length"] <= 3 and window["term_words"] > 1)
            run_end = window["end"]
            for start in range(window["end"] - 1, window["start"] - 1, -1):
                if text.kinds[start] != HAN:
                    run_end = start
                    continue
                lengths = 0
                for system in range(FOREIGN if may_be_foreign else FOREIGN + 1, SYSTEMS):
                    if not model.tries.openers[text.symbols[start], system] >> letters[0] & 1:
                        continue
                    ends = align(model.tries, system, letters, text.symbols[start:run_end], FLOOR, work.lattice)
                    while ends:
                        length = lowest_bit(ends)
                        ends &= ends - 1
                        table_odds = work.lattice.best[length, len(letters)]
                        if table_odds < MIN_TABLE_ODDS:
                            continue
                        sound = sound_odds(model, system, letters, 1, text.symbols[start : start + length], work)
                        if sound < MIN_SOUND_ODDS:
                            continue
                        if not lengths >> length & 1:
                            lengths |= 1 << length
                            for column in range(SYSTEMS + 1):
                                by_length[length, column] = NEVER
                        by_length[length, system] = sound
                        by_length[length, SYSTEMS] = max(by_length[length, SYSTEMS], table_odds)
                while lengths and count - first_part < MAX_PARTS:
                    length = lowest_bit(lengths)
                    lengths &= lengths - 1
                    part = parts[count]
                    part["best"], part["table_odds"] = NEVER, by_length[length, SYSTEMS]
                    for system in range(SYSTEMS):
                        part["sound"][system] = by_length[length, system]
                        part["best"] = max(part["best"], by_length[length, system])
                    part["window"], part["word"] = window_number, word_number
                    part["start"], part["end"] = start, start + length
                    part["next_start"] = _past_separator(text.kinds, start + length)
                    count += 1
    return count


@subroutine
def _past_separator(kinds: NDArray[np.uint8], end: int) -> int:
    position = end
    while position - end < 8:
        kind = kinds[position]
        is_initial = kind == LETTER and kinds[position - 1] != LETTER
        if not (is_initial or kind in (NAME_DOT, HYPHEN, PERIOD, SPACE, SILENT)):
            break
        position += 1
    return position
