"""What an entry's own mentions say of it. The result does not depend on their order."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from yinyi.lexicons.regions import format_regions
from yinyi.mining.mention import ACCEPTED, UNMATCHED

MARGIN = 4
"""How many characters on either side of the native span a mention's `surroundings` has."""

# In log-odds. Every sighting of a pair has the same sounds, so repetition can confirm that the two names belong
# together and where they end, but not that one renders the other. Each gain therefore levels off.
ONCE_ONLY = 0.5
FROM_PASSAGES = 1.0
FROM_SITES = 0.6


class Sighting(NamedTuple):
    """A mention, with what pooling needs of its document. The best one sorts last."""

    score: float
    whole: bool
    latin: str
    native: str
    origin: str
    term: str
    surroundings: str
    language: str
    passage: int
    site: str
    region: str | None
    date: str | None
    entry_id: int


_RANK = itemgetter(slice(Sighting._fields.index("region")))


class Tally(NamedTuple):
    """The columns of `entries` that come from an entry's own mentions."""

    language: str
    latin: str
    native: str
    count: int  # type: ignore[assignment]
    sites: int
    best_score: float
    pooled_score: float
    origin: str
    regions: str
    whole: bool
    first_seen: str | None
    last_seen: str | None
    term: str
    surroundings: str


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))


def probability(odds: float) -> float:
    return round(1 / (1 + math.exp(-odds)), 4)


def unseen(language: str, latin: str, native: str) -> Tally:
    return Tally(language, latin, native, 0, 0, 0.0, 0.0, "", "", True, None, None, "", "")


def tally(sightings: Sequence[Sighting]) -> Tally:
    if len(sightings) == 1:
        return _tally_one(sightings[0])
    ranked = sorted(sightings, key=_RANK)
    best = ranked[-1]
    passages = {sighting.passage: sighting for sighting in ranked}.values()
    matched = [sighting for sighting in passages if sighting.origin != UNMATCHED]
    # A story that ten sites reprint is one passage, and so speaks for one site.
    sites = len({sighting.site for sighting in passages})
    regions = Counter(region for _, region in {(each.passage, each.region) for each in sightings} if region)
    dates = [sighting.date for sighting in sightings if sighting.date]
    return Tally(
        best.language,
        _usual_spelling(sighting.latin for sighting in passages),
        best.native,
        len(passages),
        sites,
        round(best.score, 4),
        _pool([sighting.score for sighting in matched], len({sighting.site for sighting in matched})),
        _commonest(Counter(sighting.origin for sighting in matched)) if matched else UNMATCHED,
        format_regions(regions),
        any(sighting.whole for sighting in sightings),
        min(dates, default=None),
        max(dates, default=None),
        best.term,
        best.surroundings,
    )


def _tally_one(only: Sighting) -> Tally:
    """Most entries are seen once."""
    score, whole, latin, native, origin, term, surroundings, language, _, _, region, date, _ = only
    pooled = 0.0 if origin == UNMATCHED else probability(log_odds(score) - ONCE_ONLY)
    own = (round(score, 4), pooled, origin, f"{region}:1" if region else "", whole, date, date, term, surroundings)
    return Tally(language, latin, native, 1, 1, *own)


def _pool(scores: list[float], sites: int) -> float:
    """From the score of each distinct passage."""
    if not scores:
        return 0.0
    odds = [log_odds(score) for score in scores]
    # The best of many tries flatters a pair, and their mean holds its poor contexts against it.
    typical = (max(odds) + math.fsum(odds) / len(odds)) / 2
    accepted = sum(score >= ACCEPTED for score in scores)
    recurrence = FROM_PASSAGES * (1 - 1 / accepted) if accepted else 0.0
    return probability(typical + recurrence + FROM_SITES * (1 - 1 / sites) - ONCE_ONLY / len(scores))


def _usual_spelling(spellings: Iterable[str]) -> str:
    """Obama goes before the OBAMA of headlines and the obama of tags, however common those are."""
    counts = Counter(spellings)
    return min(counts, key=lambda latin: (latin.isupper() or latin.islower(), -counts[latin], latin))


def _commonest(counts: Counter[str]) -> str:
    return min(counts, key=lambda value: (-counts[value], value))
