"""What is known about how one language writes foreign names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from yinyi.alignment.model_file import load_model, nested, save_model, section
from yinyi.alignment.ranges import Floats
from yinyi.confusion_matrices.perceptron import Perceptron, raw_symbols
from yinyi.errors import InputError
from yinyi.mining.comparable.learning import UnitCounts, build_table
from yinyi.mining.comparable.letter_model import MODELS, encode_letters, letter_model
from yinyi.mining.comparable.odds_table import OddsTable
from yinyi.phonology.sound_symbols import sound_symbols
from yinyi.text.scripts import letters_of, usual_language

KIND, VERSION = "aligner", 1
_HOPELESS, _CLEARLY_FALSE = -12.0, -3.0
"""A pair whose odds fall to the first is given the second as its perceptron score, unseen."""
_UNTRAINED_WEIGHTS = (-1.5, 0.6, 0.5, -0.3, 0.1, 0.0)
"""Roughly what calibration gives for the seed tables of the shipped languages."""


@dataclass(frozen=True)
class SoundModel:
    language: str
    script: str
    table: OddsTable
    perceptron: Perceptron | None
    name_shares: Mapping[str, float]
    """The share of each symbol in foreign names. Empty when no names were seen."""
    weights: Sequence[float]
    """Of `pair_features`, for the log-odds that a lone pair is a true one."""

    @classmethod
    def untrained(cls, language: str, script: str, symbols: Iterable[str]) -> Self:
        """A model from the universal pronouncer alone."""
        return cls(language, script, build_table(UnitCounts(), symbols, language), None, {}, _UNTRAINED_WEIGHTS)

    def pair_features(self, letters: Sequence[str], natives: Sequence[str]) -> Floats:
        """A row for each pair of a word in a to z and a native word's symbols."""
        encoded, rows = encode_letters(letters), np.arange(len(letters)).repeat(2).reshape(-1, 2)
        odds = self.table.odds(encoded, self.table.encode(natives), rows, _HOPELESS)[0]
        lengths, learnt = np.diff(encoded.offsets).clip(min=1), np.zeros(len(rows))
        if self.perceptron:
            hopeful = odds > _HOPELESS
            learnt[hopeful] = self.perceptron.scores(encoded, raw_symbols(natives), rows[hopeful])
            learnt[~hopeful] = _CLEARLY_FALSE
        return np.column_stack(
            [np.ones(len(rows)), odds, odds / lengths, letter_model().commonness(letters), lengths, learnt]
        )

    def log_odds(self, letters: Sequence[str], natives: Sequence[str]) -> Floats:
        return np.asarray(self.pair_features(letters, natives) @ np.array(self.weights))

    def save(self, path: Path) -> None:
        arrays = {
            "language": np.array(self.language),
            "script": np.array(self.script),
            **nested("table", self.table.to_arrays()),
            **nested("perceptron", self.perceptron.to_arrays() if self.perceptron else {}),
            "name_symbols": np.array(list(self.name_shares), "U1"),
            "name_shares": np.array(list(self.name_shares.values()), np.float32),
            "weights": np.array(self.weights),
        }
        save_model(path, KIND, VERSION, arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_model(path, KIND, VERSION)
        perceptron = section("perceptron", arrays)
        try:
            return cls(
                str(arrays["language"]),
                str(arrays["script"]),
                OddsTable.from_arrays(section("table", arrays)),
                Perceptron.from_arrays(perceptron) if perceptron else None,
                dict(zip(arrays["name_symbols"].tolist(), arrays["name_shares"].tolist(), strict=True)),
                arrays["weights"].tolist(),
            )
        except (KeyError, ValueError) as error:
            raise InputError(f"{path}: a damaged aligner model") from error

    @classmethod
    def load_for(cls, path: Path, script: str) -> Self:
        model = cls.load(path)
        if model.script != script:
            raise InputError(f"{path}: a model of the {model.script.title()} script, and the text is {script.title()}")
        return model


def shipped_path(language: str) -> Path:
    return MODELS / f"{language}.npz"


@cache
def shipped_model(language: str) -> SoundModel | None:
    return SoundModel.load(shipped_path(language)) if shipped_path(language).exists() else None


@cache
def model_for(script: str, language: str | None = None) -> SoundModel:
    """The shipped model of a script, or else one from the universal pronouncer."""
    usual = usual_language(script, language or "")
    return shipped_model(usual) or SoundModel.untrained(usual, script, set("".join(sound_symbols(letters_of(script)))))
