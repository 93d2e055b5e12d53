"""Odds against chance: how likely Latin letters are by themselves, and how much likelier a native symbol makes them."""

import math
import string
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import load_model
from yinyi.alignment.ranges import Floats, Integers, owners_of, sums_by
from yinyi.alignment.symbols import Alphabet, Ragged, offsets_of
from yinyi.alignment.unit_table import SoundSystem

LETTERS = Alphabet(string.ascii_lowercase)
LETTER_SURPRISE = 2.9
"""Minus the log-probability of a letter by chance."""
MODELS = Path(__file__).with_name("models")
USUAL_LETTERS = MODELS / "letters.npz", "letters", 2

LetterOdds = NDArray[np.float32]
"""[letter, letter, next letter]: how much likelier that letter is in a name than by chance; 0 is a word's edge."""

_EDGE = chr(ord("a") - 1)
_SMOOTHING = 10
_MOST_LIKENESS = 4.0
_LEAST_OPENING = 1.2e-3
"""A search passes over a character whose chance of opening a name with some two letters is less."""


def encode_letters(words: Sequence[str], end: str = "") -> Ragged:
    """Words in a to z by their numbers in `LETTERS`, each followed by `end`."""
    codes = np.frombuffer(end.join([*words, ""]).encode("ascii"), np.uint8)
    return Ragged(codes.astype(np.int32) - ord(_EDGE), offsets_of(len(word) + len(end) for word in words))


def fit_letter_odds(words: Sequence[str], order: int = 3) -> LetterOdds:
    """Of `order` 1, they know only how frequent each letter is."""
    counts = np.zeros((len(LETTERS),) * 3)
    np.add.at(counts, _trigrams(words)[0], 1)
    shares = np.full(len(LETTERS), 1 / len(LETTERS))
    for seen in (counts.sum((0, 1)), counts.sum(0), counts)[:order]:
        shares = (seen + _SMOOTHING * shares) / (seen.sum(-1, keepdims=True) + _SMOOTHING)
    odds = np.log(shares) + LETTER_SURPRISE * (np.arange(len(LETTERS)) > 0)
    return np.broadcast_to(odds, counts.shape).astype(np.float32)


@cache
def usual_letter_odds(order: int = 3) -> LetterOdds:
    """The letter odds of names from everywhere."""
    return load_model(*USUAL_LETTERS)[f"order {order}"].astype(np.float32)


def commonness(words: Sequence[str], odds: LetterOdds) -> Floats:
    """How much likelier each word is than so many letters by chance. Common shapes often match by luck."""
    trigrams, owners = _trigrams(words)
    return sums_by(owners, odds[trigrams], len(words))


def by_chance(words: Sequence[str], odds: LetterOdds) -> Floats:
    """The log-probability of each word's letters, whatever it is paired with."""
    return commonness(words, (odds - LETTER_SURPRISE) * (np.arange(len(LETTERS)) > 0))


def name_likeness(
    in_names: Mapping[str, float], in_text: Mapping[str, float], symbols: Iterable[str], ordinary: float
) -> dict[str, float]:
    """How much likelier each symbol is in a name than in text, as a log. An `ordinary` share of a name is like text."""
    names, text = sum(in_names.values()), sum(in_text.values())
    ratios = {each: (in_names.get(each, 0) / names + 1e-6) / (in_text.get(each, 0) / text + 2e-6) for each in symbols}
    return {
        symbol: _rounded(min(math.log(ordinary + (1 - ordinary) * ratio), _MOST_LIKENESS))
        for symbol, ratio in ratios.items()
    }


def letter_system(
    runs: Mapping[Hashable, Mapping[str, float]],
    readings: Mapping[str, Mapping[Hashable, float]],
    likeness: Mapping[str, float],
    skips: Mapping[str, float],
) -> SoundSystem:
    """The log-odds that the kernel adds up, from P(run | reading), P(reading | character) and `name_likeness`."""
    first_letters = {reading: _first_letters(shares) for reading, shares in runs.items()}
    openers = {}
    for character, shares in readings.items():
        least = _LEAST_OPENING / math.exp(likeness[character[0]])
        chances: dict[str, float] = defaultdict(float)
        for reading, share in shares.items():
            for letters, chance in first_letters[reading]:
                if share * chance < least / 4:
                    break
                chances[letters] += share * chance
        openers[character] = [letters for letters, chance in chances.items() if chance >= least]
    return SoundSystem(
        units={
            reading: {run: _rounded(math.log(share) + LETTER_SURPRISE * len(run)) for run, share in shares.items()}
            for reading, shares in runs.items()
        },
        readings={
            character: {key: _rounded(likeness[character[0]] + math.log(share)) for key, share in shares.items()}
            for character, shares in readings.items()
        },
        skips=skips,
        openers=openers,
    )


def _rounded(odds: float) -> float:
    """Quarters of a nat are precise enough, and make a table compress well."""
    return round(4 * odds) / 4


def _trigrams(words: Sequence[str]) -> tuple[tuple[NDArray[np.int32], ...], Integers]:
    """Each letter and each word's end with the two symbols before it, and the index of its word."""
    symbols, offsets = encode_letters(words, end=_EDGE)
    last = np.roll(symbols, 1)
    return (np.where(last, np.roll(symbols, 2), 0), last, symbols), owners_of(offsets)


def _first_letters(shares: Mapping[str, float]) -> list[tuple[str, float]]:
    """The first two letters of the runs, the likeliest first."""
    chances: dict[str, float] = defaultdict(float)
    for run in filter(None, shares):
        chances[run[:2]] += shares[run]
    return sorted(chances.items(), key=lambda item: -item[1])
