"""What an entry's own mentions say of it. The result does not depend on their order."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import attrgetter, itemgetter
from typing import NamedTuple

from yinyi.established.table import established_names
from yinyi.lexicons.regions import format_regions
from yinyi.mining.mention import ACCEPTED, UNMATCHED
from yinyi.text.characters import NAME_DOT
from yinyi.text.cleaning import mend

MARGIN = 4
"""How many characters on either side of the native span a mention's `surroundings` has."""

# In log-odds. Every mention of a pair has the same sounds, so repetition can confirm that the two names belong
# together and where they end, but not that one renders the other. Each gain therefore levels off.
ONCE_ONLY = 0.5
FROM_PASSAGES = 1.0
FROM_SITES = 0.6
_TYPE_SHARE = 0.2
_FAMOUS, _FAMOUS_SURNAME = 15, 30
"""The fame from which a name keeps its own type inside another. Almost any word is somebody's surname."""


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
_DATE, _WHOLE = attrgetter("date"), attrgetter("whole")
_VOTED = attrgetter("score", "latin", "origin", "kind", "type", "site")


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

    @property
    def pair(self) -> tuple[str, str, str]:
        return self.language, self.latin, self.native


@lru_cache(1 << 14)  # The miner rounds its scores.
def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))


def probability(odds: float) -> float:
    return round(1 / (1 + math.exp(-odds)), 4)


def unseen(language: str, latin: str, native: str) -> Tally:
    """The tally of a pair with no mentions."""
    return Tally(language, latin, native, 0, 0, 0.0, 0.0, "", "", True, None, None, "", "", "", "", True, False)


def tally(mentions: Sequence[StoredMention]) -> Tally:
    """An entry's tally. If it is accepted by sound, only those mentions count, so whole names never change it."""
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
    """The tally of mentions that are all by sound, or all of whole names. The best of each passage speaks for it."""
    ranked = sorted(mentions, key=_RANK)
    best = ranked[-1]
    passages = {mention.passage: mention for mention in ranked}.values()
    scores, latins, origins, kinds, types, sites = zip(*map(_VOTED, passages), strict=True)
    regions = [region for _, region in {(each.passage, each.region) for each in mentions if each.region}]
    dates = sorted(filter(None, map(_DATE, mentions))) or [None]
    # A story that ten sites reprint is one passage, and so speaks for one site.
    site_count = len(set(sites))
    voted_types = _types(list(filter(None, types)))
    return Tally(
        best.language,
        _usual_spelling(latins),
        mend(best.native),
        len(passages),
        site_count,
        round(best.score, 4),
        _pool(tuple(filter(None, scores)), site_count),
        _origin(_commonest(list(compress(origins, scores)) or origins), _commonest(kinds), best.latin, best.native),
        format_regions({region: regions.count(region) for region in set(regions)}),
        any(map(_WHOLE, mentions)),
        dates[0],
        dates[-1],
        best.term,
        best.surroundings,
        _commonest(kinds),
        voted_types if best.whole_name else _own_types(voted_types, best.latin, best.native),
        not best.whole_name,
        best.whole_name,
    )


def _origin(heard: str, kind: str, latin: str, native: str) -> str:
    """Putin reads as 蒲亭 in Mandarin only by chance: the table has his full name with a dot, as it has foreigners'."""
    if heard in ("foreign", UNMATCHED, "") or kind != "sound" or len(native) < 2 or NAME_DOT in native:
        return heard
    for name, _ in established_names().by_native(native):
        is_bearer = name.type == "person" and name.latin.rpartition(" ")[2] == latin.rpartition(" ")[2]
        if is_bearer and any(form.language == "zh" and NAME_DOT in form.simplified for form in name.forms):
            return "foreign"
    return heard


def _own_types(inherited: str, latin: str, native: str) -> str:
    """A word has the types of the names around it, unless it is a famous name itself: Maryland is no university."""
    if inherited.startswith(("person", "term")):
        return inherited
    known = [
        name.type
        for name in established_names().by_latin(latin)
        if name.type and name.fame >= (_FAMOUS_SURNAME if name.is_word else _FAMOUS) and name.form_of(native)
    ]
    return " ".join([type for type in inherited.split() if type in known] or known[:1]) or inherited


def _tally_one(only: StoredMention) -> Tally:
    """The tally of one mention, which is all that most entries have."""
    score, whole, latin, native, origin, term, around, kind, type, whole_name, language, _, _, region, date, _ = only
    pooled, origin = _pool_one(score), _origin(origin, kind, latin, native)
    own = (round(score, 4), pooled, origin, f"{region}:1" if region else "", whole, date, date, term, around)
    types = type if whole_name else _own_types(type, latin, native)
    return Tally(language, mend(latin), mend(native), 1, 1, *own, kind, types, not whole_name, whole_name)


@lru_cache(1 << 14)
def _pool_one(score: float) -> float:
    return _pool([score], 1) if score else 0.0


def _pool(scores: Sequence[float], sites: int) -> float:
    """An entry's score, from that of each distinct passage."""
    if not scores:
        return 0.0
    odds = list(map(log_odds, scores))
    # The best of many tries flatters a pair, and their mean holds its poor contexts against it.
    typical = (max(odds) + math.fsum(odds) / len(odds)) / 2
    accepted = sum(score >= ACCEPTED for score in scores)
    recurrence = FROM_PASSAGES * (1 - 1 / accepted) if accepted else 0.0
    return probability(typical + recurrence + FROM_SITES * (1 - 1 / sites) - ONCE_ONLY / len(scores))


def _usual_spelling(spellings: Sequence[str]) -> str:
    """The commonest spelling, but Obama goes before the OBAMA of headlines and the obama of tags."""
    if len(set(spellings)) == 1:
        return mend(spellings[0])
    counts = Counter(map(mend, spellings))
    return min(counts, key=lambda latin: (latin.isupper() or latin.islower(), -counts[latin], latin))


def _commonest(values: Sequence[str]) -> str:
    return values[0] if values.count(values[0]) == len(values) else max(sorted(set(values)), key=values.count)


def _types(types: list[str]) -> str:
    """An entry's types. Washington is a place and a person, but one stray label among many makes no type."""
    if len(set(types)) <= 1:
        return "".join(types[:1])
    ranked = sorted(set(types), key=lambda type: (-types.count(type), type))
    return " ".join(ranked[:1] + [type for type in ranked[1:] if types.count(type) >= _TYPE_SHARE * len(types)])
