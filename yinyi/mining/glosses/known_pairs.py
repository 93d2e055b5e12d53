"""How many sources agree on a pair. Usage vouches for what sound alone leaves in doubt: Sydney is 雪梨."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import offsets_of
from yinyi.confusion_matrices.character_kinds import read_text
from yinyi.mining.glosses.text_facts import Fact, Facts, TextFacts

_POWERS = np.cumprod(np.full(256, 0x2545F4914F6CDD1D, np.int64))


def span_keys(symbols: NDArray[np.int32], starts: NDArray[np.integer], ends: NDArray[np.integer]) -> NDArray[np.int64]:
    """A hash of each span, none of them empty. Spaces and apostrophes, whose symbol is 0, do not count."""
    sizes = ends - starts
    firsts = sizes.cumsum() - sizes
    flat = symbols[(starts - firsts).repeat(sizes) + np.arange(sizes.sum())]
    before = (flat > 0).cumsum() - (flat > 0)
    return np.add.reduceat(flat * _POWERS[before - before[firsts].repeat(sizes) & 0xFF], firsts)


def usage(
    facts: TextFacts, characters: NDArray[np.void], latins: Sequence[str], natives: Sequence[str]
) -> NDArray[np.float32]:
    """log(1 + the number of sources) of each pair."""
    return facts.get(Fact.KNOWN, _name_keys(latins, characters), _name_keys(natives, characters))


def known_facts(
    witnesses: Mapping[tuple[str, str], int], characters: NDArray[np.void], before: TextFacts
) -> Iterator[Facts]:
    """Add so many sources of each (word, characters) to those of `before`. A pair with 0 is forgotten."""
    pairs = sorted(witnesses, key=lambda pair: (witnesses[pair], pair))
    latins, natives = (_name_keys([pair[side] for pair in pairs], characters) for side in (0, 1))
    added = np.array([witnesses[pair] for pair in pairs])
    counts = np.where(added, added + np.expm1(before.get(Fact.KNOWN, latins, natives)), 0)
    yield Fact.KNOWN, latins[counts > 1], 0, np.log1p(counts[counts > 1])
    yield Fact.KNOWN, latins, natives, np.log1p(counts)


def _name_keys(names: Sequence[str], characters: NDArray[np.void]) -> NDArray[np.int64]:
    offsets = offsets_of(len(name) + 1 for name in names)
    return span_keys(read_text(" ".join(names) + " ", characters).symbols, offsets[:-1], offsets[1:])
