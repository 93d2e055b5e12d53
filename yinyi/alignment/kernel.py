"""The alignment kernel: the best way to spell a source string from the first symbols of a target string.

    best[0][0] = 0
    best[j][i] = max( best[j - 1][h] + odds(reading of target[j - 1]) + odds(source[h:i] | that reading),   h <= i
                      best[j][i - 1] + odds(source[i - 1] goes unrendered) )

Few units are possible at any cell, so the kernel walks each reading's trie forward from the cells that are alive,
and a cell that falls below `floor` dies. The live cells of a column are the bits of one integer, so
the lattice is never cleared. `came_from[j][i]` holds `h`, or `SKIPPED`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.bits import count_bits, lowest_bit
from yinyi.alignment.unit_table import ANY_SECOND, NEVER, OPENINGS, Tries
from yinyi.compiled import inlined, kernel

MAX_LENGTH = 62
"""Longer strings, on either side, are never aligned."""
SKIPPED = -1


class Lattice(NamedTuple):
    """Working memory, reused from pair to pair. One for each thread."""

    best: NDArray[np.float32]
    came_from: NDArray[np.int8]


def new_lattice() -> Lattice:
    side = MAX_LENGTH + 2
    return Lattice(np.empty((side, side), np.float32), np.empty((side, side), np.int8))


@inlined
def openings(source: NDArray[np.int32]) -> tuple[int, int]:
    first = 1 << int(source[0])
    return first | ANY_SECOND, first | OPENINGS[source[0], source[1] if len(source) > 1 else 0]


@inlined
def may_open(opener: int, source_openings: tuple[int, int]) -> bool:
    """A test that spares most calls of `align`, whose tries are too large for the processor's cache."""
    alone, paired = source_openings
    return opener & alone == alone or opener & paired == paired


def spelling_trie(tries: Tries, systems: range) -> NDArray[np.int32]:
    """Every run of these systems in one trie: [node, symbol] is the child, and [node, 0] has a bit for each system."""
    trie = np.zeros((len(tries.nodes) + 1, tries.skips.shape[1]), np.int32)
    size, waiting = 1, np.empty((len(tries.nodes), 2), np.int32)
    for system in systems:
        own = tries.readings["root"][tries.first_reading[system, 0] : tries.first_reading[system, -1]]
        size = _merge(tries.nodes, np.flatnonzero(np.bincount(own)), 1 << system, trie, size, waiting)
    return trie[:size].copy()


@kernel
def _merge(
    nodes: NDArray[np.void],
    roots: NDArray[np.int64],
    bit: int,
    trie: NDArray[np.int32],
    size: int,
    waiting: NDArray[np.int32],
) -> int:
    for root in roots:
        waiting[0, 0], waiting[0, 1], count = root, 0, 1
        while count:
            count -= 1
            node, merged = nodes[waiting[count, 0]], waiting[count, 1]
            trie[merged, 0] |= bit * (node["odds"] > NEVER)
            followers, child = node["followers"], node["first_child"]
            while followers:
                symbol = lowest_bit(followers)
                if not trie[merged, symbol]:
                    trie[merged, symbol], size = size, size + 1
                waiting[count, 0], waiting[count, 1] = child, trie[merged, symbol]
                followers, child, count = followers & followers - 1, child + 1, count + 1
    return size


@inlined
def may_spell(trie: NDArray[np.int32], source: NDArray[np.int32], reached: NDArray[np.int32]) -> int:
    """A bit for each system of a `spelling_trie` whose runs can make up the source, whatever the target."""
    for i in range(len(source) + 1):
        reached[i] = -1 if i == 0 else 0
    for start in range(len(source)):
        node = 0
        for i in range(start, len(source) if reached[start] else 0):
            node = trie[node, source[i]] if source[i] else 0
            if not node:
                break
            reached[i + 1] |= reached[start] & trie[node, 0]
    return int(reached[len(source)])


@inlined
def align(
    tries: Tries, system: int, source: NDArray[np.int32], target: NDArray[np.int32], floor: float, lattice: Lattice
) -> int:
    """Fill the lattice. Bit `j` of the result says that `target[:j]` spells the whole source."""
    size = len(source)
    if size > MAX_LENGTH:
        return 0
    best, came_from = lattice
    columns = min(len(target), MAX_LENGTH)
    best[0, 0] = 0.0
    cells, ends = 1, 0
    for j in range(columns + 1):
        waiting, reached = cells, 0
        while waiting:
            start = lowest_bit(waiting)
            waiting &= waiting - 1
            so_far = best[j, start]
            if start < size:
                odds = so_far + tries.skips[system, source[start]]
                if odds > floor and (not cells >> (start + 1) & 1 or odds > best[j, start + 1]):
                    best[j, start + 1], came_from[j, start + 1] = odds, SKIPPED
                    cells |= 2 << start
                    waiting |= 2 << start
            if j == columns:
                continue
            for index in range(tries.first_reading[system, target[j]], tries.first_reading[system, target[j] + 1]):
                reading = tries.readings[index]
                node = tries.nodes[reading["root"]]
                for i in range(start, size + 1):
                    odds = so_far + reading["odds"] + node["odds"]
                    if odds > floor and (not reached >> i & 1 or odds > best[j + 1, i]):
                        best[j + 1, i], came_from[j + 1, i] = odds, start
                        reached |= 1 << i
                    if i == size or not node["followers"] >> source[i] & 1:
                        break
                    node = tries.nodes[node["first_child"] + count_bits(node["followers"] & ((1 << source[i]) - 1))]
        ends |= (cells >> size & 1) << j
        if not reached:
            break
        cells = reached
    return ends & ~1


@inlined
def whole_odds(
    tries: Tries, system: int, source: NDArray[np.int32], target: NDArray[np.int32], floor: float, lattice: Lattice
) -> float:
    """The log-odds of the whole source against the whole target, or `NEVER`."""
    if len(target) <= MAX_LENGTH and align(tries, system, source, target, floor, lattice) >> len(target) & 1:
        return float(lattice.best[len(target), len(source)])
    return NEVER


@inlined
def trace(lattice: Lattice, source_length: int, target_length: int, spans: NDArray[np.int32]) -> None:
    """After `align`, set `spans[j]` to the start and end of the source run that `target[j]` stands for."""
    i = source_length
    for j in range(target_length, 0, -1):
        while lattice.came_from[j, i] == SKIPPED:
            i -= 1
        spans[j - 1, 1] = i
        i = lattice.came_from[j, i]
        spans[j - 1, 0] = i
