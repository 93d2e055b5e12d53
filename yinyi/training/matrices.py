"""Build the phoneme and syllable matrices, and measure them: `python -m yinyi.training.matrices`."""

import click
import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices.first_matrices import first_matrices
from yinyi.confusion_matrices.phonetic import FIRST, SHIPPED, PhoneticMatrices
from yinyi.confusion_matrices.re_estimation import re_estimate
from yinyi.training.chance import shuffled_pairs
from yinyi.training.letter_to_sound import read_cmudict
from yinyi.training.miner.sources import listed_pairs
from yinyi.training.shared_data import built_path, measuring_option, shared_rows

ROUNDS = 4
SHUFFLES = 10


@click.command()
@measuring_option
def main() -> None:
    recognised = [(row["reference"], row["hypothesis"]) for row in shared_rows("asr/aishell1-dev")]
    first = first_matrices(recognised, read_cmudict().values())
    first.save(built_path(FIRST))
    latins, natives = zip(*dict.fromkeys(listed_pairs()), strict=True)
    re_estimate(first, latins, natives, rounds=ROUNDS).save(built_path(SHIPPED))
    for path in map(built_path, (FIRST, SHIPPED)):
        print(path.name, *(f"{name} {f1:.3f}" for name, f1 in measure(PhoneticMatrices.load(path)).items()), sep="  ")


def measure(matrices: PhoneticMatrices) -> dict[str, float]:
    """The best F1 on the pairs of `dict.test` among shuffled ones."""
    rows = shared_rows("pairs/benchmark/dict.test")
    latins, natives = ([row[side] for row in rows] for side in ("latin", "native"))
    false_latins, false_natives = shuffled_pairs(latins, natives, SHUFFLES)
    phoneme, syllable = matrices.odds(latins + false_latins, natives + false_natives)
    scores = {"syllable": syllable, "phoneme": phoneme, "both": phoneme + syllable}
    return {name: _best_f1(odds, len(rows)) for name, odds in scores.items()}


def _best_f1(odds: NDArray[np.float32], true: int) -> float:
    """The first `true` pairs are the true ones; among equals they come last."""
    found = np.cumsum(np.argsort(odds, kind="stable")[::-1] < true)
    return float(np.max(2 * found / (true + np.arange(1, len(odds) + 1))))


if __name__ == "__main__":
    main()
