"""Kuo and Yang's judgement of a pair: pronounce the Latin side, and align its sounds through the two matrices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.batch import FLOOR, aligned_runs, pair_odds
from yinyi.alignment.model_file import Arrays, load_model, nested, save_model, section
from yinyi.alignment.symbols import Run
from yinyi.confusion_matrices.sound_matrix import SoundMatrix
from yinyi.confusion_matrices.sound_slots import initials_and_finals, pinyin, slots, slots_of, spoken_syllables, written

SHIPPED = Path(__file__).with_name("models") / "phonetic.npz"
FIRST = SHIPPED.with_name("phonetic_first.npz")
"""From the rules and the recogniser alone, before any pair was seen."""
KIND, VERSION = "confusion matrices", 1


class PhoneticOdds(NamedTuple):
    """Log-odds that the Latin sounds come from the Chinese ones and not from chance. At least `FLOOR`."""

    phoneme: NDArray[np.float32]
    syllable: NDArray[np.float32]


@dataclass(frozen=True)
class Hearing:
    """One pair, as the matrices hear it."""

    phonemes: tuple[str, ...]
    syllables: tuple[str, ...]
    """Such as `K`, `L IH N`, `T AH N`."""
    pinyin: tuple[str, ...]
    alignment: tuple[tuple[str, str], ...]
    """Each character with its phonemes, the unrendered ones after it too. Empty if the pair does not align."""
    phoneme_odds: float
    syllable_odds: float


@dataclass(frozen=True)
class PhoneticMatrices:
    phoneme: SoundMatrix
    """By initial and by final."""
    syllable: SoundMatrix
    chance: dict[str, float]
    """The probability of each slot's filler in any English word."""

    def odds(self, latins: Sequence[str], natives: Sequence[str]) -> PhoneticOdds:
        """Of each Latin name against its whole Chinese string, words in the order given."""
        return self.odds_of_sounds(slots_of(latins), list(map(pinyin, natives)))

    def odds_of_sounds(self, english: Sequence[Run], mandarin: Sequence[Run]) -> PhoneticOdds:
        by_phoneme = pair_odds(self.phoneme.table, english, list(map(initials_and_finals, mandarin)))
        by_syllable = pair_odds(self.syllable.table, english, mandarin)
        spoken = np.fromiter(map(bool, english), bool, len(english))
        return PhoneticOdds(*(np.where(spoken, odds.clip(FLOOR), FLOOR) for odds in (by_phoneme, by_syllable)))

    def hear(self, latin: str, native: str) -> Hearing:
        (syllables,), mandarin = spoken_syllables([latin]), pinyin(native)
        english = slots(syllables)
        runs = aligned_runs(self.phoneme.table, english, initials_and_finals(mandarin)) if english else []
        starts = [start for start, _ in runs[::2]]
        cuts = [0, *starts[1:], len(english)]
        characters = [character for character in native if pinyin(character)]
        odds = self.odds_of_sounds([english], [mandarin])
        return Hearing(
            phonemes=tuple(written(english).split()),
            syllables=tuple(map(str, syllables)),
            pinyin=mandarin,
            alignment=tuple((characters[k], written(english[cuts[k] : cuts[k + 1]])) for k in range(len(starts))),
            phoneme_odds=float(odds.phoneme[0]),
            syllable_odds=float(odds.syllable[0]),
        )

    def save(self, path: Path) -> None:
        save_model(path, KIND, VERSION, self.to_arrays())

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.from_arrays(load_model(path, KIND, VERSION))

    def to_arrays(self) -> Arrays:
        return {
            **nested("phoneme", self.phoneme.to_arrays()),
            **nested("syllable", self.syllable.to_arrays()),
            "slots": np.array(list(self.chance)),
            "chance": np.array(list(self.chance.values())),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        phoneme, syllable = (SoundMatrix.from_arrays(section(name, arrays)) for name in ("phoneme", "syllable"))
        return cls(phoneme, syllable, dict(zip(arrays["slots"].tolist(), arrays["chance"].tolist(), strict=True)))


@cache
def shipped_matrices() -> PhoneticMatrices:
    return PhoneticMatrices.load(SHIPPED)
