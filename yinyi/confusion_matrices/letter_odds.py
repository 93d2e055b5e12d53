"""From the probabilities of runs of letters to the log-odds that the kernel adds up."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping

from yinyi.alignment.unit_table import SoundSystem

LETTER_SURPRISE = 2.9
"""Minus the log-probability of a letter by chance."""
_LEAST_OPENING = 1.2e-3
"""A search passes over a character whose chance of opening a name with some two letters is less."""


def letter_system(
    runs: Mapping[Hashable, Mapping[str, float]],
    readings: Mapping[str, Mapping[Hashable, float]],
    likeness: Mapping[str, float],
    skips: Mapping[str, float],
) -> SoundSystem:
    """`runs` is P(run | reading) and `readings` is P(reading | character), the likeliest first.

    `likeness` says how much likelier each character is in such a name than in ordinary text, as a log.
    """
    first_letters = {reading: _first_letters(shares) for reading, shares in runs.items()}
    openers = {}
    for character, shares in readings.items():
        least = _LEAST_OPENING / math.exp(likeness[character])
        chances: dict[str, float] = defaultdict(float)
        for reading, share in shares.items():
            for letters, chance in first_letters[reading]:
                if share * chance < least / 4:
                    break
                chances[letters] += share * chance
        openers[character] = [letters for letters, chance in chances.items() if chance >= least]
    return SoundSystem(
        units={
            # Rounding makes the table compress well.
            reading: {
                run: round(4 * (math.log(share) + LETTER_SURPRISE * len(run))) / 4 for run, share in shares.items()
            }
            for reading, shares in runs.items()
        },
        readings={
            character: {
                reading: round(4 * (likeness[character] + math.log(share))) / 4 for reading, share in shares.items()
            }
            for character, shares in readings.items()
        },
        skips=skips,
        openers=openers,
    )


def _first_letters(shares: Mapping[str, float]) -> list[tuple[str, float]]:
    """The likeliest first."""
    chances: dict[str, float] = defaultdict(float)
    for run in filter(None, shares):
        chances[run[:2]] += shares[run]
    return sorted(chances.items(), key=lambda item: -item[1])
