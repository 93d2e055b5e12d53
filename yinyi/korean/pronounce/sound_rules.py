"""What happens where two syllables meet: the rules of `data/sound_rules.tsv`."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from yinyi.korean.facts import rows
from yinyi.korean.morphology import REMEMBERED_WORDS
from yinyi.korean.syllables import split

_PAUSE = "#"


class Boundary(StrEnum):
    """What lies between two syllables, as far as the rules care."""

    INSIDE = auto()
    """Nothing, or the start of a particle, an ending or a suffix."""
    STEM = auto()
    """A verb's stem meets its ending: 신|고."""
    COMPOUND = auto()
    """A full morpheme starts: 겉|옷."""
    INSERTION = auto()
    """A full morpheme that takes an extra ㄴ starts: 솜|이불."""
    TENSING = auto()
    """A compound with an unwritten 사이시옷: 문|고리."""
    SINO = auto()
    """Two Sino-Korean syllables of one word: 갈|등."""
    SUFFIX = auto()
    """A Sino-Korean suffix follows a whole word: 생산|량."""
    ADNOMINAL = auto()
    """After the ㄹ of -(으)ㄹ: 할|수록."""
    PAUSE = auto()


class Junction(NamedTuple):
    coda: str
    onset: str
    rules: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Rule:
    article: str
    name: str
    boundaries: str
    left: str
    codas: str
    onsets: str
    right: str
    new_codas: str
    new_onsets: str

    def fits(self, left: str, right: str, boundary: Boundary) -> bool:
        return (
            (not self.boundaries or boundary in self.boundaries.split())
            and (not self.left or re.match(self.left, left) is not None)
            and (not self.right or re.match(self.right, right) is not None)
        )

    def rewrite(self, coda: str, onset: str) -> tuple[str, str]:
        by_coda = self.codas.find(coda)
        by_onset = self.onsets.find(onset) if len(self.onsets) > 1 else by_coda
        return _choice(self.new_codas, by_coda, coda), _choice(self.new_onsets, by_onset, onset)


@lru_cache(REMEMBERED_WORDS)
def junction(left: str, right: str, boundary: Boundary) -> Junction:
    """How the coda of `left` and the onset of `right` are said. Before a pause, `right` is empty."""
    coda, onset = split(left).coda, split(right).onset if right else _PAUSE
    applied = []
    done = -1
    while True:
        for number, rule in _rules_for(coda, onset):
            if number > done and rule.fits(left, right, boundary):
                coda, onset = rule.rewrite(coda, onset)
                applied.append(f"article {rule.article}: {rule.name}")
                done = number
                break
        else:
            return Junction(coda, onset, tuple(applied))


def _choice(choices: str, index: int, old: str) -> str:
    return old if choices == "=" else choices[index if len(choices) > 1 else 0]


@cache
def _rules_for(coda: str, onset: str) -> list[tuple[int, _Rule]]:
    numbered = enumerate(_rules())
    return [(n, rule) for n, rule in numbered if coda in (rule.codas or coda) and onset in (rule.onsets or onset)]


@cache
def _rules() -> list[_Rule]:
    return [_Rule(*row) for row in rows("sound_rules")]
