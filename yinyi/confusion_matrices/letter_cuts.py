"""Cutting pairs into a run of letters for each character, and telling those that match by sound from translations."""

import math
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import chain, product

from yinyi.alignment.em import learn_units
from yinyi.alignment.symbols import Run
from yinyi.confusion_matrices.letter_odds import LETTER_SURPRISE
from yinyi.confusion_matrices.syllabaries import Syllabary, UnitCounts, split_run

Cut = tuple[tuple[str, str], ...]
"""Each character with its letters."""

Judge = Callable[[Hashable, str, str], float]
"""Given whose counts to leave out, a character and a run: log P(run | character)."""

LONGEST_RUN = 7
LEAST_ODDS = -3.0
LEAST_UNIT_ODDS = -7.0
ESTABLISHED = 3
"""A name that this many sources agree on may be irregular: Sydney, 雪梨."""
_FOLDS = 3
_NEXT_VOWEL = re.compile("[aeiouy][^aeiouy]+(?!es?$)(?=[aeiouy])")
_EXTRA_VOWEL = 0.005
_UNSEEN = (2e-3, 2e-2)
"""The share of onsets, and of rimes, that have not been seen."""


def cut_by_sound(
    pairs: Sequence[tuple[str, str]], chance: Sequence[float], syllabary: Syllabary, known: UnitCounts
) -> list[Cut]:
    """The cut of each (letters, characters), or an empty one for a translation or a mistake.

    `chance` is the log-probability of each pair's letters whatever its characters. Counts soon learn that "ice" is 冰,
    so a pair is judged by initials and finals alone, and by counts in which its word has no part. Many words agree
    that "north" is 北; but characters share their sounds and not their meanings, so others must back a word-like run.
    """
    cuts = kept = _cut(pairs, syllabary, known)
    folds = [zlib.crc32(letters.encode()) % _FOLDS for letters, _ in pairs]
    witnesses = Counter(pairs)
    for _ in range(2):
        counts = Counter((fold, *unit) for cut, fold in zip(kept, folds, strict=True) for unit in cut)
        counts.update({(_FOLDS, *unit): count for unit, count in known.items()})
        by_other_words = _judge(((*key, count) for key, count in counts.items()), syllabary)
        by_other_characters = _judge(((han, han, run, count) for (_, han, run), count in counts.items()), syllabary)
        meanings = {
            (han, run)
            for han, run in set(chain(*cuts))
            if len(run) > 2 and split_run(run)[1]
            if by_other_characters(han, han, run) + LETTER_SURPRISE * len(run) < LEAST_UNIT_ODDS
        }
        by_sound = (
            (witnesses[pair] >= ESTABLISHED and len(cut) > 1)
            or sum(by_other_words(fold, *unit) for unit in cut) - by_chance > LEAST_ODDS
            for pair, cut, fold, by_chance in zip(pairs, cuts, folds, chance, strict=True)
        )
        kept = [cut if alike and meanings.isdisjoint(cut) else () for cut, alike in zip(cuts, by_sound, strict=True)]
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
        run_weight=_syllable_likeness,
        normalise="by target",
        iterations=6,
    )
    cuts = {
        pair: tuple(zip(pair[1], ["".join(run) for run, _ in cut], strict=False))
        for pair, cut in zip(distinct, learnt.cuts, strict=True)
    }
    return [cuts[pair] for pair in pairs]


def _syllable_likeness(run: Run) -> float:
    """Without it, Taylor is cut into the common "ta" and a left-over "ylor"."""
    return float(_EXTRA_VOWEL ** len(_NEXT_VOWEL.findall("".join(run))))


def _judge(counts: Iterable[tuple[Hashable, str, str, int]], syllabary: Syllabary) -> Judge:
    """P(onset | initial) P(rime | final), from each owner's counts of a character and a run."""
    rows = list(counts)
    uses: Counter[str] = Counter()
    for _, character, _, count in rows:
        uses[character] += count
    # By owner, half of the syllable, its sound and its letters. None stands for all.
    weights: dict[tuple[Hashable, int, str, str | None], float] = defaultdict(float)
    for owner, character, run, count in rows:
        halves = zip(syllabary.split(syllabary.likeliest(character)), split_run(run), strict=True)
        for half, (sound, letters) in enumerate(halves):
            for whose, which in product((owner, None), (letters, None)):
                weights[whose, half, sound, which] += count / math.sqrt(100 + uses[character])

    def share(owner: Hashable, half: int, sound: str, letters: str) -> float:
        seen, total = (weights[None, half, sound, each] - weights[owner, half, sound, each] for each in (letters, None))
        return max(seen, 0) / (total + 0.1) + _UNSEEN[half] * math.exp(-LETTER_SURPRISE * len(letters))

    @cache
    def log_probability(owner: Hashable, character: str, run: str) -> float:
        onset, rime = split_run(run)
        sounds = map(syllabary.split, syllabary.readings(character) or "?")
        return math.log(
            max(share(owner, 0, initial, onset) * share(owner, 1, final, rime) for initial, final in sounds)
        )

    return log_probability
