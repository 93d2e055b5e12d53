"""Why a pair scores as it does."""

import re
from dataclasses import dataclass

from anyascii import anyascii

from yinyi.alignment.batch import aligned_runs
from yinyi.alignment.unit_table import NEVER
from yinyi.mining.characters import HAN, read_text
from yinyi.mining.mention import ORIGINS
from yinyi.mining.model import MinerModel
from yinyi.mining.whole_pairs import FLOOR, judge_whole


@dataclass(frozen=True)
class Explanation:
    latin: str
    native: str
    score: float
    origin: str
    units: tuple[tuple[str, str], ...]
    """The letters that each character stands for, with those that go unrendered. Empty if there is no alignment."""
    odds: dict[str, float]
    """The log-odds under each origin that can align the pair."""


def explain_pair(model: MinerModel, latin: str, native: str, score: float, origin: str) -> Explanation:
    verdicts = {
        name: judge_whole(model.sound, model.characters, [latin], [native], range(system, system + 1))
        for system, name in enumerate(ORIGINS)
    }
    odds = {name: float(verdict.sound[0]) for name, verdict in verdicts.items() if verdict.sound[0] > NEVER}
    units = _units(model, latin, native, ORIGINS.index(origin), int(verdicts[origin].turns[0])) if odds else ()
    return Explanation(latin, native, score, origin, units, odds)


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
