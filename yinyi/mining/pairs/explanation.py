"""Why a pair scores as it does."""

import math
import re
from dataclasses import dataclass

from anyascii import anyascii

from yinyi.alignment.batch import aligned_runs
from yinyi.alignment.unit_table import NEVER
from yinyi.confusion_matrices.character_kinds import HAN, read_text
from yinyi.confusion_matrices.phonetic import Hearing
from yinyi.mining.glosses.known_pairs import usage
from yinyi.mining.model import MinerModel
from yinyi.mining.sound import FLOOR, SOUND_SYSTEMS
from yinyi.mining.whole_pairs import NOT_CHINESE, judge_whole
from yinyi.phonology.romanisation.detection import detect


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
    verdicts = [
        judge_whole(model.sound, model.characters, [latin], [native], range(system, system + 1))
        for system in range(len(SOUND_SYSTEMS))
    ]
    sounds = [float(verdict.sound[0]) for verdict in verdicts]
    best = judge_whole(model.sound, model.characters, [latin], [native])
    system = int(best.systems[0])
    return Explanation(
        latin,
        native,
        score,
        origin,
        units=_units(model, latin, native, system, int(best.turns[0])) if best.sound[0] > NEVER else (),
        odds={name: sound for name, sound in zip(SOUND_SYSTEMS, sounds, strict=True) if sound > NEVER},
        hearing=None if system == NOT_CHINESE else model.matrices.hear(latin, native),
        scheme=detect(latin).scheme,
        sources=round(math.expm1(usage(model.facts, model.characters, [latin], [native])[0])),
    )


def _units(model: MinerModel, latin: str, native: str, system: int, turn: int) -> tuple[tuple[str, str], ...]:
    letters = "".join(anyascii(letter).lower()[:1] for letter in re.sub(r"\b\w\.", "", latin) if letter.isalpha())
    letters = re.sub("[^a-z]", "", letters)
    letters = letters[turn:] + letters[:turn]
    text = read_text(native, model.characters)
    han = [
        (written, model.table.target.symbols[symbol])
        for written, kind, symbol in zip(native, text.kinds, text.symbols, strict=True)
        if kind == HAN
    ]
    runs = aligned_runs(model.table, letters, [folded for _, folded in han], system=system, floor=FLOOR)
    cuts = [0, *(start for start, _ in runs[1:]), len(letters)]
    return tuple((letters[cuts[k] : cuts[k + 1]], han[k][0]) for k in range(len(runs)))
