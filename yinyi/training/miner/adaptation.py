"""Re-estimating a miner from a user's pairs, with a check that it still knows what it knew."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from yinyi.confusion_matrices.counting import ESTABLISHED, cut_by_sound
from yinyi.confusion_matrices.re_estimation import re_estimate
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.syllabaries import MANDARIN, UnitCounts
from yinyi.errors import InputError, YinyiError
from yinyi.mining.glosses.text_facts import known_facts
from yinyi.mining.mention import ACCEPTED
from yinyi.mining.miner import Miner
from yinyi.mining.model import MinerModel
from yinyi.training.chance import shuffled_pairs
from yinyi.training.miner.labelled import Part, word_pairs

PROBES = 4000
MOST_FORGOTTEN = 0.03
MOST_NEW_FALSE = 0.005

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Lessons:
    """Pairs as written. One that a person vouches for counts as much as one that several sources agree on."""

    verified: Pairs = ()
    mined: Pairs = ()
    rejected: Pairs = ()


class Acceptance(NamedTuple):
    """The share of each kind of pair that a model accepts."""

    own: float
    probes: float
    """Made-up names in the habits of the model that training started from."""
    shuffled: float


@dataclass(frozen=True)
class Adapted:
    model: MinerModel
    learnt: int
    set_aside: int
    """Word pairs that do not match by sound: translations and mistakes."""
    before: Acceptance
    after: Acceptance


def adapt(start: MinerModel, lessons: Lessons) -> Adapted:
    rejected = set(word_pairs(pair for pair in lessons.rejected if " " not in pair[0]))
    sources = Counter({pair: 1 for pair in word_pairs(lessons.mined) if pair not in rejected})
    sources |= Counter(dict.fromkeys(word_pairs(lessons.verified), ESTABLISHED))
    if not sources:
        raise InputError("there is no pair of a Latin and a Chinese name to learn from")

    judged = start.sounds.odds(*_sides(sources))
    romanised = {
        pair for pair, sound, system in zip(sources, *judged[:2], strict=True) if system > FOREIGN and sound > 0
    }
    pairs = [pair for pair in sources.elements() if pair not in romanised]
    known = start.chinese.counted()
    cuts = cut_by_sound(pairs, MANDARIN, start.chinese.letter_odds, known) if pairs else []
    by_sound = [pair for pair, cut in zip(pairs, cuts, strict=True) if cut]
    learnt = {*romanised, *by_sound}
    if not learnt:
        raise InputError(f"none of the {len(sources):,} pairs matches by sound: are they translations?")

    usage = dict.fromkeys(rejected, 0) | {pair: sources[pair] for pair in learnt}
    model = replace(
        start.with_sound(start.chinese.with_counts(foreign=known + Counter(chain(*cuts)))),
        facts=start.facts.adding(known_facts(usage, start.chinese.characters, start.facts)),
        own_matrices=re_estimate(start.matrices, *_sides(by_sound)).to_arrays() if by_sound else start.own_matrices,
    )
    own, probes = sorted(learnt), _made_up_names(known)
    before, after = (_acceptance(each, own, probes) for each in (start, model))
    refuse_drift(before, after)
    return Adapted(model, len(learnt), len(sources) - len(learnt), before, after)


def _made_up_names(counts: UnitCounts) -> list[Part]:
    units = random.Random(0).choices(list(counts), list(counts.values()), k=3 * PROBES)
    names = zip(units[::3], units[1::3], units[2::3], strict=True)
    return [("".join(run for _, run in name), "".join(character for character, _ in name)) for name in names]


def _acceptance(model: MinerModel, own: Pairs, probes: Pairs) -> Acceptance:
    sets = _sides(own), _sides(probes), shuffled_pairs(*_sides([*own, *probes]), 1)
    shares = (np.mean(Miner(model, "").judge(*sides)[0] >= ACCEPTED) for sides in sets)
    return Acceptance(*map(float, shares))


def refuse_drift(before: Acceptance, after: Acceptance) -> None:
    if before.probes - after.probes > MOST_FORGOTTEN or after.shuffled - before.shuffled > MOST_NEW_FALSE:
        raise YinyiError(
            f"these pairs would make the model drift: it would accept {after.probes:.1%} of usual names and "
            f"{after.shuffled:.1%} of shuffled ones, against {before.probes:.1%} and {before.shuffled:.1%} now. "
            "Look for translations and misaligned rows among them. No model was written."
        )


def _sides(pairs: Iterable[tuple[str, str]]) -> tuple[list[str], list[str]]:
    latins, natives = zip(*pairs, strict=True)
    return list(latins), list(natives)
