"""Which telling words (`data/telling_words.tsv`) stand in a name and around it: 大學, 品牌, газета, Act.

Each stretch is read from left to right, and the longest word at each place is taken. `found[name, zone, sort]` is 1 for
a word of that sort in that zone, less for a neighbour that is farther off, and a count in the zone `AROUND`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import inlined, kernel
from yinyi.mining.whole_names.shapes import CAPITAL, SMALL, Characters

ZONES = ("native head", "native", "latin head", "latin", "before", "after", "clause end", "around")
NATIVE_HEAD, IN_NATIVE, LATIN_HEAD, IN_LATIN, BEFORE, AFTER, CLAUSE_END, AROUND = range(len(ZONES))
REACH = 40
"""How many characters are read on each side of a pair. The end of a clause is sought twice as far."""
SLOTS = 1 << 15
UNTELLING, NO_WORD = -1, -2

_LETTERS_A_SYLLABLE = 3
_COPULA = 4
"""What may stand between a defining noun and its full stop: である, 이다."""
_LATIN, _FOREIGN = (ord("A"), ord("a")), (ord(CAPITAL), ord(SMALL))
_STOPS = (ord("!"), ord("\n"), ord("."), ord(","))


class TellingWords(NamedTuple):
    """A hash table with open addressing, of the words and of all their beginnings."""

    keys: NDArray[np.int64]
    sorts: NDArray[np.int8]
    """`NO_WORD` for a mere beginning."""


def key_after(key: int, point: int) -> int:
    return (key * 40503 + point) & 0xFFFFFFFFFFF


_key_after = inlined(key_after)


@inlined
def _word_at(words: TellingWords, text: Characters, start: int, stop: int) -> tuple[int, int]:
    """The sort and the end of the longest word that starts here, or -1 and the next place to try."""
    shape, sort, end, key = text.classes[start], -1, start + 1, 0
    is_latin, whole_end = shape in _LATIN, start + 1
    if is_latin or shape in _FOREIGN:
        while whole_end < stop and (text.classes[whole_end] in _LATIN or text.classes[whole_end] in _FOREIGN):
            whole_end += 1
    for at in range(start, stop):
        key = _key_after(key, text.folding[min(text.points[at], len(text.folding) - 1)])
        slot = key & (SLOTS - 1)
        while words.keys[slot] != key and words.keys[slot]:
            slot = (slot + 1) & (SLOTS - 1)
        if not words.keys[slot]:
            break
        is_whole = at + 1 == whole_end or (at + 2 == whole_end and text.points[at + 1] == ord("s"))
        if words.sorts[slot] != NO_WORD and (is_whole or not is_latin):
            sort, end = words.sorts[slot], at + 1
    return sort, max(end, whole_end)


@inlined
def _nearness(text: Characters, word: int, gap: int) -> float:
    is_spelt = text.classes[word] in _FOREIGN or text.classes[word] in _LATIN
    return 1 / (1 + max(gap - 2, 0) / (2 * _LETTERS_A_SYLLABLE if is_spelt else 2))


@inlined
def _read_side(
    words: TellingWords, text: Characters, start: int, stop: int, head: int, found: NDArray[np.float32]
) -> None:
    """A head word is the last, or stands before one in lower case (Bank of England), or opens a name in Russian."""
    at, has_head = start, False
    while at < stop:
        sort, end = _word_at(words, text, at, stop)
        if sort >= 0:
            is_first = text.classes[at] in _FOREIGN and not has_head
            is_head = (
                (end == stop and text.classes[at] not in _FOREIGN)
                or is_first
                or (text.classes[end] == ord(" ") and text.classes[end + 1] == ord("a"))
            )
            if is_head or end - at > 1:
                found[head + (not is_head), sort], has_head = 1, True
        at = end


@inlined
def _read_before(words: TellingWords, text: Characters, at: int, stop: int, found: NDArray[np.float32]) -> None:
    last, nearness = -1, 0.0
    while at < stop:
        sort, end = _word_at(words, text, at, stop)
        if sort >= 0 and end - at > 1:
            found[AROUND, sort] += 1
            last, nearness = sort, _nearness(text, at, stop - end)
        elif text.classes[at] == ord("\n") or text.classes[at] == ord("!"):
            last = -1
        at = end
    if last >= 0:
        found[BEFORE, last] = nearness


@inlined
def _read_after(words: TellingWords, text: Characters, start: int, stop: int, found: NDArray[np.float32]) -> None:
    at, wants_next, wants_last = start, True, True
    while at < stop and (wants_last or at < start + REACH):
        sort, end = _word_at(words, text, at, stop)
        if sort >= 0 and (end - at > 1 or at <= start + 2):
            found[AROUND, sort] += 1
            if wants_next:
                found[AFTER, sort], wants_next = _nearness(text, at, at - start), False
            for later in range(end, min(end + _COPULA, stop + 1) if wants_last else end):
                if text.classes[later] in _STOPS:
                    found[CLAUSE_END, sort], wants_last = 1, False
        elif text.classes[at] == ord("\n") or text.classes[at] == ord("!"):
            wants_next = wants_last = False
        at = end


@kernel
def find_telling_words(
    words: TellingWords, text: Characters, edges: NDArray[np.int64], found: NDArray[np.float32]
) -> None:
    """A row of `edges` holds where the Latin side, the native side and their document start and end."""
    for name in range(len(edges)):
        latin_start, latin_end, start, end, first, last = edges[name]
        low, high = min(start, latin_start), max(end, latin_end)
        _read_side(words, text, start, end, NATIVE_HEAD, found[name])
        _read_side(words, text, latin_start, latin_end, LATIN_HEAD, found[name])
        _read_before(words, text, max(low - REACH, first), low, found[name])
        _read_after(words, text, high, min(high + 2 * REACH, last), found[name])
