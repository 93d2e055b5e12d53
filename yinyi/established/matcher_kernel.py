"""Finding spellings where they stand as words.

A text is folded, and its name dots are taken out. Only where a spelling occurs is it cut into words: the stretch
around the spelling, as far as neighbouring characters occur together in any word, gets its cheapest cut,

    cost[end] = min over terms that end there of cost[start] + cost of the term,

where a term is an ordinary word, a spelling or a lone character. Spellings on that cut are reported, unless a
neighbouring character looks like more of the same name.

`terms` is a hash table with open addressing. A row holds a term's hash, and then its cost in the low byte, its flags
in the next, and one more than its spelling's number above those. A spelling has a second row, under the hash of its
characters as written. `pairs` is indexed by the hash of two characters: bit 0 says that they occur together in a term,
and bit n that a term of n characters starts with them. `openings` is a set of bits, for the first two of each spelling.
`sieve` is a Bloom filter of the folded terms, small enough to stay in the processor's cache when `terms` does not.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import inlined, kernel
from yinyi.text.characters import NAME_DOT

OTHER, HAN, KATAKANA, HANGUL, LOWER_CASE, LETTER = range(6)
"""The classes of characters. From `KATAKANA` on, a word ends only where its script does."""
WORD, ORDINARY, ENDING = 1 << 8, 1 << 9, 1 << 10
"""The flags of a term."""
AS_WRITTEN, IS_ORDINARY, INNER = 1, 2, 4
"""The flags of a match."""
LONGEST = 30
PLANE = 0xFFFF
"""Characters beyond the first plane share its last row in the tables of characters."""

NAME_COST = 125
"""Costs are in tenths of a nat. This is that of a spelling which the vocabulary lacks."""
FAMILIAR_COST = 122
"""A dearer term beside a name may be only the rest of it: 克里 and 斯滕."""
BOUND_COST = 108
"""A dearer character is seldom a word by itself, so it belongs to the short name beside it: 陳明 and 鈺."""

_MIX, _WRITTEN_SEED, _FOLDED_SEED = -0x61C8864680B583EB, 0x5BD1E995, 1
_LONGEST_ENDING = _LONGEST_NEIGHBOUR = 4
_DOT = ord(NAME_DOT)


class Index(NamedTuple):
    folded: NDArray[np.int32]
    classes: NDArray[np.uint8]
    lone_costs: NDArray[np.uint8]
    foreign: NDArray[np.bool_]
    """Whether a character is commoner inside foreign names than as a word."""
    terms: NDArray[np.int64]
    pairs: NDArray[np.int32]
    openings: NDArray[np.uint8]
    sieve: NDArray[np.int64]


class Line(NamedTuple):
    """A folded text, and room to cut it."""

    points: NDArray[np.int32]
    places: NDArray[np.int32]
    """Where each character stood before the dots were taken out."""
    openings: NDArray[np.int64]
    costs: NDArray[np.int32]
    starts: NDArray[np.int32]
    """For each end, where the last term of the cheapest cut starts."""
    values: NDArray[np.int64]
    """For each end, that term's row of `terms`."""


@inlined
def _mixed(state: int, point: int) -> int:
    state = (state ^ point) * _MIX
    return state ^ (state >> 32 & 0xFFFFFFFF)


@inlined
def _pair(line: Line, at: int) -> int:
    return ((np.int64(line.points[np.uint64(at)]) << 21 | line.points[np.uint64(at + 1)]) * _MIX) >> 36 & 0xFFFFFFF  # type: ignore[no-any-return]


@inlined
def _row(index: Index, key: int) -> int:
    """The row that holds a hash, or the empty one where it belongs."""
    row = key & (len(index.terms) - 1)
    while index.terms[row, 0] != key and index.terms[row, 0] != 0:
        row = (row + 1) & (len(index.terms) - 1)
    return row


@inlined
def _sieve_bits(key: int) -> int:
    return 1 << (key >> 58 & 63) | 1 << (key >> 52 & 63) | 1 << (key >> 46 & 63)


@inlined
def _value(index: Index, key: int) -> int:
    """What `terms` holds for a folded term, or 0."""
    bits = _sieve_bits(key)
    if index.sieve[np.uint64(key & (len(index.sieve) - 1))] & bits != bits:
        return 0
    return int(index.terms[_row(index, key), 1])


@inlined
def _folded_key(line: Line, start: int, end: int) -> int:
    key = _FOLDED_SEED
    for at in range(start, end):
        key = _mixed(key, line.points[at])
    return key


@inlined
def _written_key(text: NDArray[np.int32], line: Line, start: int, end: int) -> int:
    key = _WRITTEN_SEED
    for at in range(start, end):
        key = _mixed(key, text[line.places[at]])
    return key


@inlined
def _fold(index: Index, text: NDArray[np.int32], line: Line) -> int:
    """Fill the line, and return its length. A dot goes if it stands alone between Han or katakana characters."""
    size, folded, classes, points, places = 0, index.folded, index.classes, line.points, line.places
    # Unsigned indexes spare Numba the test for negative ones.
    for at in range(len(text)):
        point = text[np.uint64(at)]
        if point < PLANE:
            point = folded[np.uint64(point)]
        if point == _DOT and 0 < at < len(text) - 1:
            before, after = classes[min(text[at - 1], PLANE)], classes[min(text[at + 1], PLANE)]
            if HAN <= before <= KATAKANA and HAN <= after <= KATAKANA:
                continue
        points[np.uint64(size)], places[np.uint64(size)] = point, at
        size += 1
    points[size], places[size] = 0, len(text)
    return size


@inlined
def _find_openings(index: Index, line: Line, size: int) -> int:
    """List the places where a spelling may start, and return how many. With no branch, the loads overlap."""
    count, openings, found, mask = 0, index.openings, line.openings, 8 * len(index.openings) - 1
    for at in range(size - 1):
        bit = _pair(line, at) & mask
        found[np.uint64(count)] = at
        count += openings[np.uint64(bit >> 3)] >> (bit & 7) & 1
    return count


@inlined
def _is_dotted(line: Line, at: int) -> bool:
    return at > 0 and line.places[at] != line.places[at - 1] + 1


@inlined
def _class(index: Index, line: Line, at: int) -> int:
    return int(index.classes[min(line.points[at], PLANE)])


@inlined
def _is_edge(index: Index, line: Line, at: int) -> bool:
    """Whether the script lets a word start or end before this character."""
    kind = _class(index, line, at)
    return at == 0 or kind < KATAKANA or kind != _class(index, line, at - 1) or _is_dotted(line, at)


@inlined
def _may_end(index: Index, line: Line, end: int) -> bool:
    last = end
    while last - end <= _LONGEST_ENDING and not _is_edge(index, line, last):
        last += 1
    return last == end or _value(index, _folded_key(line, end, last)) & ENDING != 0


@kernel
def insert(
    index: Index, line: Line, points: NDArray[np.int32], offsets: NDArray[np.int64], values: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Add terms. For each spelling, returns the number of the first that is written alike, dots aside."""
    firsts = (values >> 16) - 1
    for number, value in enumerate(values):
        text = points[offsets[number] : offsets[number + 1] - 1]
        size = _fold(index, text, line) if len(text) < len(line.points) else 0
        if not 1 <= size <= LONGEST or (size == 1 and not value & ENDING):
            continue
        key = _folded_key(line, 0, size)
        row = _row(index, key)
        held = index.terms[row, 1]
        index.sieve[key & (len(index.sieve) - 1)] |= _sieve_bits(key)
        cost = min(held & 0xFF or 0xFF, value & 0xFF or 0xFF)
        index.terms[row, 0], index.terms[row, 1] = (
            key,
            (held >> 16 or value >> 16) << 16 | (held | value) & 0xFF00 | cost,
        )
        if value & ENDING:
            continue
        for at in range(size - 1):
            index.pairs[_pair(line, at) & (len(index.pairs) - 1)] |= 1 if at else 1 | 1 << size
        if value >> 16:
            bit = _pair(line, 0) & (8 * len(index.openings) - 1)
            index.openings[bit >> 3] |= 1 << (bit & 7)
            key = _written_key(text, line, 0, size)
            row = _row(index, key)
            index.terms[row, 0], index.terms[row, 1] = key, index.terms[row, 1] or value
            firsts[number] = (index.terms[row, 1] >> 16) - 1
    return firsts


@inlined
def _has_spelling(index: Index, line: Line, start: int, size: int) -> bool:
    lengths = index.pairs[_pair(line, start) & (len(index.pairs) - 1)] >> 2
    key, end = _mixed(_FOLDED_SEED, line.points[start]), start + 1
    while lengths and end < size:
        key, end = _mixed(key, line.points[end]), end + 1
        if lengths & 1 and _value(index, key) >> 16:
            return True
        lengths >>= 1
    return False


@inlined
def _cut(index: Index, line: Line, first: int, last: int) -> None:
    """Find the cheapest cut of a stretch."""
    for end in range(first + 1, last + 1):
        line.costs[end] = 1 << 30
    line.costs[first] = 0
    for start in range(first, last):
        cost = line.costs[start] + index.lone_costs[min(line.points[start], PLANE)]
        if cost < line.costs[start + 1]:
            line.costs[start + 1], line.starts[start + 1], line.values[start + 1] = cost, start, 0
        lengths = index.pairs[_pair(line, start) & (len(index.pairs) - 1)] >> 2 if _is_edge(index, line, start) else 0
        key, end, dotted = _mixed(_FOLDED_SEED, line.points[start]), start + 1, False
        while lengths and end < last:
            dotted |= _is_dotted(line, end)
            key, end = _mixed(key, line.points[end]), end + 1
            value = _value(index, key) if lengths & 1 else 0
            lengths >>= 1
            # A dot may stand inside a full name, but not inside a word.
            if value and not (dotted and value & WORD) and _may_end(index, line, end):
                cost = line.costs[start] + (value & 0xFF)
                if cost < line.costs[end]:
                    line.costs[end], line.starts[end], line.values[end] = cost, start, value


@inlined
def _goes_on(index: Index, line: Line, size: int, inside: int, outside: int, length: int) -> bool:
    """Whether a name of this length runs on from its character `inside` to the next one, `outside`."""
    if outside < 0 or _class(index, line, outside) != HAN or _is_dotted(line, max(inside, outside)):
        return False
    point = min(line.points[outside], PLANE)
    is_foreign, is_bound = index.foreign[point] and length <= 4, index.lone_costs[point] > BOUND_COST and length <= 2
    for other in range(2, _LONGEST_NEIGHBOUR + 1) if is_foreign or is_bound else range(0):
        start = outside if outside > inside else inside - other
        if start >= 0 and start + other <= size:
            value = _value(index, _folded_key(line, start, start + other))
            if value and (not is_foreign or value & ORDINARY or value & 0xFF <= FAMILIAR_COST):
                return False
    return bool(is_foreign or is_bound)


@inlined
def _report(
    index: Index, text: NDArray[np.int32], line: Line, start: int, end: int, flags: int, match: NDArray[np.int32]
) -> int:
    """Fill in a match if the span is a spelling, and return how many were filled."""
    value = _value(index, _folded_key(line, start, end))
    if not value >> 16:
        return 0
    written = index.terms[_row(index, _written_key(text, line, start, end)), 1]
    if not written and index.classes[min(text[line.places[start]], PLANE)] == LOWER_CASE:
        return 0
    match[1], match[2], match[3] = line.places[start], line.places[end - 1] + 1, ((written or value) >> 16) - 1
    match[4] = flags | (AS_WRITTEN if written else 0) | (IS_ORDINARY if value & ORDINARY else 0)
    return 1


@inlined
def _report_stretch(
    index: Index,
    text: NDArray[np.int32],
    line: Line,
    size: int,
    first: int,
    last: int,
    matches: NDArray[np.int32],
    count: int,
) -> int:
    """Report the spellings on a stretch's cheapest cut, and the words of those that have several, the last first."""
    end = last
    while end > first:
        start = line.starts[end]
        if line.values[end] >> 16 and not (
            _goes_on(index, line, size, end - 1, end, end - start)
            or _goes_on(index, line, size, start, start - 1, end - start)
        ):
            word_end = end
            for at in range(end - 1, start - 1, -1):
                is_space = line.points[at] == ord(" ")
                if is_space or (_is_dotted(line, at) if at > start else word_end < end):
                    count += _report(index, text, line, at + is_space, word_end, INNER, matches[count])
                    word_end = at
            count += _report(index, text, line, start, end, 0, matches[count])
        end = start
    return count


@inlined
def _scan_text(index: Index, line: Line, text: NDArray[np.int32], matches: NDArray[np.int32], count: int) -> int:
    size, done, pair_mask = _fold(index, text, line), 0, len(index.pairs) - 1
    for opening in range(_find_openings(index, line, size)):
        at = line.openings[opening]
        if at < done or not (_is_edge(index, line, at) and _has_spelling(index, line, at, size)):
            continue
        first, done_before, done = at, done, at + 1
        while first > done_before and index.pairs[_pair(line, first - 1) & pair_mask] & 1:
            first -= 1
        while done < size and index.pairs[_pair(line, done - 1) & pair_mask] & 1:
            done += 1
        _cut(index, line, first, done)
        start, count = count, _report_stretch(index, text, line, size, first, done, matches, count)
        for step in range((count - start) // 2):
            for column in range(1, 5):
                one, other = start + step, count - 1 - step
                matches[one, column], matches[other, column] = matches[other, column], matches[one, column]
    return count


@kernel
def scan(
    index: Index, line: Line, points: NDArray[np.int32], offsets: NDArray[np.int64], matches: NDArray[np.int32]
) -> int:
    """Fill rows of (text, start, end, spelling, flags), and return how many. One row for each character is enough."""
    count = 0
    for number in range(len(offsets) - 1):
        start, count = count, _scan_text(index, line, points[offsets[number] : offsets[number + 1] - 1], matches, count)
        for row in range(start, count):
            matches[row, 0] = number
    return count
