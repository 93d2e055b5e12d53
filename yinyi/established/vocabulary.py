"""The words of Chinese and how common they are. Loading them needs no kernel."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import load_model, save_model

SHIPPED_VOCABULARY = Path(__file__).with_name("models") / "vocabulary.npz"


@dataclass(frozen=True)
class Vocabulary:
    """The Chinese words that a spelling competes with, in Simplified characters."""

    words: list[str]
    costs: NDArray[np.uint8]
    """Minus the log of each word's frequency, in tenths."""
    ordinary: NDArray[np.bool_]
    """Whether each word is mostly something other than a name."""
    foreign: str
    """The characters that are commoner inside foreign names than as words."""

    def save(self, path: Path) -> None:
        words = np.frombuffer("\n".join(self.words).encode(), np.uint8)
        arrays = {"words": words, "costs": self.costs, "ordinary": self.ordinary, "foreign": np.array(self.foreign)}
        save_model(path, "vocabulary", 1, arrays)

    @classmethod
    @cache
    def shipped(cls) -> Self:
        arrays = load_model(SHIPPED_VOCABULARY, "vocabulary", 1)
        words = arrays["words"].tobytes().decode().split("\n")
        return cls(words, arrays["costs"], arrays["ordinary"], str(arrays["foreign"]))
