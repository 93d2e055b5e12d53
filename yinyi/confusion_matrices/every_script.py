"""The sound model of each script, and the odds of pairs in any mixture of scripts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from yinyi.alignment.ranges import own_rows
from yinyi.alignment.symbols import Ragged
from yinyi.alignment.unit_table import NEVER
from yinyi.confusion_matrices import character_kinds as kind
from yinyi.confusion_matrices.letter_odds import MODELS
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.confusion_matrices.whole_pairs import Judged, Names, read_names
from yinyi.phonology.sound_symbols import latin_letters, sound_symbols
from yinyi.text.characters import is_latin
from yinyi.text.scripts import HAN, LATIN, language_of, letters_of, scripts_of
from yinyi.text.splitting import name_words

NOT_CHINESE = -1
"""In place of a sound system: the native side is in another script than Han, and is a foreign name."""


@dataclass(frozen=True)
class SoundModels:
    """A model for every script: one of `own`, or else the shipped one, or else the universal pronouncer's."""

    own: tuple[SoundModel, ...] = ()

    def of(self, script: str) -> SoundModel:
        return next((model for model in self.own if model.script == script), None) or _usual_model(script)

    def is_trained(self, script: str) -> bool:
        return any(model.script == script for model in self.own) or shipped_model(language_of(script)) is not None

    def odds(self, latins: Sequence[str], natives: Sequence[str]) -> Judged:
        """The log-odds that each native side, as written and whole, renders its Latin side by sound."""
        return self.odds_of_read(self.read_latin(latins), self.read_han(natives), natives)

    def odds_of_read(self, names: Names, han: Names, natives: Sequence[str]) -> Judged:
        """`odds`, for a caller that has read both sides already."""
        judged = self.of(HAN).judge(names, Ragged(*han[:2]), own_rows(len(natives)))
        others = np.flatnonzero(han.in_other_script)
        judged.sound[others], judged.systems[others] = NEVER, NOT_CHINESE
        scripts = np.array(scripts_of([natives[row] for row in others.tolist()]), str)
        for script in set(scripts.tolist()) - {HAN, LATIN}:
            model, rows = self.of(script), others[scripts == script]
            symbols = model.encode(sound_symbols([natives[row] for row in rows.tolist()]))
            pairs = np.column_stack([rows, np.arange(len(rows))])
            own = model.judge(names, symbols, pairs, range(FOREIGN + 1))
            judged.sound[rows], judged.turns[rows], judged.table_odds[rows] = own.sound, own.turns, own.table_odds
        return judged

    def read_han(self, natives: Sequence[str]) -> Names:
        return read_names(natives, self.of(HAN).characters, kind.HAN)

    def read_latin(self, latins: Sequence[str]) -> Names:
        """The Latin sides as `SoundModel.judge` takes them. A name in another script is romanised."""
        characters = self.of(HAN).characters
        names = read_names(latins, characters, kind.LETTER)
        if not names.in_other_script.any():
            return names
        romanised = [name if is_latin(name) else " ".join(latin_letters(name_words(name))) for name in latins]
        return read_names(romanised, characters, kind.LETTER)


def shipped_path(language: str) -> Path:
    return MODELS / f"{language}.npz"


@cache
def shipped_model(language: str) -> SoundModel | None:
    return SoundModel.load(shipped_path(language)) if shipped_path(language).exists() else None


@cache
def _usual_model(script: str) -> SoundModel:
    language = language_of(script)
    return shipped_model(language) or SoundModel.estimate(
        language, script, set("".join(sound_symbols(letters_of(script))))
    )
