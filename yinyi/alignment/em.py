"""Learning which runs of symbols stand for which, by expectation maximisation over all ways to cut each pair.

A *unit* is a source run with a target run, and a pair's probability is the sum over its cuts of the product of
their units' probabilities. The passes over the lattices are in `em_kernel`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yinyi.alignment.em_kernel import Lattices, best_cuts, expect, number_units
from yinyi.alignment.symbols import Alphabet, Run, Symbols

Unit = tuple[Run, Run]
Shape = tuple[int, int]
"""How many source symbols and how many target symbols a unit holds."""

NEGLIGIBLE_COUNT = 1e-3
_TINY = 1e-300


@dataclass(frozen=True)
class Alignments:
    counts: dict[Unit, float]
    """How often each unit is expected to occur."""
    cuts: list[tuple[Unit, ...]]
    """The likeliest cut of each pair; empty where there is none."""
    log_likelihoods: NDArray[np.float64]
    posteriors: NDArray[np.float64]
    """How likely each pair is to be a true one. Without `noise`, 1 for each that can be cut."""


def learn_units(
    sources: Sequence[Symbols],
    targets: Sequence[Symbols],
    shapes: Sequence[Shape],
    *,
    weights: ArrayLike = 1.0,
    seed: Callable[[Run, Run], float] | None = None,
    shape_weights: ArrayLike = 1.0,
    run_weight: Callable[[Run], float] | None = None,
    noise: ArrayLike | None = None,
    normalise: Literal["jointly", "by target"] = "jointly",
    iterations: int = 8,
) -> Alignments:
    """Fit unit probabilities to the pairs.

    `seed` gives each unit's starting weight, where 0 forbids it. `shape_weights` scales the units of each shape in
    every round, against the EM's liking for few, long units, and `run_weight` those of each source run. `noise` is
    each pair's log-probability as two unrelated strings; with it, a pair teaches only as far as it is likely to be
    true.
    """
    source_runs = _Runs(sources, max(size for size, _ in shapes))
    target_runs = _Runs(targets, max(size for _, size in shapes))
    cells = (np.diff(source_runs.offsets) + 1) * (np.diff(target_runs.offsets) + 1)
    lattices = Lattices(
        units=np.full((cells.sum(), len(shapes)), -1, np.int32),
        first_cell=np.concatenate([[0], cells.cumsum()]),
        widths=np.diff(target_runs.offsets) + 1,
        shapes=np.array(shapes, np.int64),
    )
    unit_source, unit_target, unit_shape = number_units(
        lattices, source_runs.numbers, source_runs.offsets, target_runs.numbers, target_runs.offsets
    ).T

    def spelt(numbers: NDArray[np.int64]) -> list[Unit]:
        return list(zip(source_runs.spell(unit_source[numbers]), target_runs.spell(unit_target[numbers]), strict=True))

    def normalised(counts: NDArray[np.float64]) -> NDArray[np.float64]:
        totals = counts.sum() if normalise == "jointly" else np.bincount(unit_target, counts)[unit_target]
        return np.asarray(counts / np.maximum(totals, _TINY) * scale)

    scale = np.broadcast_to(np.asarray(shape_weights, float), len(shapes))[unit_shape]
    if run_weight:
        runs, run_of_unit = np.unique(unit_source, return_inverse=True)
        scale *= np.array(list(map(run_weight, source_runs.spell(runs))))[run_of_unit]
    if seed:
        probabilities = normalised(np.array([seed(*unit) for unit in spelt(np.arange(len(scale)))], float))
    else:
        probabilities = scale.copy()
    pair_weights = np.broadcast_to(np.asarray(weights, float), len(sources)).copy()
    noise_odds = np.full(len(sources), -np.inf)
    for done in range(iterations):
        counts, log_likelihoods, posteriors = expect(lattices, probabilities, pair_weights, noise_odds)
        probabilities = normalised(counts)
        # The first rounds know too little to tell noise from pairs.
        if noise is not None and done >= 1:
            share = np.clip(posteriors.mean(), 0.01, 0.99) if done > 1 else 0.5
            noise_odds = np.asarray(noise, float) + np.log((1 - share) / share)

    cut_units, cut_offsets = best_cuts(lattices, probabilities)
    kept = np.union1d(np.flatnonzero(counts > NEGLIGIBLE_COUNT), cut_units)
    units = spelt(kept)
    steps = [units[index] for index in np.searchsorted(kept, cut_units).tolist()]
    bounds = cut_offsets.tolist()
    return Alignments(
        counts=dict(zip(units, counts[kept].tolist(), strict=True)),
        cuts=[tuple(steps[bounds[k] : bounds[k + 1]]) for k in range(len(sources))],
        log_likelihoods=log_likelihoods,
        posteriors=posteriors,
    )


class _Runs:
    """Numbers every run of symbols: `numbers[size, position]`, with 0 for the empty run."""

    def __init__(self, sequences: Sequence[Symbols], longest: int) -> None:
        self.alphabet = Alphabet.of(sequences)
        symbols, self.offsets = self.alphabet.encode(sequences)
        padded = np.pad(symbols, (0, longest + 1))
        self.numbers = np.zeros((longest + 1, len(symbols) + 1), np.int64)
        keys = [np.zeros(1, np.int64)]
        for size in range(1, longest + 1):
            extended = self.numbers[size - 1] * len(self.alphabet) + padded[size - 1 : size + len(symbols)]
            distinct, inverse = np.unique(extended, return_inverse=True)
            self.numbers[size] = inverse + sum(map(len, keys))
            keys.append(distinct)
        self.keys = np.concatenate(keys)
        self.spellings: dict[int, Run] = {0: ()}

    def spell(self, numbers: NDArray[np.int64]) -> list[Run]:
        return [self._spelling(number) for number in numbers.tolist()]

    def _spelling(self, number: int) -> Run:
        if number not in self.spellings:
            shorter, symbol = divmod(int(self.keys[number]), len(self.alphabet))
            self.spellings[number] = (*self._spelling(shorter), self.alphabet.symbols[symbol])
        return self.spellings[number]
