"""Terms compete: the best pair takes its stretch of the native text, and no other word can have it."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from yinyi.alignment.ranges import Floats, Integers
from yinyi.mining.comparable.corpus import Candidates
from yinyi.mining.comparable.morphology import derives_from

VARIANT_COST = 6.0
"""What a second spelling of a word has to make up, in log-odds."""
_DERIVED_LEEWAY = 3.0
_FREE = -1


class Winner(NamedTuple):
    candidate: int
    log_odds: float
    places: Integers
    """Those of the native form that it won."""


def compete(candidates: Candidates, log_odds: Floats, least: float, sound: Floats | None = None) -> list[Winner]:
    """The candidates with at least the `least` log-odds that keep most of their places, best first."""
    native, (owner, place) = candidates.corpus.native.places, candidates.meetings
    bounds = np.searchsorted(owner, np.arange(len(candidates) + 1)).tolist()
    holders = np.full(len(candidates.corpus.native.text), _FREE, np.int32)
    contenders, derived = _turns(candidates, log_odds, np.flatnonzero(log_odds >= min(least, 0)), sound)
    winners, matched = [], set()
    for candidate in contenders:
        word = int(candidates.words[candidate])
        odds = float(log_odds[candidate]) - VARIANT_COST * (word in matched)
        if odds < min(least, 0):
            continue
        places = place[bounds[candidate] : bounds[candidate + 1]]
        starts, ends = native.start[places], native.end[places]
        stretch = np.minimum(starts[:, None] + np.arange((ends - starts).max()), ends[:, None] - 1)
        free = (holders[stretch] == _FREE).all(axis=1)
        if 2 * free.sum() < len(places):
            continue
        holders[stretch[free]] = word
        matched.add(word)
        if odds >= least and candidate not in derived:
            winners.append(Winner(candidate, odds, places[free]))
    return sorted(winners, key=lambda winner: -winner.log_odds)


def _turns(
    candidates: Candidates, log_odds: Floats, contenders: Integers, sound: Floats | None
) -> tuple[list[int], set[int]]:
    """The order in which to choose, and the claims of derived words, which keep others off their text and win nothing.

    The order is by log-odds, but among accepted claims on one form by sound alone. Welsh is more frequent than Wales
    and stands in the same lines, so only sound can say which is 웨일스.
    """
    turns = contenders[np.argsort(-log_odds[contenders], kind="stable")].tolist()
    claims = defaultdict(list)
    for turn, candidate in enumerate(turns):
        claims[candidates.forms[candidate]].append(turn)
    barred = set()
    for same_form in claims.values():
        rivals = [turns[turn] for turn in same_form]
        accepted = [rival for rival in rivals if log_odds[rival] > 0]
        if sound is not None:
            for turn, rival in zip(same_form, sorted(accepted, key=lambda rival: -sound[rival]), strict=False):
                turns[turn] = rival
        # Kuwaiti has no claim on 科威特 where Kuwait has one, even if the two never share a group.
        barred |= {
            rival
            for rival in rivals
            for base in accepted
            if derives_from(candidates.latins[rival], candidates.latins[base])
            and (sound is None or sound[base] > sound[rival] - _DERIVED_LEEWAY)
        }
        # Derived words wait for their base, and take what it leaves.
        waiting = sorted((turns[turn] for turn in same_form), key=barred.__contains__)
        for turn, rival in zip(same_form, waiting, strict=True):
            turns[turn] = rival
    return turns, barred
