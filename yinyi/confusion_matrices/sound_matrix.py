"""A confusion matrix: how often each Mandarin sound stands for each run of English sounds."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays, nested, section
from yinyi.alignment.symbols import Alphabet, Run
from yinyi.alignment.unit_table import SoundSystem, UnitTable
from yinyi.confusion_matrices.sound_slots import written
from yinyi.confusion_matrices.syllabaries import grouped
from yinyi.text.facts import normalised

Counts = Mapping[str, Mapping[Run, float]]
"""By Mandarin sound, then by run of English slots. Under `UNRENDERED` are the slots that nothing stands for."""

UNRENDERED = ""
_LEAST_SHARE = 5e-5
_LEAST_COUNT = 0.02
_LEAST_SKIP = 2e-4
"""Any slot may go unrendered at least this often."""


class Grid(NamedTuple):
    """For a heat map: `shares[row, column]` is P(English sounds | Mandarin sound)."""

    mandarin: list[str]
    english: list[str]
    shares: NDArray[np.float64]


@dataclass(frozen=True)
class SoundMatrix:
    table: UnitTable
    """Log-odds against the same English sounds by chance."""
    packed_counts: Arrays
    """Unpacked only to be shown or added to."""

    @classmethod
    def build(cls, counts: Counts, chance: Mapping[str, float]) -> Self:
        """`chance` is the probability of each slot's filler in any English word."""
        rows = {sound: _pruned(row) for sound, row in sorted(counts.items())}
        totals = {sound: sum(row.values()) for sound, row in rows.items()}
        units = {
            sound: {
                run: math.log(count / totals[sound] / math.prod(chance[slot] for slot in run))
                for run, count in row.items()
            }
            for sound, row in rows.items()
            if sound != UNRENDERED
        }
        skipped, everything = rows.get(UNRENDERED, {}), sum(totals.values())
        skips = {slot: math.log(skipped.get((slot,), 0) / everything / chance[slot] + _LEAST_SKIP) for slot in chance}
        return cls(UnitTable.build([SoundSystem(units, skips=skips)], Alphabet(sorted(chance))), _packed(rows))

    @cached_property
    def counts(self) -> Counts:
        counts: dict[str, dict[Run, float]] = defaultdict(dict)
        lines = self.packed_counts["units"].tobytes().decode().split("\n")
        for line, count in zip(lines, self.packed_counts["counts"].tolist(), strict=True):
            sound, _, run = line.partition("\t")
            counts[sound][tuple(run.split())] = count
        return dict(counts)

    def grid(self, size: int = 60) -> Grid:
        """The `size` commonest Mandarin sounds against what they oftenest stand for, along a diagonal."""
        counts = grouped((sound, written(run) or "∅", count) for sound, run, count in _cells(self.counts) if sound)
        mandarin = sorted(sorted(counts, key=lambda sound: -sum(counts[sound].values()))[:size])
        rows = [normalised(counts[sound]) for sound in mandarin]
        english = list(dict.fromkeys(run for row in rows for run in list(row)[:2]))
        shares = [[row.get(run, 0.0) for run in english] for row in rows]
        return Grid(mandarin, english, np.array(shares))

    def to_arrays(self) -> Arrays:
        return {**nested("table", self.table.to_arrays()), **nested("counts", self.packed_counts)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(UnitTable.from_arrays(section("table", arrays)), section("counts", arrays))


def summed(parts: Sequence[tuple[Counts, float]]) -> Counts:
    """Counts added up, each set times its weight."""
    total: dict[str, dict[Run, float]] = defaultdict(lambda: defaultdict(float))
    for counts, weight in parts:
        for sound, run, count in _cells(counts):
            total[sound][run] += weight * count
    return total


def _cells(counts: Counts) -> Iterator[tuple[str, Run, float]]:
    return ((sound, run, count) for sound, row in counts.items() for run, count in row.items())


def _pruned(row: Mapping[Run, float]) -> dict[Run, float]:
    least = max(_LEAST_SHARE * sum(row.values()), _LEAST_COUNT)
    return {run: count for run, count in sorted(row.items()) if count >= least}


def _packed(counts: Counts) -> Arrays:
    cells = list(_cells(counts))
    units = "\n".join(f"{sound}\t{' '.join(run)}" for sound, run, _ in cells)
    return {
        "units": np.frombuffer(units.encode(), np.uint8),
        "counts": np.array([count for _, _, count in cells], np.float32),
    }
