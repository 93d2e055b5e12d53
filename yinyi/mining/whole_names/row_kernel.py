"""Adding up rows of a table that is keyed by hash.

Slot `s` holds a key in `slots[s, 0]`, and the number of its row in `slots[s, 1]`. Row 0 is all zeros, and stands for a
missing key, so that the loop has no branch and its loads overlap.
"""

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import kernel


@kernel
def add_rows(
    slots: NDArray[np.uint32],
    rows: NDArray[np.int8],
    keys: NDArray[np.uint32],
    places: NDArray[np.uint32],
    sums: NDArray[np.int16],
) -> None:
    """Add the rows of the keys in line `n` of `keys`, whose slots are `places[n]`, to `sums[:, n]`."""
    for line in range(len(keys)):
        for each in range(keys.shape[1]):
            place = places[line, each]
            places[line, each] = slots[place, 1] * (slots[place, 0] == keys[line, each])
    for line in range(len(keys)):
        for row in places[line]:
            for column in range(rows.shape[1]):
                sums[column, line] += rows[row, column]
