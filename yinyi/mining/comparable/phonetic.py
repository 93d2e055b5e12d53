"""A distance between pronunciations that needs no training: phones are as close as their features."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from yinyi.alignment.batch import best_spans
from yinyi.alignment.ranges import Floats, Integers, expand, least_by
from yinyi.alignment.symbols import offsets_of
from yinyi.alignment.unit_table import SoundSystem, UnitTable
from yinyi.phonology.phones import Phones, feature_distance, inventory

_MATCH = {"vowel": 1.0, "weak": 1.5, "consonant": 2.0}
"""What two equal phones are worth. Each unit of distance takes `_SLOPE` of that away."""
_SLOPE = 0.5
_UNMATCHED = {"vowel": -0.5, "weak": -0.8, "liquid": -1.3, "consonant": -2.2}
_FLOOR = -12.0


def phonetic_similarity(
    latin_readings: Sequence[Sequence[Phones]], native_readings: Sequence[Sequence[Phones]], pairs: Integers
) -> Floats:
    """For each row of indices, the worth of the phones that match less the distances, under the best two readings."""
    table = _table()
    latin_first, native_first = offsets_of(map(len, latin_readings)), offsets_of(map(len, native_readings))
    pair, latin = expand(latin_first[pairs[:, 0]], latin_first[pairs[:, 0] + 1])
    row, native = expand(native_first[pairs[pair, 1]], native_first[pairs[pair, 1] + 1])
    sources = table.source.encode(list(chain.from_iterable(latin_readings)))
    targets = table.target.encode(list(chain.from_iterable(native_readings)))
    odds = best_spans(table, sources, targets, np.column_stack([latin[row], native]), floor=_FLOOR).odds
    return np.maximum(-least_by(pair[row], -odds, len(pairs)), _FLOOR)


@cache
def _table() -> UnitTable:
    units = {
        phone: {(): _by_kind(_UNMATCHED, phone)} | {(other,): _similarity(phone, other) for other in inventory()}
        for phone in inventory()
    }
    return UnitTable.build([SoundSystem(units, skips={phone: _by_kind(_UNMATCHED, phone) for phone in inventory()})])


def _similarity(first: str, second: str) -> float:
    return (_by_kind(_MATCH, first) + _by_kind(_MATCH, second)) / 2 * (1 - _SLOPE * feature_distance(first, second))


def _by_kind(values: dict[str, float], phone: str) -> float:
    return next(value for kind, value in values.items() if kind in inventory()[phone].features)
