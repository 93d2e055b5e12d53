"""The page's one filter, which the list, the count, a bulk verdict and a download all read.

Each order has an index that also carries the columns of the usual filters. However little these match, the worst that
they cost is one pass over that index. A search or a site is dearer to test, so its entries are looked up first. If
they are few, only they are sorted; if they are many, a walk in order soon meets enough of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from sqlalchemy import ColumnElement, CompoundSelect, Connection, FromClause, Select, and_, exists, false, select

from yinyi.db.engine.bulk import among
from yinyi.db.lexicon.verdicts import holding
from yinyi.db.schema import documents, entries, mentions, skips, verdicts
from yinyi.errors import InputError
from yinyi.lexicons.entry import ABSENT, DOUBTFUL, MINED, STATUSES, SUGGESTED, TRUSTED
from yinyi.lexicons.query.options import Option
from yinyi.lexicons.query.selection import Selection, Test, is_on, search_terms, seen_on
from yinyi.review.sample import waiting_in_sample

UNJUDGED = (MINED, DOUBTFUL, SUGGESTED)
OPEN, SKIPPED, SAMPLE = "open", "skipped", "sample"
FEW_NAMES, FEW_MENTIONS = 300, 6000
"""With this many matches among a million entries, sorting them costs as much as a walk in order."""

_STATUSES = {OPEN: UNJUDGED, SKIPPED: UNJUDGED, "unjudged": UNJUDGED, "trusted": TRUSTED, "all": (*STATUSES, ABSENT)}
_STATUSES |= {status: (status,) for status in STATUSES}
_QUEUED = (OPEN, *UNJUDGED)
"""The statuses that leave out what the reviewer has skipped."""
_ORDERS = {"doubt": entries.c.doubt, "frequency": entries.c["count"], "newness": entries.c.added_at}


@dataclass(frozen=True, slots=True)
class Narrowing:
    """A search or a site, as two conditions that mean the same."""

    for_some: Test
    """The condition that is quicker at finding the first matches in order."""
    for_all: Test


@dataclass(frozen=True, slots=True)
class Filter(Selection):
    """The filters of an export, with an order and one reviewer's skips.

    Unlike an export, it bounds the scores of verified pairs too, and takes in every kind of name by default.
    """

    statuses: tuple[str, ...] = UNJUDGED
    status: Annotated[str, Option(choices=tuple(_STATUSES))] = OPEN
    order: Annotated[str, Option(choices=(*_ORDERS, SAMPLE))] = "doubt"
    """`sample` takes no other filter: a filtered sample would not be one of the lexicon."""
    reviewer: str = ""
    narrowings: tuple[Narrowing, ...] = ()

    def condition(self, state: FromClause = entries, *, first_few: bool = False) -> Test:
        skipped = select(skips.c.entry_id).where(skips.c.reviewer == self.reviewer)
        not_skipped = ~exists(skipped.where(skips.c.entry_id == entries.c.id))
        if self.order == SAMPLE:
            return waiting_in_sample() & not_skipped
        tests = [] if self.min_score is None else [entries.c.score >= self.min_score]
        tests.append(Selection.condition(replace(self, min_score=None, sites=(), search=None, all_names=None), state))
        tests += [each.for_some if first_few else each.for_all for each in self.narrowings]
        if self.min_score is not None or self.max_score is not None:
            tests.append(has_score())
        if ABSENT in self.statuses:  # A pair that re-mining has dropped is still worth finding for its note.
            tests.append((entries.c.status != ABSENT) | holding("note").is_not(None))
        if self.status == SKIPPED:
            tests.append(entries.c.id.in_(skipped))
        elif self.status in _QUEUED:
            tests.append(not_skipped)
        return and_(*tests)

    def is_queue(self) -> bool:
        return self.order == SAMPLE or self.status in _QUEUED

    def wants_verdict(self) -> Test:
        return waiting_in_sample() if self.order == SAMPLE else entries.c.status.in_(UNJUDGED)

    def sort_column(self) -> ColumnElement[float]:
        """The column to order by. A search goes by frequency, since only that index carries the names."""
        return _ORDERS["frequency" if self.search else self.order]

    def ordered_ids(self) -> Select[int]:
        matching = select(entries.c.id).where(self.condition(first_few=True))
        if self.order == SAMPLE:
            return matching.order_by(entries.c.id)
        return matching.order_by(self.sort_column().desc(), entries.c.id.desc())


def has_score() -> Test:
    """The test for entries that the miner has scored, as it has not one that was only added or imported."""
    return (entries.c.origin != "") & (entries.c.status != ABSENT)


def read_filter(connection: Connection, written: Mapping[str, Any], reviewer: str) -> Filter:
    """The filter that the page's address gives."""
    try:
        wanted = Filter.parse(written)
    except InputError as error:
        raise InputError(f"the filter's {error}") from None
    narrowings = [_containing(connection, wanted.search)] if wanted.search else []
    narrowings += [_mined_on(connection, wanted.sites)] if wanted.sites else []
    return replace(wanted, statuses=_STATUSES[wanted.status], reviewer=reviewer, narrowings=tuple(narrowings))


def _containing(connection: Connection, text: str) -> Narrowing:
    contains = and_(*[column.contains(form, autoescape=True) for column, form in search_terms(text)] or [false()])
    return _few(connection, select(entries.c.id).where(contains), FEW_NAMES) or Narrowing(contains, contains)


def _mined_on(connection: Connection, sites: tuple[str, ...]) -> Narrowing:
    # Stored names, unlike those that were typed, can be found by the index.
    names = connection.scalars(select(documents.c.site).where(is_on(sites)).distinct()).all()
    own = select(mentions.c.entry_id).join(documents, mentions.c.document_id == documents.c.id)
    corrected = entries.c.id.in_(select(verdicts.c.entry_id).where(verdicts.c.other_id >= 0))
    ids = own.where(documents.c.site.in_(names)).union_all(
        select(entries.c.id).where(corrected, seen_on(sites)).correlate(None)
    )
    return _few(connection, ids, FEW_MENTIONS) or Narrowing(seen_on(sites), entries.c.id.in_(ids))


def _few(connection: Connection, ids: Select[int] | CompoundSelect[int], most: int) -> Narrowing | None:
    found = connection.scalars(ids.limit(most + 1)).all()
    listed = among(connection, entries.c.id, found)
    return Narrowing(listed, listed) if len(found) <= most else None
