"""The kernel over many pairs at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.kernel import MAX_LENGTH, Lattice, align, new_lattice, trace
from yinyi.alignment.ranges import own_rows
from yinyi.alignment.symbols import Ragged, Symbols
from yinyi.alignment.unit_table import NEVER, Tries, UnitTable
from yinyi.compiled import kernel

FLOOR = -20.0
"""By default an alignment is given up once its log-odds fall this low. A higher floor is faster."""


class Spans(NamedTuple):
    """For each pair, the log-odds (or `NEVER`) and the part of the target that earns them."""

    odds: NDArray[np.float32]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]


def best_spans(
    table: UnitTable,
    sources: Ragged,
    targets: Ragged,
    pairs: NDArray[np.integer],
    *,
    system: int = 0,
    floor: float = FLOOR,
    max_prefix: int = 0,
    max_suffix: int = 0,
) -> Spans:
    """Align each row of `pairs`, a source's index and a target's, leaving at most so much of the target's ends out."""
    spans = Spans(np.full(len(pairs), NEVER, np.float32), *np.zeros((2, len(pairs)), np.int32))
    indices = np.ascontiguousarray(pairs, np.int64)
    _best_spans(
        table.tries, system, sources, targets, indices, float(floor), max_prefix, max_suffix, new_lattice(), spans
    )
    return spans


def pair_odds(
    table: UnitTable, sources: Sequence[Symbols], targets: Sequence[Symbols], *, system: int = 0, floor: float = FLOOR
) -> NDArray[np.float32]:
    """The log-odds of each whole source against its whole target."""
    encoded = table.source.encode(sources), table.target.encode(targets)
    return best_spans(table, *encoded, own_rows(len(sources)), system=system, floor=floor).odds


def aligned_runs(
    table: UnitTable, source: Symbols, target: Symbols, *, system: int = 0, floor: float = FLOOR
) -> list[tuple[int, int]]:
    """For each target symbol, where its run of the source starts and ends. Empty if the two do not align."""
    runs = np.zeros((len(target), 2), np.int32)
    encoded = table.source.encode([source]).symbols, table.target.encode([target]).symbols
    found = _runs(table.tries, system, *encoded, float(floor), new_lattice(), runs)
    return [(start, end) for start, end in runs.tolist()] if found else []


@kernel
def _best_spans(
    tries: Tries,
    system: int,
    sources: Ragged,
    targets: Ragged,
    pairs: NDArray[np.int64],
    floor: float,
    max_prefix: int,
    max_suffix: int,
    lattice: Lattice,
    spans: Spans,
) -> None:
    for k in range(len(pairs)):
        source = sources.symbols[sources.offsets[pairs[k, 0]] : sources.offsets[pairs[k, 0] + 1]]
        target = targets.symbols[targets.offsets[pairs[k, 1]] : targets.offsets[pairs[k, 1] + 1]]
        for start in range(min(max_prefix + 1, len(target))):
            ends = align(tries, system, source, target[start:], floor, lattice)
            rest = len(target) - start
            for length in range(max(rest - max_suffix, 1), min(rest, MAX_LENGTH) + 1):
                if ends >> length & 1 and lattice.best[length, len(source)] > spans.odds[k]:
                    spans.odds[k] = lattice.best[length, len(source)]
                    spans.starts[k], spans.ends[k] = start, start + length


@kernel
def _runs(
    tries: Tries,
    system: int,
    source: NDArray[np.int32],
    target: NDArray[np.int32],
    floor: float,
    lattice: Lattice,
    runs: NDArray[np.int32],
) -> bool:
    if len(target) > MAX_LENGTH or not align(tries, system, source, target, floor, lattice) >> len(target) & 1:
        return False
    trace(lattice, len(source), len(target), runs)
    return True
