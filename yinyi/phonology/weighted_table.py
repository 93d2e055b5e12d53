"""A table of distributions, such as each character's readings, that loads at once and unpacks a row when asked."""

from collections.abc import Iterator, Mapping

import numpy as np

from yinyi.alignment.model_file import Arrays

Distributions = Mapping[str, Mapping[str, float]]

_STEPS_PER_NAT = 16


class WeightedTable(Distributions):
    """Weights are kept to about 3%, as one byte each, and may not exceed 1."""

    def __init__(self, arrays: Arrays) -> None:
        self._rows = {key: row for row, key in enumerate(_strings(arrays, "keys"))}
        self._outcomes = _strings(arrays, "outcomes")
        self._ends = np.cumsum(arrays["sizes"], dtype=np.int64)
        self._choices = arrays["choices"]
        self._weights = np.exp(arrays["costs"] / -_STEPS_PER_NAT)

    def __getitem__(self, key: str) -> dict[str, float]:
        row = self._rows[key]
        span = slice(self._ends[row - 1] if row else 0, self._ends[row])
        outcomes = [self._outcomes[choice] for choice in self._choices[span].tolist()]
        return dict(zip(outcomes, self._weights[span].tolist(), strict=True))

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


def table_arrays(table: Distributions) -> Arrays:
    """What `WeightedTable` is made from. The order within each row is kept."""
    keys = sorted(table)
    outcomes = sorted({outcome for row in table.values() for outcome in row})
    numbers = {outcome: number for number, outcome in enumerate(outcomes)}
    costs = -_STEPS_PER_NAT * np.log([weight for key in keys for weight in table[key].values()])
    choices = [numbers[outcome] for key in keys for outcome in table[key]]
    return {
        "keys": np.frombuffer("\n".join(keys).encode(), np.uint8),
        "outcomes": np.frombuffer("\n".join(outcomes).encode(), np.uint8),
        "sizes": np.array([len(table[key]) for key in keys], np.uint16),
        "choices": np.array(choices, np.min_scalar_type(len(outcomes))),
        "costs": costs.round().clip(0, 255).astype(np.uint8),
    }


def _strings(arrays: Arrays, name: str) -> list[str]:
    return arrays[name].tobytes().decode().split("\n") if arrays[name].size else []
