"""The one form of every alignment model: log-odds for a run of source symbols against one target symbol.

A target symbol (a character, say) has one or more *readings*, and each reading has its *units*: the source runs that
it can stand for. Symbols that sound alike share a reading, so a rare one needs no data of its own. A table holds
several *sound systems*, which compete for a pair.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays
from yinyi.alignment.ranges import expand
from yinyi.alignment.symbols import UNKNOWN, Alphabet, Symbols, offsets_of

NEVER = -1e9
"""The log-odds of what cannot be aligned."""
MAX_SOURCE_SYMBOLS = 62

NODE = np.dtype([("followers", np.int64), ("first_child", np.int32), ("odds", np.float32)])
READING = np.dtype([("root", np.int32), ("odds", np.float32)])

_HASHES = (np.arange(64 * 64).reshape(64, 64) * 0x9E3779B1 % (1 << 31)) ** 2 >> 20
OPENINGS = 1 << 28 + _HASHES % 35 | 1 << 28 + _HASHES // 35 % 35
"""[first source symbol, second]: two bits, as in a Bloom filter. Saved tables depend on them."""
ANY_SECOND = 1


@dataclass(frozen=True)
class SoundSystem:
    """One way of explaining pairs."""

    units: Mapping[Any, Mapping[Any, float]]
    """Reading -> source run (a string or a tuple) -> log-odds. An empty run lets the reading stand for nothing."""
    readings: Mapping[str, Mapping[Any, float]] | None = None
    """Target symbol -> reading -> log-odds. By default each target symbol is its own reading."""
    skips: Mapping[str, float] = field(default_factory=dict)
    """Source symbol -> log-odds of going unrendered."""
    openers: Mapping[str, Iterable[Symbols]] | None = None
    """Target symbol -> the first one or two source symbols of the strings worth a search. By default, all."""

    def readings_by_symbol(self) -> Mapping[str, Mapping[Any, float]]:
        return self.readings or {symbol: {symbol: 0.0} for symbol in self.units}


class Tries(NamedTuple):
    """A table as the kernel reads it: a trie of source runs for each reading."""

    nodes: NDArray[np.void]
    """Bit `s` of `followers` says that symbol `s` has a child. Children lie side by side, in symbol order."""
    readings: NDArray[np.void]
    first_reading: NDArray[np.int32]
    """[system, target symbol]: where its readings start; they end where those of the next symbol start."""
    openers: NDArray[np.int64]
    """[target symbol, system]: for each string worth a search, its first symbol's bit, and its `OPENINGS`."""
    skips: NDArray[np.float32]
    """[system, source symbol]"""


@dataclass(frozen=True)
class UnitTable:
    source: Alphabet
    target: Alphabet
    tries: Tries

    @classmethod
    def build(
        cls, systems: Sequence[SoundSystem], source: Alphabet | None = None, target: Alphabet | None = None
    ) -> Self:
        """Compile sound systems. The alphabets default to the symbols that they use."""
        readings = [system.readings_by_symbol() for system in systems]
        source = source or Alphabet.of(
            run for system in systems for runs in (*system.units.values(), [list(system.skips)]) for run in runs
        )
        target = target or Alphabet(sorted({symbol for by_symbol in readings for symbol in by_symbol}))
        if len(source) > MAX_SOURCE_SYMBOLS + 1:
            raise ValueError(f"a source alphabet holds at most {MAX_SOURCE_SYMBOLS} symbols")
        forest = _Forest(source)
        cells, openers = [], []
        for system, by_symbol in zip(systems, readings, strict=True):
            roots = {reading: forest.plant(runs) for reading, runs in system.units.items()}
            for symbol in (*target.symbols, ""):
                cells.append([(roots[key], odds) for key, odds in by_symbol.get(symbol, {}).items() if key in roots])
                if system.openers is None:
                    bits = [forest.nodes[root][0] | ANY_SECOND for root, _ in cells[-1]]
                else:
                    bits = [_opening_bits(start, source) for start in system.openers.get(symbol, ())]
                openers.append(reduce(or_, bits, 0))
        tries = Tries(
            nodes=np.array(forest.nodes, NODE),
            readings=np.array([reading for cell in cells for reading in cell], READING),
            first_reading=offsets_of(map(len, cells))[:-1].astype(np.int32).reshape(len(systems), -1),
            openers=np.ascontiguousarray(np.array(openers, np.int64).reshape(len(systems), -1).T),
            skips=np.array([[s.skips.get(symbol, NEVER) for symbol in source.symbols] for s in systems], np.float32),
        )
        return cls(source, target, tries)

    def retargeted(self, target: Alphabet) -> Self:
        """The same table under another numbering of its target symbols. Those that `target` lacks are dropped."""
        nodes, readings, first_reading, openers, skips = self.tries
        columns = np.append(self.target.encode([target.symbols]).symbols, UNKNOWN)
        starts, ends = first_reading[:, columns].ravel(), first_reading[:, columns + 1].ravel()
        moved = ((ends - starts).cumsum() - (ends - starts)).astype(np.int32).reshape(-1, len(columns))
        tries = Tries(nodes, readings[expand(starts, ends)[1]], moved, openers[columns], skips)
        return type(self)(self.source, target, tries)

    def joined(self, others: Sequence[Self]) -> Self:
        """This table with the sound systems of others added. They share its source alphabet, and take its targets."""
        pieces = [self.tries]
        for other in others:
            tries = other.retargeted(self.target).tries
            nodes, nodes_before = tries.nodes.copy(), sum(len(piece.nodes) for piece in pieces)
            nodes["first_child"] += nodes_before
            tries.readings["root"] += nodes_before
            first_reading = tries.first_reading + sum(len(piece.readings) for piece in pieces)
            pieces.append(tries._replace(nodes=nodes, first_reading=first_reading))
        fields = zip(Tries._fields, zip(*pieces, strict=True), strict=True)
        tries = Tries(*(np.concatenate(arrays, axis=int(name == "openers")) for name, arrays in fields))
        return type(self)(self.source, self.target, tries)

    def to_arrays(self) -> Arrays:
        alphabets = {"source": np.array(self.source.symbols), "target": np.array(self.target.symbols)}
        nodes = self.tries.nodes
        # Differences and half precision compress several times better than the nodes do.
        packed = {
            "followers": nodes["followers"],
            "child_steps": np.diff(nodes["first_child"], prepend=np.int32(0)),
            "odds": np.where(nodes["odds"] <= NEVER, -np.inf, nodes["odds"]).astype(np.float16),
        }
        return {**alphabets, **packed, **{name: getattr(self.tries, name) for name in Tries._fields[1:]}}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        nodes = np.empty(len(arrays["odds"]), NODE)
        nodes["followers"] = arrays["followers"]
        nodes["first_child"] = arrays["child_steps"].cumsum()
        nodes["odds"] = np.maximum(arrays["odds"].astype(np.float32), NEVER)
        tries = Tries(nodes, *(arrays[name] for name in Tries._fields[1:]))
        return cls(Alphabet(arrays["source"].tolist()), Alphabet(arrays["target"].tolist()), tries)


def _opening_bits(start: Symbols, source: Alphabet) -> int:
    numbers = [source.numbers[symbol] for symbol in start]
    return 1 << numbers[0] | (int(OPENINGS.item(*numbers)) if len(numbers) == 2 else ANY_SECOND)


class _Forest:
    """The nodes of all tries. Readings with the same units share one trie."""

    def __init__(self, source: Alphabet) -> None:
        self.source = source
        self.nodes: list[tuple[int, int, float]] = []
        self.roots: dict[Hashable, int] = {}

    def plant(self, runs: Mapping[Symbols, float]) -> int:
        units = tuple(sorted((tuple(self.source.numbers[s] for s in run), odds) for run, odds in runs.items()))
        if units not in self.roots:
            root = self.roots[units] = len(self.nodes)
            queue = [(0, list(units))]
            for depth, below in queue:
                odds = NEVER
                branches: dict[int, list[tuple[tuple[int, ...], float]]] = {}
                for unit in below:
                    if len(unit[0]) == depth:
                        odds = unit[1]
                    else:
                        branches.setdefault(unit[0][depth], []).append(unit)
                self.nodes.append((sum(1 << symbol for symbol in branches), root + len(queue), odds))
                queue.extend((depth + 1, branch) for branch in branches.values())
        return self.roots[units]
