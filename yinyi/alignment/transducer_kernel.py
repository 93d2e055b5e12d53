"""Beam search through a joint n-gram model, one source position at a time.

    p[end, context', written + target(u)] += p[start, context, written] · P(u | context)

for each unit `u` whose source run is `source[start:end]`. `cells[position, :sizes[position]]` holds the hypotheses
that have read so much of the source, and the row after the last position holds the finished ones. Hypotheses with
the same context and the same output are summed, so an output's probability covers all its cuts. To score a given
target, the same search admits only the units that go on spelling it.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ngrams import BOUNDARY, ROOT, START, Ngrams
from yinyi.alignment.symbols import Ragged
from yinyi.compiled import kernel, subroutine

CELL = np.dtype(
    [
        ("hash", np.int64),
        ("log_p", np.float64),
        ("context", np.int32),
        ("written", np.int32),
        ("unit", np.int32),
        ("previous", np.int32),
    ]
)


class Units(NamedTuple):
    """The units, which are the tokens of the n-gram model, grouped by source run and commonest first."""

    run_trie: NDArray[np.int32]
    """[run, source symbol]: the run that is one symbol longer, or 0. Run 0 is the empty one."""
    first_unit: NDArray[np.int32]
    """A run's units end where those of the next run start. The empty run has one, the boundary."""
    targets: Ragged


class Given(NamedTuple):
    """The targets to score, if any, and an index of the units that may go on spelling one."""

    targets: Ragged
    units: NDArray[np.int32]
    """Each run's units, in the order of their openings."""
    openings: NDArray[np.int32]
    """The first target symbol of each of `units`, or 0 if it writes nothing."""


class Beam(NamedTuple):
    cells: NDArray[np.void]
    sizes: NDArray[np.int32]
    floors: NDArray[np.float64]
    """The log-probability that a hypothesis must beat to enter each row."""
    seen: NDArray[np.int64]
    """For each unit, the last expansion that met it. A shorter context must not offer it again."""


@kernel
def search(
    ngrams: Ngrams,
    units: Units,
    sources: Ragged,
    given: Given,
    margin: float,
    beam: Beam,
    log_ps: NDArray[np.float32],
    lengths: NDArray[np.int32],
    outputs: NDArray[np.int32],
) -> int:
    """Fill `log_ps[source, rank]` and `lengths[source, rank]`, and lay the outputs end to end. Returns their size."""
    cells, sizes = beam.cells, beam.sizes
    symbols, offsets = given.targets
    forced = len(offsets) > 1
    filled = 0
    for k in range(len(log_ps)):
        source = sources.symbols[sources.offsets[k] : sources.offsets[k + 1]]
        target = symbols[offsets[k] : offsets[k + 1]] if forced else symbols
        _fill(ngrams, units, source, target, given, margin, beam)
        last = len(source) + 1
        for rank in range(min(sizes[last], log_ps.shape[1])):
            best = 0
            for slot in range(sizes[last]):
                if cells[last, slot].log_p > cells[last, best].log_p:
                    best = slot
            cell = cells[last, best]
            log_ps[k, rank], lengths[k, rank] = cell.log_p, cell.written
            cell.log_p = -np.inf
            while cell.written and not forced:
                end = units.targets.offsets[cell.unit + 1]
                for back in range(1, end - units.targets.offsets[cell.unit] + 1):
                    outputs[filled + cell.written - back] = units.targets.symbols[end - back]
                cell = cells[cell.previous // cells.shape[1], cell.previous % cells.shape[1]]
            filled += lengths[k, rank]
    return filled


@subroutine
def _fill(
    ngrams: Ngrams,
    units: Units,
    source: NDArray[np.int32],
    target: NDArray[np.int32],
    given: Given,
    margin: float,
    beam: Beam,
) -> None:
    cells, sizes, floors = beam.cells, beam.sizes, beam.floors
    for row in range(len(source) + 2):
        sizes[row], floors[row] = 0, -np.inf
    sizes[0] = 1
    cells[0, 0].context = START
    for start in range(len(source) + 1):
        run = 0
        for end in range(start + 1, max(len(source), start + 1) + 1):
            if start < len(source):
                run = units.run_trie[run, source[end - 1]]
                if not run:
                    break
            first, stop = units.first_unit[run], units.first_unit[run + 1]
            for slot in range(sizes[start]):
                written = cells[start, slot].written
                if cells[start, slot].log_p < floors[start]:
                    continue
                if len(given.targets.offsets) == 1:
                    _expand(ngrams, units.targets, first, stop, start, slot, end, margin, beam)
                elif start < len(source) or written == len(target):
                    opening = target[written] if written < len(target) else 0
                    index = first
                    while index < stop and given.openings[index] <= opening:
                        if 0 < given.openings[index] < opening:
                            index = _first_from(given.openings, index, stop, opening)
                            continue
                        unit, index = given.units[index], index + 1
                        if _continues(units.targets, unit, target, written):
                            _expand(ngrams, units.targets, unit, unit + 1, start, slot, end, margin, beam)


@subroutine
def _continues(targets: Ragged, unit: int, target: NDArray[np.int32], written: int) -> bool:
    for index in range(targets.offsets[unit], targets.offsets[unit + 1]):
        if written == len(target) or target[written] != targets.symbols[index]:
            return False
        written += 1
    return True


@subroutine
def _expand(
    ngrams: Ngrams, targets: Ragged, first: int, stop: int, start: int, slot: int, end: int, margin: float, beam: Beam
) -> None:
    """Offer row `end` each unit from `first` to `stop`, at its probability in the longest context that knows it."""
    nodes, tokens = ngrams.nodes, ngrams.tokens
    cell = beam.cells[start, slot]
    context, log_p, unmet = cell.context, cell.log_p, stop - first
    beam.seen[-1] += 1
    while unmet and log_p > beam.floors[end]:
        child, last = nodes[context].first_child, nodes[context + 1].first_child
        child = child + first if context == ROOT else _first_from(tokens, child, last, first)
        for node in range(child, last):
            unit = tokens[node]
            if unit >= stop:
                break
            if beam.seen[unit] == beam.seen[-1]:
                continue
            beam.seen[unit], unmet = beam.seen[-1], unmet - 1
            if log_p + nodes[node].log_p <= beam.floors[end]:
                continue
            code = cell.hash
            for index in range(targets.offsets[unit], targets.offsets[unit + 1]):
                code = (code + targets.symbols[index]) * 0x2545F4914F6CDD1D
            onward = ROOT if unit == BOUNDARY else node
            while nodes[onward].first_child == nodes[onward + 1].first_child:
                onward = nodes[onward].shorter
            place = _admit(beam, end, onward, code, log_p + nodes[node].log_p, margin)
            if place >= 0:
                entered = beam.cells[end, place]
                entered.written = cell.written + targets.offsets[unit + 1] - targets.offsets[unit]
                entered.unit, entered.previous = unit, start * beam.cells.shape[1] + slot
        log_p += nodes[context].back_off
        context = nodes[context].shorter


@subroutine
def _first_from(tokens: NDArray[np.int32], low: int, high: int, token: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if tokens[middle] < token:
            low = middle + 1
        else:
            high = middle
    return low


@subroutine
def _admit(beam: Beam, row: int, context: int, code: int, log_p: float, margin: float) -> int:
    """Add a hypothesis to its twin, or give it a free cell or the worst one's. Returns the cell, if it is new."""
    cells, size = beam.cells, beam.sizes[row]
    beam.floors[row] = max(beam.floors[row], log_p - margin)
    place, worst = 0, np.inf
    for slot in range(size):
        cell = cells[row, slot]
        if cell.hash == code and cell.context == context:
            cell.log_p = max(cell.log_p, log_p) + math.log1p(math.exp(-abs(cell.log_p - log_p)))
            return -1
        if cell.log_p < worst:
            place, worst = slot, cell.log_p
    if size < cells.shape[1] and worst >= beam.floors[row]:
        place = size
        beam.sizes[row] += 1
    else:
        beam.floors[row] = max(beam.floors[row], worst)
        if log_p <= worst:
            return -1
    cell = cells[row, place]
    cell.hash, cell.context, cell.log_p = code, context, log_p
    return place
