"""The passes of the EM over each pair's lattice.

    forward[i][j]  = sum over shapes (a, b) of  forward[i - a][j - b] * p(source[i - a:i], target[j - b:j])
    count(unit)   += forward[where it starts] * p(unit) * backward[where it ends] / forward[last cell]

Cell (i, j) of pair `k` is row `first_cell[k] + i * widths[k] + j` of `units`, which holds for each shape the number
of the unit that starts there, or -1 if no whole cut can use it. Every unit leads to a later row.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import kernel

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Lattices(NamedTuple):
    units: NDArray[np.int32]
    first_cell: Integers
    widths: Integers
    shapes: Integers


@kernel
def number_units(
    lattices: Lattices, source_runs: Integers, source_offsets: Integers, target_runs: Integers, target_offsets: Integers
) -> Integers:
    """Fill `lattices.units`, and give the source run, the target run and the shape of each unit."""
    units, first_cell, widths, shapes = lattices
    heights = source_offsets[1:] - source_offsets[:-1] + 1
    reachable = np.zeros((heights.max(), widths.max()), np.bool_)
    reachable[0, 0] = True
    for i in range(heights.max()):
        for j in range(widths.max()):
            for shape in range(len(shapes)):
                if i >= shapes[shape, 0] and j >= shapes[shape, 1]:
                    reachable[i, j] |= reachable[i - shapes[shape, 0], j - shapes[shape, 1]]
    numbers = {-1: -1}
    found: list[tuple[int, int, int]] = []
    for k in range(len(widths)):
        for i in range(heights[k]):
            for j in range(widths[k]):
                for shape in range(len(shapes) if reachable[i, j] else 0):
                    a, b = shapes[shape, 0], shapes[shape, 1]
                    if (
                        i + a < heights[k]
                        and j + b < widths[k]
                        and reachable[heights[k] - 1 - i - a, widths[k] - 1 - j - b]
                    ):
                        source, target = source_runs[a, source_offsets[k] + i], target_runs[b, target_offsets[k] + j]
                        number = numbers.setdefault(source << 32 | target, len(found))
                        if number == len(found):
                            found.append((source, target, shape))
                        units[first_cell[k] + i * widths[k] + j, shape] = number
    described = np.empty((len(found), 3), np.int64)
    for number in range(len(found)):
        described[number, 0], described[number, 1], described[number, 2] = found[number]
    return described


@kernel
def expect(lattices: Lattices, probabilities: Floats, weights: Floats, noise: Floats) -> tuple[Floats, Floats, Floats]:
    """The expected count of each unit, and the log-likelihood and posterior of each pair."""
    units, first_cell, widths, shapes = lattices
    counts = np.zeros(len(probabilities))
    log_likelihoods, posteriors = np.full(len(widths), -np.inf), np.zeros(len(widths))
    for k in range(len(widths)):
        cells = units[first_cell[k] : first_cell[k + 1]]
        forward, backward = np.zeros(len(cells)), np.zeros(len(cells))
        forward[0] = backward[-1] = 1.0
        for cell in range(len(cells)):
            for shape in range(len(shapes)):
                if cells[cell, shape] >= 0:
                    end = cell + shapes[shape, 0] * widths[k] + shapes[shape, 1]
                    forward[end] += forward[cell] * probabilities[cells[cell, shape]]
        if forward[-1] < 1e-290:
            continue
        log_likelihoods[k] = np.log(forward[-1])
        posteriors[k] = 1 / (1 + np.exp(noise[k] - log_likelihoods[k]))
        scale = weights[k] * posteriors[k] / forward[-1]
        for cell in range(len(cells) - 1, -1, -1):
            for shape in range(len(shapes)):
                if cells[cell, shape] >= 0:
                    end = cell + shapes[shape, 0] * widths[k] + shapes[shape, 1]
                    onward = probabilities[cells[cell, shape]] * backward[end]
                    backward[cell] += onward
                    counts[cells[cell, shape]] += forward[cell] * onward * scale
    return counts, log_likelihoods, posteriors


@kernel
def best_cuts(lattices: Lattices, probabilities: Floats) -> tuple[Integers, Integers]:
    """The units of each pair's likeliest cut, end to end, and where each pair's begin."""
    units, first_cell, widths, shapes = lattices
    steps = []
    offsets = np.zeros(len(widths) + 1, np.int64)
    for k in range(len(widths)):
        cells = units[first_cell[k] : first_cell[k + 1]]
        onward, choice = np.zeros(len(cells)), np.zeros(len(cells), np.int64)
        onward[-1] = 1.0
        for cell in range(len(cells) - 1, -1, -1):
            for shape in range(len(shapes)):
                if cells[cell, shape] >= 0:
                    end = cell + shapes[shape, 0] * widths[k] + shapes[shape, 1]
                    if probabilities[cells[cell, shape]] * onward[end] > onward[cell]:
                        onward[cell], choice[cell] = probabilities[cells[cell, shape]] * onward[end], shape
        cell = 0
        while onward[0] > 0 and cell < len(cells) - 1:
            steps.append(np.int64(cells[cell, choice[cell]]))
            cell += shapes[choice[cell], 0] * widths[k] + shapes[choice[cell], 1]
        offsets[k + 1] = len(steps)
    return np.array(steps), offsets
