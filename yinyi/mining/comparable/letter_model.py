"""How likely a string of letters is as a name, whatever it is paired with: the "chance" in every odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import load_model, save_model
from yinyi.alignment.symbols import Alphabet, Ragged, offsets_of

MODELS = Path(__file__).with_name("models")
LETTERS = Alphabet(ascii_lowercase)
_KIND, _VERSION = "letters", 1
_EDGE = chr(ord("a") - 1)
_SMOOTHING = 20.0


@dataclass(frozen=True)
class LetterModel:
    """Log-probabilities by the numbers of `LETTERS`, where 0 is the edge of a word."""

    unigrams: NDArray[np.float32]
    trigrams: NDArray[np.float32]

    @classmethod
    def fit(cls, words: Sequence[str]) -> Self:
        counts = np.zeros((len(LETTERS),) * 3)
        np.add.at(counts, _trigrams(words)[0], 1)
        unigrams = probabilities = (counts.sum((0, 1)) + 1) / (counts.sum() + len(LETTERS))
        for seen in (counts.sum(0), counts):
            probabilities = (seen + _SMOOTHING * probabilities) / (seen.sum(-1, keepdims=True) + _SMOOTHING)
        return cls(np.log(unigrams).astype(np.float32), np.log(probabilities).astype(np.float32))

    def save(self, path: Path) -> None:
        save_model(path, _KIND, _VERSION, {"unigrams": self.unigrams, "trigrams": self.trigrams.astype(np.float16)})

    def chance(self, run: str) -> float:
        """The log-probability of a run, a letter at a time."""
        return sum(float(self.unigrams[LETTERS.numbers[letter]]) for letter in run)

    def log_likelihoods(self, words: Sequence[str]) -> NDArray[np.float64]:
        trigrams, owners = _trigrams(words)
        return np.bincount(owners, self.trigrams[trigrams], len(words)).astype(np.float64)

    def commonness(self, words: Sequence[str]) -> NDArray[np.float64]:
        """How much likelier each word is than its letters alone suggest. Common shapes often match by chance."""
        trigrams, owners = _trigrams(words)
        return np.bincount(owners, self.trigrams[trigrams] - self.unigrams[trigrams[2]], len(words)).astype(np.float64)


def encode_letters(words: Sequence[str], end: str = "") -> Ragged:
    """Words in a to z by their numbers in `LETTERS`, each followed by `end`."""
    codes = np.frombuffer(end.join([*words, ""]).encode("ascii"), np.uint8)
    offsets = offsets_of(map(len, words)) + len(end) * np.arange(len(words) + 1)
    return Ragged(codes.astype(np.int32) - ord(_EDGE), offsets)


@cache
def letter_model() -> LetterModel:
    arrays = load_model(MODELS / "letters.npz", _KIND, _VERSION)
    return LetterModel(arrays["unigrams"], arrays["trigrams"].astype(np.float32))


def _trigrams(words: Sequence[str]) -> tuple[tuple[NDArray[np.int32], ...], NDArray[np.int64]]:
    """Each letter and each word's end with the two symbols before it, and the index of its word."""
    symbols, offsets = encode_letters(words, end=_EDGE)
    last = np.roll(symbols, 1)
    return (np.where(last, np.roll(symbols, 2), 0), last, symbols), np.arange(len(words)).repeat(np.diff(offsets))
