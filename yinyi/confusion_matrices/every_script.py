"""The sound model of each script, and the odds of pairs in any mixture of scripts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Integers, own_rows
from yinyi.alignment.symbols import Ragged
from yinyi.alignment.unit_table import NEVER
from yinyi.confusion_matrices import character_kinds as kind
from yinyi.confusion_matrices.letter_odds import MODELS
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.confusion_matrices.whole_pairs import Judged, Names, best_word_odds, read_names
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
        judged.sound[han.in_other_script], judged.systems[han.in_other_script] = NEVER, NOT_CHINESE
        for model, symbols, pairs in self._other_scripts(natives, np.flatnonzero(han.in_other_script)):
            own, rows = model.judge(names, symbols, pairs, range(FOREIGN + 1)), pairs[:, 0]
            judged.sound[rows], judged.turns[rows], judged.table_odds[rows] = own.sound, own.turns, own.table_odds
        return judged

    def word_odds(self, names: Names, han: Names, natives: Sequence[str], rows: Integers) -> NDArray[np.float32]:
        """For these rows, the best log-odds of one Latin word against a piece of the native side that opens a word."""
        odds, chinese = np.full(len(natives), NEVER, np.float32), self.of(HAN)
        # Four characters may open with a married woman's two surnames.
        han = han._replace(breaks=han.breaks | 2 * (np.diff(han.offsets) == 4))
        odds[rows] = best_word_odds(chinese.scorer, names, han, own_rows(len(odds))[rows], range(len(chinese.systems)))
        for model, symbols, pairs in self._other_scripts(natives, rows[han.in_other_script[rows]]):
            anywhere = Names.of_words(symbols)._replace(breaks=np.full(len(pairs), -1))
            odds[pairs[:, 0]] = best_word_odds(model.scorer, names, anywhere, pairs, range(FOREIGN + 1))
        return odds[rows]

    def _other_scripts(self, natives: Sequence[str], rows: Integers) -> Iterator[tuple[SoundModel, Ragged, Integers]]:
        """For each script of these rows: its model, its native sides as symbols, and each one's row and place."""
        scripts = np.array(scripts_of([natives[row] for row in rows.tolist()]), str)
        for script in set(scripts.tolist()) - {HAN, LATIN}:
            model, own = self.of(script), rows[scripts == script]
            symbols = model.encode(sound_symbols([natives[row] for row in own.tolist()]))
            yield model, symbols, np.column_stack([own, np.arange(len(own))])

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
