"""Candidate names: parts that follow one another in the native text, for words that follow one another in the Latin.

A chain may pass over unrendered words, and may turn back once, as 安倍晉三 does for Shinzo Abe. Every single part
is a chain too. A window's chains lie together, shortest first.
"""

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import kernel
from yinyi.mining.glosses.parts import SYSTEMS, WINDOWS_AT_ONCE

MAX_CHAINS = 200
"""To a window."""
MAX_STEP = 3
CHANGE_OF_ORIGIN = 5.0
"""What a part loses when it needs another sound system than the rest of the name, as in Alberto Fujimori."""

CHAIN = np.dtype(
    [
        ("members", np.int64),  # a bit for each part, counted from `base`
        ("words", np.int64),  # a bit for each word, counted from the window's first
        ("sound", np.float32, SYSTEMS),
        ("weakest", np.float32),
        ("strongest", np.float32),
        ("table_odds", np.float32),
        ("window", np.int32),
        ("base", np.int32),
        ("first", np.int32),  # the parts at its two ends, in the native text
        ("last", np.int32),
        ("first_word", np.int32),  # the words at its two ends, in the Latin
        ("last_word", np.int32),
        ("size", np.int32),
        ("separators", np.int32),
        ("turned", np.bool_),
        ("lost_space", np.bool_),  # between two words that the native side parts: SteveJobs, 史蒂夫·乔布斯
    ],
    align=True,
)


def find_chains(words: NDArray[np.void], windows: NDArray[np.void], parts: NDArray[np.void]) -> NDArray[np.void]:
    bounds, room, found = window_bounds(parts), np.empty(MAX_CHAINS * WINDOWS_AT_ONCE, CHAIN), []
    for first in range(0, len(bounds), WINDOWS_AT_ONCE):
        count = _find_chains(
            words, windows, parts, bounds[first : first + WINDOWS_AT_ONCE + 1], np.zeros(1, CHAIN), room
        )
        found.append(room[:count].copy())
    return np.concatenate(found, dtype=CHAIN)


def window_bounds(records: NDArray[np.void]) -> NDArray[np.int64]:
    """Where the parts or chains of each window that has any start, and where the last ones end."""
    return np.flatnonzero(np.diff(records["window"], prepend=-1, append=-2)) if len(records) else np.zeros(1, np.int64)


@kernel
def _find_chains(
    words: NDArray[np.void],
    windows: NDArray[np.void],
    parts: NDArray[np.void],
    bounds: NDArray[np.int64],
    empty: NDArray[np.void],
    chains: NDArray[np.void],
) -> int:
    count = 0
    for group in range(len(bounds) - 1):
        base, first_chain = bounds[group], count
        grown = first_chain - 1
        while grown < count:
            is_new = grown < first_chain
            stem = empty[0] if is_new else chains[grown]
            grown += 1
            for index in range(base, bounds[group + 1]):
                part, tail, head = parts[index], parts[stem["last"]], parts[stem["first"]]
                step = part["word"] - tail["last_word"]
                goes_on = 0 < step <= MAX_STEP and not (stem["turned"] and part["last_word"] >= head["word"])
                turns = not stem["turned"] and 0 < head["word"] - part["last_word"] <= MAX_STEP + 1
                fits = is_new or (part["start"] == tail["next_start"] and (goes_on or turns))
                if not fits or count - first_chain == MAX_CHAINS:
                    continue
                chain = chains[count]
                count += 1
                chain["members"] = stem["members"] | 1 << (index - base)
                chain["words"] = stem["words"]
                for word in (part["word"], part["last_word"]):
                    chain["words"] |= 1 << (word - windows[part["window"]]["first_word"])
                for system in range(SYSTEMS):
                    sound = max(part["sound"][system], part["best"] - CHANGE_OF_ORIGIN)
                    chain["sound"][system] = stem["sound"][system] + sound
                chain["weakest"] = part["best"] if is_new else min(stem["weakest"], part["best"])
                chain["strongest"] = part["best"] if is_new else max(stem["strongest"], part["best"])
                chain["table_odds"] = stem["table_odds"] + part["table_odds"]
                chain["window"], chain["base"], chain["size"] = part["window"], base, stem["size"] + 1
                chain["first"], chain["last"] = index if is_new else stem["first"], index
                chain["first_word"] = part["word"] if is_new else min(stem["first_word"], part["word"])
                chain["last_word"] = max(stem["last_word"], part["last_word"])
                chain["separators"] = stem["separators"] + (not is_new and part["start"] > tail["end"])
                runs_on = not is_new and words[part["word"]]["start"] == words[tail["last_word"]]["end"]
                chain["lost_space"] = stem["lost_space"] or (runs_on and part["start"] > tail["end"])
                chain["turned"] = stem["turned"] or (turns and not is_new)
    return count
