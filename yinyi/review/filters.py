"""What the page's filter bar asks for.

Each order has an index that also carries the status, score, origin, run and language. However little these match, the
worst that they cost is one pass over that index. A search or a site is dearer to test, so its entries are looked up
first. If they are few, only they are sorted; if they are many, a walk in order soon meets enough of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Select, and_, exists, false, select

from yinyi.db.engine.bulk import among
from yinyi.db.schema import documents, entries, mentions, skips
from yinyi.lexicons.entry import DOUBTFUL, MINED, STATUSES, SUGGESTED
from yinyi.lexicons.query.selection import seen_on, side_of
from yinyi.review.requests import Request, Score, Whole, Words
from yinyi.review.sample import waiting_in_sample

UNJUDGED = (MINED, DOUBTFUL, SUGGESTED)
OPEN, SKIPPED, SAMPLE = "open", "skipped", "sample"
FEW_NAMES, FEW_MENTIONS = 300, 6000
"""Where the two ways cost about the same, in a million entries."""

_STATUSES = {OPEN: UNJUDGED, SKIPPED: UNJUDGED, "unjudged": UNJUDGED, "all": STATUSES}
_STATUSES |= {status: (status,) for status in STATUSES}
_QUEUED = (OPEN, *UNJUDGED)
"""These leave out what the reviewer has skipped."""
_ORDERS = {"doubt": entries.c.doubt, "frequency": entries.c["count"], "newness": entries.c.added_at}


class Wanted(Request):
    status: Literal["open", "skipped", "unjudged", "all", "verified", "mined", "doubtful", "suggested", "rejected"] = (
        "open"
    )
    order: Literal["doubt", "frequency", "newness", "sample"] = "doubt"
    search: Words = ""
    site: Words = ""
    origin: Words = ""
    language: Words = ""
    min_score: Score | None = None
    max_score: Score | None = None
    run: Whole | None = None


@dataclass(frozen=True, slots=True)
class Narrowing:
    """A search or a site, as two conditions that mean the same."""

    for_some: ColumnElement[bool]
    """The quicker at finding the first matches in order."""
    for_all: ColumnElement[bool]


@dataclass(frozen=True, slots=True)
class Filter:
    reviewer: str
    status: str
    order: str
    """Or `sample`, which takes no other filter: a filtered sample would not be one of the lexicon."""
    search: str
    tests: tuple[ColumnElement[bool], ...]
    narrowings: tuple[Narrowing, ...]

    def condition(self, *, first_few: bool = False) -> ColumnElement[bool]:
        skipped = select(skips.c.entry_id).where(skips.c.reviewer == self.reviewer)
        not_skipped = ~exists(skipped.where(skips.c.entry_id == entries.c.id))
        if self.order == SAMPLE:
            return waiting_in_sample() & not_skipped
        # SQLite tests in this order, and most entries pass the status.
        tests = [*self.tests, entries.c.status.in_(_STATUSES[self.status])]
        tests += [each.for_some if first_few else each.for_all for each in self.narrowings]
        if self.status == SKIPPED:
            tests.append(entries.c.id.in_(skipped))
        elif self.status in _QUEUED:
            tests.append(not_skipped)
        return and_(*tests)

    def is_queue(self) -> bool:
        return self.order == SAMPLE or self.status in _QUEUED

    def wants_verdict(self) -> ColumnElement[bool]:
        return waiting_in_sample() if self.order == SAMPLE else entries.c.status.in_(UNJUDGED)

    def sort_column(self) -> ColumnElement[float]:
        """Only the index by frequency carries the names, so a search goes in that order."""
        return _ORDERS["frequency" if self.search else self.order]

    def ordered_ids(self) -> Select[int]:
        matching = select(entries.c.id).where(self.condition(first_few=True))
        if self.order == SAMPLE:
            return matching.order_by(entries.c.id)
        return matching.order_by(self.sort_column().desc(), entries.c.id.desc())


def read_filter(connection: Connection, wanted: Wanted, reviewer: str) -> Filter:
    narrowers = ((_containing, wanted.search), (_mined_on, wanted.site))
    narrowings = tuple(narrow(connection, text) for narrow, text in narrowers if text)
    return Filter(reviewer, wanted.status, wanted.order, wanted.search, tuple(_tests(wanted)), narrowings)


def _tests(wanted: Wanted) -> Iterator[ColumnElement[bool]]:
    if wanted.max_score is not None:
        yield entries.c.score <= wanted.max_score
    if wanted.min_score is not None:
        yield entries.c.score >= wanted.min_score
    for name, value in (("run_id", wanted.run), ("origin", wanted.origin), ("language", wanted.language)):
        if value:
            yield entries.c[name] == value


def _containing(connection: Connection, text: str) -> Narrowing:
    column, form = side_of(text)
    contains = column.contains(form, autoescape=True) if form else false()
    return _few(connection, select(entries.c.id).where(contains), FEW_NAMES) or Narrowing(contains, contains)


def _mined_on(connection: Connection, site: str) -> Narrowing:
    on_site = documents.c.site.in_([site, site.lower().removeprefix("www.")])
    ids = select(mentions.c.entry_id).join(documents, mentions.c.document_id == documents.c.id).where(on_site)
    return _few(connection, ids, FEW_MENTIONS) or Narrowing(seen_on((site,)), entries.c.id.in_(ids))


def _few(connection: Connection, ids: Select[int], most: int) -> Narrowing | None:
    found = connection.scalars(ids.limit(most + 1)).all()
    listed = among(connection, entries.c.id, found)
    return Narrowing(listed, listed) if len(found) <= most else None
