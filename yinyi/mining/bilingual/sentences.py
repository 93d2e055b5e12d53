"""Aligning a text with its translation, sentence by sentence, in time that grows with their length.

Blocks of sentences are aligned first, and each finer alignment stays near the coarser one. What is left out on both
sides is aligned again, which finds passages that were moved.
"""

import re
from collections.abc import Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import offsets_of
from yinyi.mining.bilingual.cues import Vocabularies
from yinyi.mining.bilingual.sentence_kernel import Side, best_beads
from yinyi.mining.miner import Miner

_END = re.compile(
    r"""(?:[。！？；]+|(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|Mt))(?<!\bMrs)[.!?;।؟]+(?=["'”’)]*\s(?<![.!?]["'”’]\s(?=[a-z]))))"""
    r"""["'”’」』）)]*"""
)
_WHOLE, _BLOCK, _BAND = 250, 4, 24
_BONUS = 0.5
"""For each bead: the two texts are known to be translations."""
_LEAST_AGREEMENT = 0.2
_LEARNS_FROM = 150
_MOVES, _SHORTEST_MOVE, _MOVED_WORTH = 3, 4, 1.5


class Bead(NamedTuple):
    """Some Latin sentences and the native ones that translate them."""

    first: int
    last: int
    start: int
    end: int
    worth: float
    """The log-odds that they do, against chance."""


class _Sentence(NamedTuple):
    cues: set[int]
    length: float


def split_sentences(text: str) -> list[str]:
    return [own for line in _END.sub("\\g<0>\n", text).split("\n") if (own := line.strip())]


def align_sentences(
    latins: Sequence[str], natives: Sequence[str], script: str, language: str, miner: Miner, *, checked: bool = False
) -> list[Bead]:
    """The beads of two runs of sentences or paragraphs, in the order of the Latin one.

    If `checked`, there are none unless the texts agree better than they do with one of them backwards.
    """
    if not (latins and natives):
        return []
    vocabularies = Vocabularies(latins, natives, script, language)
    dictionary, beads = vocabularies.given(miner), list[Bead]()
    # An abridged translation misleads the first guess at how lengths compare.
    ratio = min(max(sum(map(len, latins)) / sum(map(len, natives)), 0.7), 3.5)
    for is_last in (False, True):
        own, other = vocabularies.cues(dictionary)
        sides = (
            [_Sentence(cues, len(text)) for cues, text in zip(own, latins, strict=True)],
            [_Sentence(cues, len(text) * ratio) for cues, text in zip(other, natives, strict=True)],
        )
        beads = _aligned(*sides)
        if checked and not is_last and _agreement(*sides, beads) < _LEAST_AGREEMENT:
            return []
        sure = [bead[:4] for bead in beads if bead.worth > 0]
        if is_last or len(sure) < _LEARNS_FROM:
            break
        dictionary = {**dictionary, **vocabularies.learnt(sure)}
        ratio = sum(len(text) for bead in sure for text in latins[bead[0] : bead[1]]) / sum(
            len(text) for bead in sure for text in natives[bead[2] : bead[3]]
        )
    return _with_moves(*sides, beads)


def _agreement(latins: Sequence[_Sentence], natives: Sequence[_Sentence], beads: Sequence[Bead]) -> float:
    """The worth of the beads beyond chance, by their length: two pages of one site share menus, whatever they say."""

    def worth(natives: Sequence[_Sentence], beads: Sequence[Bead]) -> float:
        return sum(min(max(b.worth, 0), 6) * sum(each.length for each in natives[b.start : b.end]) for b in beads)

    shorter = min(sum(each.length for each in side) for side in (latins, natives))
    if min(len(latins), len(natives)) < _SHORTEST_MOVE:  # Backwards would be much the same.
        return worth(natives, beads) / shorter / 2
    return (worth(natives, beads) - worth(natives[::-1], _aligned(latins, natives[::-1]))) / shorter


def _with_moves(latins: Sequence[_Sentence], natives: Sequence[_Sentence], beads: list[Bead]) -> list[Bead]:
    """A stretch of poor beads stays only where its sentences have no better place."""
    if not beads:
        return []
    around = np.convolve(np.clip([bead.worth for bead in beads], -2, 6), np.ones(5))[2:-2]
    kept = list(compress(beads, around > max(np.median(around) / 2, 0)))
    for _ in range(_MOVES):
        if not (moved := _moved(latins, natives, kept)):
            break
        kept += moved
    own, other = _taken(kept)
    free = (b for b in beads if own.isdisjoint(range(b.first, b.last)) and other.isdisjoint(range(b.start, b.end)))
    return sorted([*kept, *free])


def _taken(beads: Sequence[Bead]) -> tuple[set[int], set[int]]:
    return (
        {at for bead in beads for at in range(bead.first, bead.last)},
        {at for bead in beads for at in range(bead.start, bead.end)},
    )


def _aligned(latins: Sequence[_Sentence], natives: Sequence[_Sentence], bonus: float = _BONUS) -> list[Bead]:
    low, high = np.zeros(len(latins) + 1, np.int64), np.full(len(latins) + 1, len(natives))
    if len(latins) * len(natives) > _WHOLE**2 and min(len(latins), len(natives)) > 2 * _BAND:
        corners = [(0, 0), *(bead[0:3:2] for bead in _aligned(_blocks(latins), _blocks(natives), 2 * bonus))]
        rows, columns = np.array([*(_BLOCK * np.array(corners)), (len(latins), len(natives))]).T
        each = np.arange(len(latins) + 1)
        low = (np.interp(each - _BAND // 2, rows, columns, left=0) - _BAND).astype(np.int64).clip(min=0)
        high = (np.interp(each + _BAND // 2, rows, columns) + _BAND).astype(np.int64).clip(max=len(natives))
    latin, native = _side(latins), _side(natives)
    size = max(latin.cues.max(initial=0), native.cues.max(initial=0)) + 1
    rates = (np.bincount(native.cues, minlength=size) + 0.2) / (len(natives) + 2)
    found = best_beads(latin, native, rates, low, high, bonus)[::-1].tolist()
    return [Bead(int(first), int(last), int(start), int(end), worth) for first, last, start, end, worth in found]


def _blocks(sentences: Sequence[_Sentence]) -> list[_Sentence]:
    """Their lengths are left out, as the edges of blocks fall anywhere."""
    blocks = (sentences[at : at + _BLOCK] for at in range(0, len(sentences), _BLOCK))
    return [_Sentence(set[int]().union(*(each.cues for each in block)), 0) for block in blocks]


def _side(sentences: Sequence[_Sentence]) -> Side:
    cues: NDArray[np.int64] = np.fromiter(chain.from_iterable(each.cues for each in sentences), np.int64)
    ends = np.cumsum([0.0, *(each.length for each in sentences)])
    return Side(offsets_of(len(each.cues) for each in sentences), cues, ends)


def _moved(latins: Sequence[_Sentence], natives: Sequence[_Sentence], beads: Sequence[Bead]) -> list[Bead]:
    """The runs of good beads among the sentences that have none yet."""
    own, other = (
        [at for at in range(len(side)) if at not in taken]
        for side, taken in zip((latins, natives), _taken(beads), strict=True)
    )
    if min(len(own), len(other)) < _SHORTEST_MOVE:
        return []
    runs: list[list[Bead]] = []
    for first, last, start, end, worth in _aligned([latins[at] for at in own], [natives[at] for at in other], 0):
        bead = Bead(own[first], own[last - 1] + 1, other[start], other[end - 1] + 1, worth)
        if bead.last - bead.first == last - first and bead.end - bead.start == end - start:
            if not runs or (runs[-1][-1].last, runs[-1][-1].end) != (bead.first, bead.start):
                runs.append([])
            runs[-1].append(bead)
    good = (run for run in runs if len(run) >= _SHORTEST_MOVE and sum(b.worth for b in run) > _MOVED_WORTH * len(run))
    return list(chain.from_iterable(good))
