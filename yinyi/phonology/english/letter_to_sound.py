"""English letter-to-sound: CMUdict for the words that it lists, and a transducer trained on it for the rest."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np

from yinyi.alignment.model_file import load_model, nested, save_model, section
from yinyi.alignment.transducer import Transducer
from yinyi.phonology import MODELS
from yinyi.text.folding import plain_letters

Phonemes = tuple[str, ...]

MODEL = MODELS / "letter_to_sound.npz"
KIND, VERSION = "letter-to-sound", 1
_FIRST_PHONEME = ord("A")


@dataclass(frozen=True)
class LetterToSound:
    dictionary: bytes
    """Sorted lines of a word, a space and a byte for each phoneme. Searched in place, so it loads at once."""
    transducer: Transducer

    @classmethod
    def build(cls, entries: Mapping[str, Phonemes], transducer: Transducer) -> Self:
        numbers = transducer.target.numbers
        lines = (
            b"%s %s\n" % (word.encode(), bytes(_FIRST_PHONEME + numbers[phoneme] for phoneme in phonemes))
            for word, phonemes in sorted(entries.items())
        )
        return cls(b"".join(lines), transducer)

    def save(self, path: Path) -> None:
        dictionary = np.frombuffer(self.dictionary, np.uint8)
        save_model(path, KIND, VERSION, {"dictionary": dictionary, **nested("unseen", self.transducer.to_arrays())})

    def look_up(self, letters: str) -> Phonemes | None:
        key = letters.encode() + b" "
        starts, text = self._line_starts, self.dictionary
        line = bisect_left(starts, key, hi=len(starts) - 1, key=lambda start: text[start : start + len(key)])
        if not text.startswith(key, starts[line]):
            return None
        symbols = self.transducer.target.symbols
        return tuple(symbols[code - _FIRST_PHONEME] for code in text[starts[line] + len(key) : starts[line + 1] - 1])

    def guess(self, words: Sequence[str]) -> list[Phonemes]:
        return [found[0].symbols if found else () for found in self.transducer.propose(words, width=16, margin=9)]

    @cached_property
    def _line_starts(self) -> Sequence[int]:
        ends = np.flatnonzero(np.frombuffer(self.dictionary, np.uint8) == ord("\n"))
        return np.concatenate([[0], ends + 1]).data


@cache
def load_letter_to_sound() -> LetterToSound:
    arrays = load_model(MODEL, KIND, VERSION)
    return LetterToSound(arrays["dictionary"].tobytes(), Transducer.from_arrays(section("unseen", arrays)))


def pronounce(words: Sequence[str]) -> list[Phonemes]:
    """Each word in ARPAbet, without stress. Case, accents and whatever is not a letter are ignored."""
    model = load_letter_to_sound()
    spellings = [plain_letters(word) for word in words]
    found = {letters: model.look_up(letters) for letters in set(spellings)}
    if unseen := [letters for letters, phonemes in found.items() if phonemes is None]:
        found.update(zip(unseen, model.guess(unseen), strict=True))
    return [found[letters] or () for letters in spellings]


def is_listed(word: str) -> bool:
    """Whether CMUdict has the word."""
    return load_letter_to_sound().look_up(plain_letters(word)) is not None
