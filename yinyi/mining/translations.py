"""Which Chinese words translate an English one: University is 大学, Times is 时报.

`python -m yinyi.training.whole_names` learns the table by EM, from parallel titles and from glosses.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from yinyi.alignment.model_file import Arrays, load_model, save_model
from yinyi.alignment.symbols import code_points, offsets_of

SHIPPED = Path(__file__).with_name("models") / "translations.npz"
KIND, VERSION = "translations", 1
LONGEST_TRANSLATION = 5
FUNCTION_WORDS = frozenset(["the", "of", "and", "for", "in", "on", "at", "to", "a", "an", "s", "de"])

_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_PLURAL = re.compile("(?<=[a-z]{2}[^sui])s$")


def content_words(latin: str) -> list[str]:
    """The words of a name as the table has them: small, singular, and without the, of and their like."""
    return list(filter(None, map(_content_word, _WORD.findall(latin if latin.isascii() else anyascii(latin)))))


@lru_cache(1 << 16)
def _content_word(word: str) -> str:
    if (word := word.lower()) in FUNCTION_WORDS:
        return ""
    return word[:-3] + "y" if word.endswith("ies") and len(word) > 5 else _PLURAL.sub("", word)


class TranslationArrays(NamedTuple):
    """Word `w` has translations `first[w]` to `first[w + 1]`; translation `t` is `points[bounds[t]:bounds[t + 1]]`."""

    first: NDArray[np.int64]
    bounds: NDArray[np.int64]
    points: NDArray[np.int32]
    shares: NDArray[np.float32]


@dataclass(frozen=True)
class Translations:
    """Chinese is in Simplified characters. Word 0 stands for any that the table lacks."""

    words: Sequence[str]
    arrays: TranslationArrays
    commonness: NDArray[np.float32]
    """The log of how many names hold each word."""
    lower_case: NDArray[np.float32]
    """How often each word is written small, as a share."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def of(self, word: str) -> dict[str, float]:
        """The translations of one of `content_words`, each with its share, the commonest first."""
        first, bounds, points, shares = self.arrays
        number = self.numbers.get(word, 0)
        return {
            "".join(map(chr, points[bounds[k] : bounds[k + 1]])): float(shares[k])
            for k in range(first[number], first[number + 1])
        }

    @classmethod
    def from_counts(cls, counts: Mapping[str, Mapping[str, float]], totals: Mapping[str, tuple[int, int]]) -> Self:
        """`totals` gives how many names hold a word, and how many hold it in lower case."""
        words = ["", *sorted(counts)]
        rows = [sorted(counts.get(word, {}).items(), key=lambda item: -item[1]) for word in words]
        natives = [native for row in rows for native, _ in row]
        held, small = np.array([totals.get(word, (0, 0)) for word in words], np.float32).T
        shares = np.array([count for row in rows for _, count in row]) / np.repeat(held + 0.5, list(map(len, rows)))
        arrays = TranslationArrays(
            offsets_of(map(len, rows)),
            offsets_of(map(len, natives)),
            code_points("".join(natives)),
            shares.astype(np.float32),
        )
        return cls(words, arrays, np.log1p(held), small / (held + 1))

    def save(self, path: Path) -> None:
        first, bounds, points, shares = self.arrays
        arrays: Arrays = {
            "words": np.frombuffer(" ".join(self.words).encode(), np.uint8),
            "translations": np.diff(first).astype(np.uint8),
            "lengths": np.diff(bounds).astype(np.uint8),
            "points": points,
            "shares": shares.astype(np.float16),
            "commonness": self.commonness.astype(np.float16),
            "lower_case": self.lower_case.astype(np.float16),
        }
        save_model(path, KIND, VERSION, arrays)


@cache
def load_translations(path: Path = SHIPPED) -> Translations:
    saved = load_model(path, KIND, VERSION)
    first, bounds = (np.append(0, saved[name].cumsum(dtype=np.int64)) for name in ("translations", "lengths"))
    shares, commonness, lower_case = (saved[name].astype(np.float32) for name in ("shares", "commonness", "lower_case"))
    words = saved["words"].tobytes().decode().split(" ")
    return Translations(words, TranslationArrays(first, bounds, saved["points"], shares), commonness, lower_case)
