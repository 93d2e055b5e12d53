"""Mining as the paper did it: the first matrices alone, a threshold, and romanisation only where English fails."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from yinyi.alignment.batch import best_spans
from yinyi.alignment.kernel import MAX_LENGTH
from yinyi.alignment.symbols import Run
from yinyi.confusion_matrices.phonetic import FIRST, PhoneticMatrices
from yinyi.confusion_matrices.sound_matrix import SoundMatrix
from yinyi.confusion_matrices.sound_slots import initials_and_finals, pinyin, slots_of
from yinyi.phonology.readings.characters import mandarin_readings
from yinyi.phonology.romanisation.syllables import Syllable, pieces, scheme_cuts
from yinyi.training.paper.candidates import Candidate

Pair = tuple[str, str]

THRESHOLD = 5.0
"""Log-odds. About one span in 150 beside a Latin word renders it."""
METHODS = ("CASCM", "CAPCM", "CACM", "CASCM-MP", "CAPCM-MP", "CACM-MP")
"""By the syllable matrix, the phoneme matrix or the better of the two. MP adds the romanised readings."""


class Match(NamedTuple):
    odds: float
    native: str


def paper_pairs(candidates: Sequence[Candidate], threshold: float = THRESHOLD) -> dict[str, set[Pair]]:
    """The distinct pairs that each of `METHODS` accepts."""
    found: dict[str, set[Pair]] = {method: set() for method in METHODS}
    rows = [(word, context) for word, contexts in candidates for context in contexts]
    english, contexts = slots_of([word for word, _ in rows]), [context for _, context in rows]
    by_syllable = _matches(_first().syllable, english, contexts, symbols_per_character=1)
    by_phoneme = _matches(_first().phoneme, english, contexts, symbols_per_character=2)
    for candidate in candidates:
        syllable, phoneme = ([next(matches) for _ in candidate.contexts] for matches in (by_syllable, by_phoneme))
        romanised = _romanised_match(candidate)
        for method, own in (("CASCM", syllable), ("CAPCM", phoneme), ("CACM", syllable + phoneme)):
            best = max(own, key=attrgetter("odds"))
            if best.odds >= threshold:
                found[method].add((candidate.word, best.native))
            if native := best.native if best.odds >= threshold else romanised:
                found[f"{method}-MP"].add((candidate.word, native))
    return found


def _matches(
    matrix: SoundMatrix, english: Sequence[Run], contexts: Sequence[str], symbols_per_character: int
) -> Iterator[Match]:
    """The span of each context that best renders its word. One that ends inside a character takes all of it."""
    mandarin = [tuple("".join(pinyin(character)) or "?" for character in context) for context in contexts]
    targets = mandarin if symbols_per_character == 1 else list(map(initials_and_finals, mandarin))
    table, pairs = matrix.table, np.arange(len(english)).repeat(2).reshape(-1, 2)
    encoded = table.source.encode(english), table.target.encode(targets)
    spans = best_spans(table, *encoded, pairs, floor=-10, max_prefix=MAX_LENGTH, max_suffix=MAX_LENGTH)
    for context, odds, start, end in zip(contexts, *(column.tolist() for column in spans), strict=True):
        yield Match(odds, context[start // symbols_per_character : -(-end // symbols_per_character)])


def _romanised_match(candidate: Candidate) -> str:
    """The first characters that can be read as the word's syllables, in any scheme that spells it."""
    for syllables in _cuts(candidate.word):
        for context in candidate.contexts:
            for start in range(len(context) - len(syllables) + 1):
                span = context[start : start + len(syllables)]
                if all(s.pinyin.keys() & mandarin_readings(c) for s, c in zip(syllables, span, strict=True)):
                    return span
    return ""


@cache
def _cuts(word: str) -> list[list[Syllable]]:
    return list(scheme_cuts(pieces(word)).values())


@cache
def _first() -> PhoneticMatrices:
    return PhoneticMatrices.load(FIRST)
