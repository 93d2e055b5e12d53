"""Cutting pairs into a run of letters for each character, and telling those that match by sound from translations."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain

from yinyi.alignment.em import learn_units
from yinyi.confusion_matrices.letter_odds import LETTER_SURPRISE
from yinyi.confusion_matrices.syllabaries import Syllabary, UnitCounts, split_run

Cut = tuple[tuple[str, str], ...]
"""Each character with its letters."""

LONGEST_RUN = 7
LEAST_ODDS = -3.0
_FOLDS = 3
_UNSEEN_ONSET, _UNSEEN_RIME = 2e-3, 2e-2


def cut_by_sound(
    pairs: Sequence[tuple[str, str]], chance: Sequence[float], syllabary: Syllabary, known: UnitCounts
) -> list[Cut]:
    """The cut of each (letters, characters), or an empty one for a translation or a mistake.

    `chance` is the log-probability of each pair's letters whatever its characters. Counts soon learn that "ice" is 冰,
    so a pair is judged by initials and finals alone, and by counts in which its word has no part.
    """
    cuts = kept = _cut(pairs, syllabary, known)
    folds = [zlib.crc32(letters.encode()) % _FOLDS for letters, _ in pairs]
    for _ in range(2):
        judges = [
            _judge(
                known + Counter(chain(*(cut for cut, own in zip(kept, folds, strict=True) if own != fold))), syllabary
            )
            for fold in range(_FOLDS)
        ]
        kept = [
            cut if sum(map(judges[fold], cut)) - by_chance > LEAST_ODDS else ()
            for cut, fold, by_chance in zip(cuts, folds, chance, strict=True)
        ]
    return kept


def _cut(pairs: Sequence[tuple[str, str]], syllabary: Syllabary, known: UnitCounts) -> list[Cut]:
    """The `known` units take part as pairs of one character, so that a few new pairs are cut as many old ones were."""
    distinct = Counter(pairs) + Counter({(run, character): count for (character, run), count in known.items()})
    sizes = range(LONGEST_RUN + 1)
    learnt = learn_units(
        [letters for letters, _ in distinct],
        [[syllabary.likeliest(character) for character in han] for _, han in distinct],
        [(size, 1) for size in sizes],
        weights=list(distinct.values()),
        shape_weights=[0.1 if size == 0 else 0.3 ** max(size - 4, 0) for size in sizes],
        normalise="by target",
        iterations=6,
    )
    cuts = {
        pair: tuple(zip(pair[1], ["".join(run) for run, _ in cut], strict=False))
        for pair, cut in zip(distinct, learnt.cuts, strict=True)
    }
    return [cuts[pair] for pair in pairs]


def _judge(counts: UnitCounts, syllabary: Syllabary) -> Callable[[tuple[str, str]], float]:
    onsets, rimes = syllabary.halves(counts)

    @cache
    def log_probability(unit: tuple[str, str]) -> float:
        onset, rime = split_run(unit[1])
        shares = (
            (onsets.get(initial, {}).get(onset, 0) + _UNSEEN_ONSET * math.exp(-LETTER_SURPRISE * len(onset)))
            * (rimes.get(final, {}).get(rime, 0) + _UNSEEN_RIME * math.exp(-LETTER_SURPRISE * len(rime)))
            for initial, final in map(syllabary.split, syllabary.readings(unit[0]) or "?")
        )
        return math.log(max(shares))

    return log_probability
