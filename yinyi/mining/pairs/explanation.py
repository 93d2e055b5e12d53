"""Why a pair scores as it does."""

import math
from dataclasses import dataclass

from yinyi.alignment.batch import aligned_runs
from yinyi.alignment.ranges import own_rows
from yinyi.alignment.symbols import Ragged
from yinyi.alignment.unit_table import NEVER
from yinyi.confusion_matrices.every_script import NOT_CHINESE
from yinyi.confusion_matrices.letter_odds import LETTERS
from yinyi.confusion_matrices.phonetic import Hearing
from yinyi.confusion_matrices.sound_model import SOUND_SYSTEMS
from yinyi.mining.glosses.text_facts import usage
from yinyi.mining.model import MinerModel
from yinyi.phonology.romanisation.detection import detect
from yinyi.text.characters import is_han


@dataclass(frozen=True)
class Explanation:
    latin: str
    native: str
    score: float
    origin: str
    units: tuple[tuple[str, str], ...]
    """The letters that each character stands for, with those that go unrendered. Empty if there is no alignment."""
    odds: dict[str, float]
    """The log-odds under each sound system that can align the pair."""
    hearing: Hearing | None
    """The pair as the phoneme and syllable matrices hear it, if it is Chinese."""
    scheme: str
    """The romanisation scheme that the Latin side is written in, or `none`."""
    sources: int
    """About how many of the sources that the model learnt from have the pair."""


def explain_pair(model: MinerModel, latin: str, native: str, score: float, origin: str) -> Explanation:
    chinese, best, name = model.chinese, model.sounds.odds([latin], [native]), model.sounds.read_latin([latin])
    han = Ragged(*model.sounds.read_han([native])[:2])
    system, turn, odds = int(best.systems[0]), int(best.turns[0]), {}
    units: list[tuple[str, str]] = []
    if system != NOT_CHINESE and best.sound[0] > NEVER:
        sounds = (chinese.judge(name, han, own_rows(1), range(k, k + 1)).sound[0] for k in range(len(SOUND_SYSTEMS)))
        odds = {each: float(sound) for each, sound in zip(SOUND_SYSTEMS, sounds, strict=True) if sound > NEVER}
        letters = "".join(LETTERS.symbols[letter] for letter in name.symbols)
        letters = letters[turn:] + letters[:turn]
        folded = [chinese.table.target.symbols[symbol] for symbol in han.symbols]
        runs = aligned_runs(chinese.table, letters, folded, system=system, floor=chinese.scorer.floor)
        cuts = [0, *(start for start, _ in runs[1:]), len(letters)]
        units = [(letters[cuts[k] : cuts[k + 1]], written) for k, written in enumerate(filter(is_han, native))]
    return Explanation(
        latin,
        native,
        score,
        origin,
        units=tuple(units),
        odds=odds,
        hearing=None if system == NOT_CHINESE else model.matrices.hear(latin, native),
        scheme=detect(latin).scheme,
        sources=round(math.expm1(usage(model.facts, chinese.characters, [latin], [native])[0])),
    )
