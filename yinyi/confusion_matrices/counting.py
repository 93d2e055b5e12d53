"""Cutting pairs into a run of letters for each symbol, and telling those that match by sound from translations."""

import math
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, product
from typing import Any

from yinyi.alignment.em import learn_units
from yinyi.alignment.symbols import Run
from yinyi.confusion_matrices.letter_odds import LETTER_SURPRISE, LetterOdds, by_chance
from yinyi.confusion_matrices.syllabaries import HanSyllabary, Syllabary, UnitCounts, in_context, split_run

Pair = tuple[str, str]
"""A word in a to z, and a native word as `sound_symbols` gives it."""
Cut = tuple[tuple[str, str], ...]
"""The units of a pair, as `UnitCounts` has them."""

Judge = Callable[[Hashable, str, str], float]
"""Given whose counts to leave out, a character and a run: log P(run | character)."""

LEAST_ODDS = -3.0
LEAST_UNIT_ODDS = -7.0
ESTABLISHED = 3
"""A name that this many sources agree on may be irregular: Sydney, 雪梨."""
_FOLDS = 3
_NEXT_VOWEL = re.compile("[aeiouy][^aeiouy]+(?!es?$)(?=[aeiouy])")
_EXTRA_VOWEL = 0.005
_UNSEEN = (2e-3, 2e-2)
"""The share of onsets, and of rimes, that have not been seen."""
_HAN_SHAPES = {(size, 1): 0.1 if size == 0 else 0.3 ** max(size - 4, 0) for size in range(8)}
"""So many letters against so many symbols, each with its weight."""
_SKIP_RATE = 0.01
_UNSEEDED = 3e-4
"""The starting weight of a letter that the seed does not foresee, so that the EM can still find it."""


def cut_by_sound(
    pairs: Sequence[Pair], syllabary: Syllabary, letter_odds: LetterOdds | None, known: UnitCounts | None = None
) -> list[Cut]:
    """The cut of each pair, or an empty one for a translation or a mistake. With no `letter_odds`, all are trusted.

    The `known` units of Chinese take part as pairs, so that a few new pairs are cut as many old ones were.
    """
    known = known or Counter()
    if isinstance(syllabary, HanSyllabary):
        distinct = Counter(pairs) + Counter({(run, character): count for (character, run), count in known.items()})
        cuts = _cut(distinct, syllabary, _HAN_SHAPES, run_weight=_syllable_likeness)
        return _by_sound(pairs, [cuts[pair] for pair in pairs], syllabary, letter_odds, known)

    distinct, expected = Counter(pairs), syllabary.expected(known)
    is_syllabic = sum(len(letters) - 1.3 * len(symbols) for letters, symbols in pairs) > 0

    def seed(run: Run, sound: Run) -> float:
        return expected(sound[0]).get("".join(run), 0.0) + _UNSEEDED * 0.1 ** len(run) if sound else 1.0

    shapes = {(size, 1): 1.0 for size in range(5 + is_syllabic)} | {(1, 0): _SKIP_RATE}
    if letter_odds is None:
        cuts = _cut(distinct, syllabary, shapes, seed=seed, iterations=2)
    else:
        cuts = _cut(distinct, syllabary, shapes, seed=seed, noise=by_chance([w for w, _ in distinct], letter_odds))
    return [cuts[pair] for pair in pairs]


def _cut(
    pairs: Mapping[Pair, int], syllabary: Syllabary, shapes: Mapping[tuple[int, int], float], **options: Any
) -> dict[Pair, Cut]:
    sound_of = cache(syllabary.likeliest)
    learnt = learn_units(
        [letters for letters, _ in pairs],
        [list(map(sound_of, symbols)) for _, symbols in pairs],
        list(shapes),
        weights=list(pairs.values()),
        shape_weights=list(shapes.values()),
        normalise="by target",
        **{"iterations": 6, **options},
    )
    cuts = {}
    for pair, cut, is_true in zip(pairs, learnt.cuts, (learnt.posteriors >= 0.5).tolist(), strict=True):
        keys = iter(in_context(pair[1]))
        cuts[pair] = tuple((next(keys) if sound else "", "".join(run)) for run, sound in cut) if is_true else ()
    return cuts


def _by_sound(
    pairs: Sequence[Pair], cuts: list[Cut], syllabary: HanSyllabary, letter_odds: LetterOdds | None, known: UnitCounts
) -> list[Cut]:
    """The cuts of Chinese pairs, with those of translations emptied.

    Counts soon learn that "ice" is 冰, so a pair is judged by initials and finals alone, and by counts in which its
    word has no part. Many words agree that "north" is 北; but characters share their sounds and not their meanings, so
    others must back a word-like run.
    """
    if letter_odds is None:
        return cuts
    kept, sources, chances = cuts, Counter(pairs), by_chance([letters for letters, _ in pairs], letter_odds).tolist()
    folds = [zlib.crc32(letters.encode()) % _FOLDS for letters, _ in pairs]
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
            (sources[pair] >= ESTABLISHED and len(cut) > 1)
            or sum(by_other_words(fold, *unit) for unit in cut) - chance > LEAST_ODDS
            for pair, cut, fold, chance in zip(pairs, cuts, folds, chances, strict=True)
        )
        kept = [cut if alike and meanings.isdisjoint(cut) else () for cut, alike in zip(cuts, by_sound, strict=True)]
    return kept


def _syllable_likeness(run: Run) -> float:
    """Without it, Taylor is cut into the common "ta" and a left-over "ylor"."""
    return float(_EXTRA_VOWEL ** len(_NEXT_VOWEL.findall("".join(run))))


def _judge(counts: Iterable[tuple[Hashable, str, str, int]], syllabary: HanSyllabary) -> Judge:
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
