"""The joint n-gram transducer: an n-gram model over units, each a run of source symbols with a run of target ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays
from yinyi.alignment.ngrams import Ngrams, biased, fit_ngrams, pack_ngrams, unpack_ngrams
from yinyi.alignment.symbols import Alphabet, Ragged, Run, Symbols, code_points, offsets_of
from yinyi.alignment.transducer_kernel import CELL, Beam, Given, Units, search

Cut = Sequence[tuple[Run, Run]]
"""A pair as its units, such as one of `learn_units(...).cuts`."""

SYMBOLS_AT_ONCE = 1 << 18
ADAPTATION_PRIOR = 2.0


class Proposal(NamedTuple):
    symbols: Run
    log_p: float
    """Of the source and this target together."""


@dataclass(frozen=True)
class Transducer:
    source: Alphabet
    target: Alphabet
    units: Units
    ngrams: Ngrams

    @classmethod
    def fit(
        cls, cuts: Iterable[Cut], order: int = 6, singletons_up_to: int | None = None, smoothing: float = 1.1
    ) -> Self:
        """Learn from pairs cut into units; empty cuts are passed over. See `fit_ngrams` for the settings."""
        sequences = [joined for cut in cuts if (joined := _without_insertions(cut))]
        counts = Counter(chain.from_iterable(sequences))
        source, target = Alphabet.of(run for run, _ in counts), Alphabet.of(run for _, run in counts)
        # A symbol that never stood alone may go unrendered, so that every word in the alphabet has a path.
        runs_seen = {run for run, _ in counts}
        counts.update({((symbol,), ()): 0 for symbol in source.symbols[1:] if (symbol,) not in runs_seen})
        inventory: list[tuple[Run, Run]] = [((), ()), *sorted(counts, key=lambda unit: (unit[0], -counts[unit]))]

        runs = sorted({run[:size] for run, _ in inventory for size in range(len(run) + 1)})
        run_numbers = {run: number for number, run in enumerate(runs)}
        run_trie = np.zeros((len(runs), len(source)), np.int32)
        for run in runs[1:]:
            run_trie[run_numbers[run[:-1]], source.numbers[run[-1]]] = run_numbers[run]
        first_unit = np.searchsorted([run_numbers[run] for run, _ in inventory], range(len(runs) + 1)).astype(np.int32)
        units = Units(run_trie, first_unit, target.encode([run for _, run in inventory]))

        numbers = {unit: number for number, unit in enumerate(inventory)}
        tokens = np.array([numbers[unit] for sequence in sequences for unit in sequence], np.int32)
        corpus = Ragged(tokens, offsets_of(map(len, sequences)))
        return cls(source, target, units, fit_ngrams(corpus, len(numbers), order, singletons_up_to or order, smoothing))

    def propose(
        self, sources: Sequence[Symbols], top: int = 1, *, width: int | None = None, margin: float = 10.0
    ) -> list[list[Proposal]]:
        """The likeliest targets of each source, best first; none if it holds a symbol that training never saw.

        At each position the search keeps `width` hypotheses, within `margin` of the best in log-probability.
        """
        symbols, log_ps, offsets = self._propose(sources, top, width, margin)
        spelt = tuple(np.array(self.target.symbols, object)[symbols.symbols].tolist())
        targets = [spelt[start:end] for start, end in pairwise(symbols.offsets.tolist())]
        flat = list(map(Proposal, targets, log_ps.tolist()))
        return [flat[start:end] for start, end in pairwise(offsets.tolist())]

    def propose_texts(
        self, sources: Sequence[Symbols], top: int, *, width: int | None = None, margin: float = 10.0
    ) -> tuple[list[str], NDArray[np.float32], NDArray[np.int64]]:
        """`propose` for targets of characters, in bulk: all the texts, their scores, and where each source's start."""
        symbols, log_ps, offsets = self._propose(sources, top, width, margin)
        points = code_points("\0" + "".join(self.target.symbols))[np.insert(symbols.symbols, symbols.offsets[1:], 0)]
        return points.tobytes().decode("utf-32-le").split("\0")[:-1], log_ps, offsets

    def score(
        self, sources: Sequence[Symbols], targets: Sequence[Symbols], margin: float = np.inf
    ) -> NDArray[np.float32]:
        """The joint log-probability of each pair, summed over its cuts; -inf where it has none."""
        encoded = self.source.encode(sources), self.target.encode(targets)
        return self._search(*encoded, 1, 16, margin, np.empty(0, np.int32))[0][:, 0]

    def adapted(self, general: Iterable[Cut], special: Iterable[Cut], strength: float) -> Self:
        """In every context, favour each unit as far as the `special` cuts choose it more often for its source run.

        This serves where they are too few for a model of their own. Both sets are among the cuts that were fitted.
        """
        run_trie, first_unit, (symbols, offsets) = self.units
        targets = [tuple(self.target.symbols[k] for k in symbols[start:end]) for start, end in pairwise(offsets)]
        overall, own = np.zeros((2, len(targets)))
        for counts, cuts in ((overall, general), (own, special)):
            for (source, target), count in Counter(chain.from_iterable(map(_without_insertions, cuts))).items():
                run = reduce(lambda run, symbol: run_trie[run, self.source.numbers[symbol]], source, 0)
                counts[targets.index(target, first_unit[run])] = count
        runs = self._runs
        expected = overall * (np.bincount(runs, own) / np.bincount(runs, overall).clip(min=1))[runs]
        bias = strength * np.log((own + ADAPTATION_PRIOR) / (expected + ADAPTATION_PRIOR))
        return replace(self, ngrams=biased(self.ngrams, bias))

    def to_arrays(self) -> Arrays:
        return {
            "source": np.array(self.source.symbols),
            "target": np.array(self.target.symbols),
            "run_trie": self.units.run_trie,
            "first_unit": self.units.first_unit,
            "unit_symbols": self.units.targets.symbols,
            "unit_offsets": self.units.targets.offsets,
            **pack_ngrams(self.ngrams),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        units = Units(arrays["run_trie"], arrays["first_unit"], Ragged(arrays["unit_symbols"], arrays["unit_offsets"]))
        source, target = (Alphabet(arrays[side].tolist()) for side in ("source", "target"))
        return cls(source, target, units, unpack_ngrams(arrays))

    @cached_property
    def _by_opening(self) -> NDArray[np.int32]:
        symbols, offsets = self.units.targets
        openings = np.where(np.diff(offsets), np.append(symbols, 0)[offsets[:-1]], 0)
        order = np.lexsort((openings, self._runs))
        return np.array([order, openings[order]], np.int32)

    @cached_property
    def _runs(self) -> NDArray[np.int64]:
        """The source run of each unit."""
        return np.arange(len(self.units.first_unit) - 1).repeat(np.diff(self.units.first_unit))

    def _propose(
        self, sources: Sequence[Symbols], top: int, width: int | None, margin: float
    ) -> tuple[Ragged, NDArray[np.float32], NDArray[np.int64]]:
        longest_unit = int(np.diff(self.units.targets.offsets).max())
        step = max(SYMBOLS_AT_ONCE // (top * max(map(len, sources), default=0) or 1), 1)
        parts = []
        for first in range(0, len(sources) or 1, step):
            batch = self.source.encode(sources[first : first + step])
            outputs = np.empty(len(batch.symbols) * longest_unit * top, np.int32)
            log_ps, lengths = self._search(batch, self.target.encode([]), top, width or 8 + 2 * top, margin, outputs)
            found = np.isfinite(log_ps)
            parts.append((outputs[: lengths.sum()].copy(), lengths[found], log_ps[found], found.sum(axis=1)))
        symbols, lengths, log_ps, counts = map(np.concatenate, zip(*parts, strict=True))
        return Ragged(symbols, offsets_of(lengths.tolist())), log_ps, offsets_of(counts.tolist())

    def _search(
        self, sources: Ragged, given: Ragged, top: int, width: int, margin: float, outputs: NDArray[np.int32]
    ) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
        rows = np.diff(sources.offsets).max(initial=0) + 2
        seen = np.zeros(len(self.units.targets.offsets), np.int64)
        beam = Beam(np.zeros((rows, width), CELL), np.zeros(rows, np.int32), np.zeros(rows), seen)
        log_ps = np.full((len(sources.offsets) - 1, top), -np.inf, np.float32)
        lengths = np.zeros(log_ps.shape, np.int32)
        search(
            self.ngrams,
            self.units,
            sources,
            Given(given, *self._by_opening),
            float(margin),
            beam,
            log_ps,
            lengths,
            outputs,
        )
        return log_ps, lengths


def swapped(cuts: Iterable[Cut]) -> list[Cut]:
    """The cuts for a transducer from target to source."""
    return [[(target, source) for source, target in cut] for cut in cuts]


def mirrored(cuts: Iterable[Cut]) -> list[Cut]:
    """The cuts for a right-to-left transducer, which takes and gives reversed sequences."""
    return [[(source[::-1], target[::-1]) for source, target in reversed(cut)] for cut in cuts]


def _without_insertions(cut: Cut) -> Cut:
    """Join each unit that reads nothing to its neighbour, so that the search always moves on."""
    if all(source for source, _ in cut):
        return cut
    joined: list[tuple[Run, Run]] = []
    for source, target in cut:
        if joined and not (source and joined[-1][0]):
            joined[-1] = (joined[-1][0] + source, joined[-1][1] + target)
        else:
            joined.append((source, target))
    return joined if joined[0][0] else ()
