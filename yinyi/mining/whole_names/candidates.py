"""Every extent that the native side of each site may have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import offsets_of
from yinyi.mining.translations import Translations
from yinyi.mining.whole_names.latin_terms import LatinTerms
from yinyi.mining.whole_names.ngram_facts import LONGEST_NGRAM, Keys, extended, weighted
from yinyi.mining.whole_names.shapes import CAPITAL, HANGUL, NATIVE, SMALL, ShapedText
from yinyi.mining.whole_names.sites import Sound
from yinyi.mining.whole_names.window_kernel import Windows

MARGIN = LONGEST_NGRAM + 1
_IN_WORDS = HANGUL + CAPITAL + SMALL + "Aa0"
"""A name does not start between two of these."""


@dataclass(frozen=True)
class Candidates:
    """The windows of all sites as one row of cells (see `window_kernel`), and the cells at which a name may start."""

    text: ShapedText
    sounds: Sequence[Sound]
    sites: NDArray[np.void]
    latins: LatinTerms
    windows: Windows
    site_of_cell: NDArray[np.int32]
    positions: NDArray[np.int32]
    """Of each cell, in the text."""
    ngrams: tuple[Keys, ...]
    """The keys of the one, two and three characters that start at each cell."""
    cells: NDArray[np.int64]
    site: NDArray[np.int32]
    """Of each candidate, as are all that follow."""
    start: NDArray[np.int32]
    length: NDArray[np.int32]

    @classmethod
    def of(cls, text: ShapedText, sounds: Sequence[Sound], sites: NDArray[np.void], translations: Translations) -> Self:
        reach = sites["end"] - sites["least_start"]
        first = offsets_of((reach + MARGIN).tolist())
        site = np.repeat(np.arange(len(sites), dtype=np.int32), reach + MARGIN)
        positions = ((sites["end"] + first[:-1] - 1)[site] - np.arange(len(site))).astype(np.int32)
        points = text.folded(positions)
        ngrams = [points.astype(np.uint32)]
        for step in range(1, LONGEST_NGRAM):
            ngrams.append(extended(ngrams[-1], text.folded(positions + step)))
        opens = text.is_any(NATIVE + "Aa0", positions) & (positions >= sites["least_start"][site])
        opens &= ~(text.is_any(_IN_WORDS, positions) & text.is_any(_IN_WORDS, positions - 1))
        opens &= (sites["is_fixed"] == 0)[site] & ~(
            text.is_any("-", positions - 1) & text.is_any(CAPITAL + SMALL, positions - 2)
        )
        opens[(first[:-1] + reach - 1)[(sites["is_fixed"] == 1) & (reach > 0)]] = True
        cells = np.flatnonzero(opens)
        spans = zip(sites["latin_start"].tolist(), sites["latin_end"].tolist(), strict=True)
        latins = LatinTerms.of([text.text[start:end] for start, end in spans], translations)
        windows = Windows(first[:-1], reach, points)
        length = (cells - first[site[cells]] + 1).astype(np.int32)
        return cls(
            text,
            sounds,
            sites,
            latins,
            windows,
            site,
            positions,
            tuple(ngrams),
            cells,
            site[cells],
            positions[cells],
            length,
        )

    def within(self, values: NDArray[np.number] | NDArray[np.bool_]) -> NDArray[np.float32]:
        """For each candidate, the sum of a value over its cells."""
        sums: NDArray[np.number] = np.zeros(len(values) + 1, np.float64 if values.dtype.kind == "f" else np.int32)
        np.cumsum(values, out=sums[1:])
        return np.asarray(sums[1:].take(self.cells) - sums.take(self.windows.first).take(self.site), np.float32)

    def in_window(self, values: NDArray[np.float32]) -> NDArray[np.float32]:
        """For each site, the sum of a value over its cells."""
        return np.asarray(np.add.reduceat(values, self.windows.first))

    def native_keys(self) -> Keys:
        """The key of each candidate's whole native side."""
        from_end = np.arange(len(self.positions), dtype=np.int32) - self.windows.first.take(self.site_of_cell)
        sums = np.append(np.uint32(0), weighted(self.windows.points, from_end).cumsum(dtype=np.uint32))
        return np.asarray(sums[1:].take(self.cells) - sums.take(self.windows.first).take(self.site))
