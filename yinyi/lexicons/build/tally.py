"""What an entry's own mentions say of it. The result does not depend on their order."""

import math
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from yinyi.lexicons.regions import format_regions
from yinyi.mining.mention import ACCEPTED
from yinyi.text.cleaning import mend

MARGIN = 4
"""How many characters on either side of the native span a mention's `surroundings` has."""

# In log-odds. Every mention of a pair has the same sounds, so repetition can confirm that the two names belong
# together and where they end, but not that one renders the other. Each gain therefore levels off.
ONCE_ONLY = 0.5
FROM_PASSAGES = 1.0
FROM_SITES = 0.6
_TYPE_SHARE = 0.2


class StoredMention(NamedTuple):
    """A mention, with what pooling needs of its document. The best one sorts last."""

    score: float
    whole: bool
    latin: str
    native: str
    origin: str
    term: str
    surroundings: str
    kind: str
    type: str
    whole_name: bool
    language: str
    passage: int
    site: str
    region: str | None
    date: str | None
    entry_id: int


_RANK = itemgetter(slice(StoredMention._fields.index("region")))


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
    kind: str
    types: str
    by_sound: bool
    whole_name: bool


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))


def probability(odds: float) -> float:
    return round(1 / (1 + math.exp(-odds)), 4)


def unseen(language: str, latin: str, native: str) -> Tally:
    """The tally of a pair with no mentions."""
    return Tally(language, latin, native, 0, 0, 0.0, 0.0, "", "", True, None, None, "", "", "", "", True, False)


def tally(mentions: Sequence[StoredMention]) -> Tally:
    """A pair that is accepted by sound is tallied from those mentions, so finding whole names never changes it."""
    if len(mentions) == 1:
        return _tally_one(mentions[0])
    whole_names = [mention for mention in mentions if mention.whole_name]
    if len(whole_names) in (0, len(mentions)):
        return _tally_alike(mentions)
    by_sound = tally([mention for mention in mentions if not mention.whole_name])
    whole = tally(whole_names)
    if by_sound.pooled_score < ACCEPTED <= whole.pooled_score or not by_sound.best_score:
        return whole
    return by_sound._replace(types=whole.types or by_sound.types, whole_name=True)


def _tally_alike(mentions: Sequence[StoredMention]) -> Tally:
    ranked = sorted(mentions, key=_RANK)
    best = ranked[-1]
    passages = {mention.passage: mention for mention in ranked}.values()
    scored = [mention for mention in passages if mention.score]
    # A story that ten sites reprint is one passage, and so speaks for one site.
    sites = len({mention.site for mention in passages})
    regions = Counter(region for _, region in {(each.passage, each.region) for each in mentions} if region)
    dates = [mention.date for mention in mentions if mention.date]
    return Tally(
        best.language,
        _usual_spelling([mention.latin for mention in passages]),
        mend(best.native),
        len(passages),
        sites,
        round(best.score, 4),
        _pool([mention.score for mention in scored], len({mention.site for mention in scored})),
        _commonest([mention.origin for mention in scored or passages]),
        format_regions(regions),
        any(mention.whole for mention in mentions),
        min(dates, default=None),
        max(dates, default=None),
        best.term,
        best.surroundings,
        _commonest([mention.kind for mention in passages]),
        _types([mention.type for mention in passages if mention.type]),
        not best.whole_name,
        best.whole_name,
    )


def _tally_one(only: StoredMention) -> Tally:
    """Most entries are seen once."""
    score, whole, latin, native, origin, term, around, kind, type, whole_name, language, _, _, region, date, _ = only
    pooled = probability(log_odds(score) - ONCE_ONLY) if score else 0.0
    own = (round(score, 4), pooled, origin, f"{region}:1" if region else "", whole, date, date, term, around)
    return Tally(language, mend(latin), mend(native), 1, 1, *own, kind, type, not whole_name, whole_name)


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


def _usual_spelling(spellings: list[str]) -> str:
    """Obama goes before the OBAMA of headlines and the obama of tags, however common those are."""
    if len(set(spellings)) == 1:
        return mend(spellings[0])
    counts = Counter(map(mend, spellings))
    return min(counts, key=lambda latin: (latin.isupper() or latin.islower(), -counts[latin], latin))


def _commonest(values: list[str]) -> str:
    return max(sorted(set(values)), key=values.count)


def _types(types: list[str]) -> str:
    """Washington is a place and a person, but one stray label among many makes no type."""
    ranked = sorted(set(types), key=lambda type: (-types.count(type), type))
    return " ".join(ranked[:1] + [type for type in ranked[1:] if types.count(type) >= _TYPE_SHARE * len(types)])
