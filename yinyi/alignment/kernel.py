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
from yinyi.alignment.compiled import subroutine
from yinyi.alignment.unit_table import ANY_SECOND, NEVER, OPENINGS, Tries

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


@subroutine
def openings(source: NDArray[np.int32]) -> tuple[int, int]:
    first = 1 << int(source[0])
    return first | ANY_SECOND, first | OPENINGS[source[0], source[1] if len(source) > 1 else 0]


@subroutine
def may_open(opener: int, source_openings: tuple[int, int]) -> bool:
    """A test that spares most calls of `align`, whose tries are too large for the processor's cache."""
    alone, paired = source_openings
    return opener & alone == alone or opener & paired == paired


@subroutine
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


@subroutine
def whole_odds(
    tries: Tries, system: int, source: NDArray[np.int32], target: NDArray[np.int32], floor: float, lattice: Lattice
) -> float:
    """The log-odds of the whole source against the whole target, or `NEVER`."""
    if len(target) <= MAX_LENGTH and align(tries, system, source, target, floor, lattice) >> len(target) & 1:
        return float(lattice.best[len(target), len(source)])
    return NEVER


@subroutine
def trace(lattice: Lattice, source_length: int, target_length: int, spans: NDArray[np.int32]) -> None:
    """After `align`, set `spans[j]` to the start and end of the source run that `target[j]` stands for."""
    i = source_length
    for j in range(target_length, 0, -1):
        while lattice.came_from[j, i] == SKIPPED:
            i -= 1
        spans[j - 1, 1] = i
        i = lattice.came_from[j, i]
        spans[j - 1, 0] = i
