"""Gathering the listings by whom or what they name. Namesakes stay apart if their spellings or types differ."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from yinyi.text.characters import NAME_DOT
from yinyi.text.folding import latin_form, native_form
from yinyi.training.established.listing import (
    FAINT,
    SURE,
    WORD,
    Listing,
    Spelling,
    Weights,
    generic_ending,
    is_club,
)

folded = lru_cache(None)(native_form)
_LIKELIEST_TYPES = ("person", "organisation", "place", "product", "work", "other")
_NOTED, _OUTSHINING = 8, 3


@dataclass(slots=True)
class Evidence:
    """For one spelling of one name, in both scripts."""

    written: list[str] = field(default_factory=list)
    listed: dict[str, Weights] = field(default_factory=dict)
    """By source. A source that repeats itself says no more."""
    glosses: tuple[int, ...] = (0, 0, 0)
    uses: tuple[float, ...] = (0, 0, 0)
    """For each region, this name's part of the documents that have the spelling, glossed or not."""
    weights: Weights = (0, 0, 0)
    """The sum of `listed`."""
    fame: float | None = None
    """Of those who bear a word in this spelling, if only their full names give it."""

    def add(self, source: str, spelling: Spelling) -> None:
        self.written.append(spelling.native)
        self.weigh(source, spelling.weights)
        if any(spelling.glosses):
            self.glosses = tuple(map(max, self.glosses, spelling.glosses))

    def weigh(self, source: str, weights: Weights) -> None:
        if not self.listed:
            self.listed[source] = self.weights = weights
        elif (held := self.listed.get(source, (0, 0, 0))) != weights:
            self.listed[source] = max(held[0], weights[0]), max(held[1], weights[1]), max(held[2], weights[2])
            cn, tw, hk = map(sum, zip(*self.listed.values(), strict=True))
            self.weights = cn, tw, hk

    def absorb(self, other: "Evidence", factor: float = 1) -> None:
        for source, (cn, tw, hk) in other.listed.items():
            self.weigh(source, (factor * cn, factor * tw, factor * hk))
        self.written += other.written
        self.glosses = tuple(map(max, self.glosses, other.glosses))


@dataclass(slots=True, eq=False)
class Bearer:
    latin: str
    type: str | None
    qualifier: str = ""
    links: float = 0
    """The fame that the sources give."""
    title: str | None = None
    country: str = ""
    votes: dict[tuple[str, str], float] = field(default_factory=dict)
    """By type and source."""
    hanja: str = ""
    """A Korean's name in Chinese characters."""
    is_doubtful: bool = False
    """So far only a title that may be an ordinary word."""
    aliases: set[str] = field(default_factory=set)
    spellings: defaultdict[str, Evidence] = field(default_factory=lambda: defaultdict(Evidence))
    """By folded form."""

    def take(self, listing: Listing) -> None:
        self.links, self.country = max(self.links, listing.fame), self.country or listing.country
        self.aliases.update(listing.aliases)
        for spelling in listing.spellings:
            self.spellings[folded(spelling.native)].add(listing.source, spelling)

    def count_vote(self, listing: Listing) -> None:
        """The better known an article is, the more it takes to give it a type."""
        if listing.type and self.type != WORD:
            key = listing.type, listing.source
            self.votes[key] = max(self.votes.get(key, 0), listing.vote)
            self.type = self.voted_type(0 if not self.title else SURE if self.links >= _NOTED else 2 * FAINT)

    def voted_type(self, least: float) -> str | None:
        totals = dict.fromkeys(_LIKELIEST_TYPES, 0.0)
        for (kind, _), vote in self.votes.items():
            totals[kind] += vote
        best = max(totals, key=totals.__getitem__)
        return best if totals[best] and totals[best] >= least else None

    @property
    def glosses(self) -> int:
        return sum(sum(each.glosses) for each in self.spellings.values())

    @property
    def uses(self) -> float:
        return sum(sum(each.uses) for each in self.spellings.values())

    @property
    def fame(self) -> float:
        return fame_of(self.links, self.glosses, self.uses)


def fame_of(links: float, glosses: int, uses: float) -> float:
    """The encyclopedias know the past and the press the present, and either makes a name famous."""
    in_press = 3.5 * math.log2(1 + glosses) + 2.5 * math.log2(1 + uses)
    return max(links, in_press) + 0.3 * min(links, in_press)


Bearers = dict[str, list[Bearer]]
"""By folded Latin name."""


def gather(listings: Iterable[Listing], bearers: Bearers) -> None:
    for listing in listings:
        namesakes = bearers.setdefault(latin_form(listing.latin), [])
        if listing.type == WORD:
            # A surname's spellings hold for the town of that name too, if they are spelt alike.
            forms = {folded(spelling.native) for spelling in listing.spellings}
            alike = (each for each in namesakes if each.type not in (WORD, "work") and forms & each.spellings.keys())
            if bearer := max(alike, key=lambda each: each.links, default=None):
                bearer.take(listing)
            if bearer or not listing.only_adds or any(each.type == WORD for each in namesakes):
                word_bearer(listing.latin, bearers).take(listing)
        elif bearer := _bearer_of(listing, [each for each in namesakes if not _is_surely_other(listing, each)]):
            bearer.take(listing)
            bearer.count_vote(listing)
            bearer.is_doubtful &= listing.only_adds
        elif listing.title or not listing.only_adds:
            namesakes.append(Bearer(listing.latin, listing.type, listing.qualifier, title=listing.title))
            namesakes[-1].take(listing)
            namesakes[-1].count_vote(listing)
            namesakes[-1].is_doubtful = listing.only_adds


def word_bearer(latin: str, bearers: Bearers) -> Bearer:
    """The surname or given name that is spelt so, which is added if it is new."""
    namesakes = bearers.setdefault(latin_form(latin), [])
    if not (word := next((each for each in namesakes if each.type == WORD), None)):
        namesakes.append(word := Bearer(latin, WORD))
    return word


def every(bearers: Bearers) -> Iterator[Bearer]:
    return (bearer for namesakes in bearers.values() for bearer in namesakes)


def _is_surely_other(listing: Listing, bearer: Bearer) -> bool:
    if bearer.type == WORD:
        return bool(listing.type)
    if listing.title and bearer.title and listing.title != bearer.title and "work" in (listing.type, bearer.type):
        return listing.type != bearer.type
    if listing.title and bearer.title and is_club(listing.title) != is_club(bearer.title):
        return True
    # The firm's title is Saturn Corporation because Saturn is something else.
    is_firm = listing.source == "wikipedia" and listing.title and listing.aliases and not listing.qualifier
    if is_firm and listing.type == "organisation" and bearer.title == bearer.latin and bearer.links >= _NOTED:
        return True
    # Flo Rida is not Florida.
    if (" " in listing.latin) != (" " in bearer.latin):
        written = [each.native for each in listing.spellings] + [each.written[0] for each in bearer.spellings.values()]
        return any(NAME_DOT in text for text in written)
    return False


def _bearer_of(listing: Listing, namesakes: list[Bearer]) -> Bearer | None:
    if not namesakes:
        return None
    if same := next((each for each in namesakes if listing.title and each.title == listing.title), None):
        return same
    forms = [folded(spelling.native) for spelling in listing.spellings]
    cores = set(map(core_of, forms))

    def fit(bearer: Bearer) -> tuple[bool, bool, int, bool, float]:
        shared = sum(form in bearer.spellings for form in forms)
        is_akin = bool(shared) or (_may_be(listing, bearer) and not cores.isdisjoint(map(core_of, bearer.spellings)))
        is_first = forms[0] in bearer.spellings
        return is_akin, is_first and _may_be(listing, bearer), shared, _may_be(listing, bearer), bearer.links

    best = max(namesakes, key=fit)
    # A bare name means the famous San Diego, though the one in Texas has more of these spellings.
    famous = max((each for each in namesakes if fit(each)[0] and fit(each)[3]), key=_links, default=best)
    if not (listing.title or listing.qualifier) and best.qualifier and famous.links >= _OUTSHINING * best.links:
        return famous
    # A film that is named after a person or a town does not lend them its other titles.
    if fit(best)[0] and (_may_be(listing, best) or listing.type not in ("work", "product")):
        return best
    candidates = [each for each in namesakes if _may_be(listing, each) and not each.is_doubtful]
    if listing.latin.isupper():  # USA is not Usa in Japan.
        candidates = [each for each in candidates if each.latin == listing.latin and each.type != "work"]
    # Articles and labels name one thing each, and only long names are seldom shared.
    is_one_thing = listing.title or listing.source in ("wikipedia", "wikidata", "jmnedict", "natural-earth", "ror")
    is_short = " " not in listing.latin or (listing.type == "person" and len(listing.spellings[0].native) <= 4)
    if listing.only_adds or (is_one_thing and (is_short or listing.qualifier)):
        return None
    return max(candidates, key=lambda each: each.links * (0.2 if each.type == "work" else 1), default=None)


def _may_be(listing: Listing, bearer: Bearer) -> bool:
    kinds = {listing.type, bearer.type}
    return len(kinds - {None}) <= 1 or kinds == {"organisation", "product"}


def core_of(form: str) -> str:
    """A spelling without the generic words that may be left out: 腾讯 of 腾讯控股有限公司."""
    length = generic_ending(form)[1]
    return core_of(form[:-length]) if length else form


def _links(bearer: Bearer) -> float:
    return bearer.links
