"""What a site's Latin words and its document say about each character of its window.

A window is laid out backwards: cell `first[s] + k` is the character `k + 1` places before site `s` ends. So a running
sum over a window's cells describes its candidates, from the shortest to the longest.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import kernel
from yinyi.mining.translations import TranslationArrays
from yinyi.mining.whole_names.shapes import Characters

NEARBY = 1000
"""How far on each side a name's recurrence is counted."""
_BLOCK = 64
_COPIED = (ord("A"), ord("a"), ord("0"))


class Windows(NamedTuple):
    first: NDArray[np.int64]
    reach: NDArray[np.int64]
    """How many of a window's cells a name may hold. The others are its margin."""
    points: NDArray[np.int32]


class Translated(NamedTuple):
    words: NDArray[np.float32]
    """The strengths of the words whose best translation starts at a cell."""
    covered: NDArray[np.float32]
    """The strength of a translation that holds the cell."""
    echoed: NDArray[np.float32]
    """The strength of one that has the cell's character anywhere, as an abbreviation would: 委 for Committee."""


@kernel
def translate(
    windows: Windows,
    terms: NDArray[np.int64],
    first_word: NDArray[np.int64],
    words: NDArray[np.int64],
    table: TranslationArrays,
    found: Translated,
) -> None:
    """Give each Latin word the nearest of its strongest translations."""
    for site in range(len(terms)):
        first, stop = windows.first[site], windows.first[site] + windows.reach[site]
        present = 0
        for cell in range(first, stop):
            present |= 1 << (windows.points[cell] & 63)
        for word in range(first_word[terms[site]], first_word[terms[site] + 1]):
            best, best_cell, best_length = 0.0, 0, 0
            for each in range(table.first[words[word]], table.first[words[word] + 1]):
                start, length = table.bounds[each], table.bounds[each + 1] - table.bounds[each]
                for k in range(length):
                    for cell in range(first, stop if present >> (table.points[start + k] & 63) & 1 else first):
                        if table.points[start + k] != windows.points[cell]:
                            continue
                        strength = min(1.0, table.shares[each] ** 0.3 * (1.3 if length > 1 else 0.7))
                        found.echoed[cell], same = max(found.echoed[cell], strength), 0
                        while (
                            same < min(length, cell + 1 - first)
                            and table.points[start + same] == windows.points[cell - same]
                        ):
                            same += 1
                        if same == length and strength > best:
                            best, best_cell, best_length = strength, cell, length
            found.words[best_cell] += best
            for k in range(best_length):
                found.covered[best_cell - k] = max(found.covered[best_cell - k], best)


@kernel
def mark_copies(text: Characters, latins: NDArray[np.int64], windows: Windows, copied: NDArray[np.float32]) -> None:
    """Mark the Latin words and numbers of a window that its term has too: the 2022 of 2022年大選.

    `latins[s]` holds where site `s`'s term starts and ends, and where its window ends.
    """
    for site in range(len(latins)):
        start, stop, end = latins[site]
        size = 0
        for back in range(windows.reach[site] + 1):
            if back < windows.reach[site] and text.classes[end - 1 - back] in _COPIED:
                size += 1
                continue
            for at in range(start, stop - size + 1 if size else start):
                same = 0
                while same < size and text.points[at + same] == text.points[end - back + same]:
                    same += 1
                if same == size:
                    copied[windows.first[site] + back - size : windows.first[site] + back] = 1
            size = 0


@kernel
def count_repeats(
    points: NDArray[np.int32],
    ends: NDArray[np.int64],
    documents: NDArray[np.int64],
    windows: Windows,
    repeats: NDArray[np.float32],
) -> None:
    """At each cell, how many nearby places in the document agree with the window as far as that cell, and no further.

    `documents[s]` holds where site `s`'s document starts and ends.
    """
    for site in range(len(ends)):
        end = ends[site]
        last = points[end - 1]
        stop = min(documents[site, 1], end + NEARBY)
        for block in range(max(documents[site, 0], end - NEARBY), stop, _BLOCK):
            # This loop has no branch, so it runs on vectors, and most blocks need no other.
            size, hits = min(_BLOCK, stop - block), np.int32(0)
            for step in range(size):
                hits |= np.int32(points[np.uint64(block + step)] == last)
            for other in range(block, block + size if hits else block):
                if points[other] == last and other != end - 1:
                    same = 1
                    while same <= min(windows.reach[site], other) and points[other - same] == points[end - 1 - same]:
                        same += 1
                    repeats[windows.first[site] + same - 1] += 1
