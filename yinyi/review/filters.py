"""What the page's filter bar asks for.

Each order has an index that also carries every column that a filter tests. However little a filter matches, the worst
that it costs is one pass over that index. The site is the exception: it is known only through an entry's mentions.
"""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Select, and_, exists, false, select

from yinyi.db.schema import documents, entries, mentions, skips
from yinyi.lexicons.entry import DOUBTFUL, MINED, STATUSES, SUGGESTED
from yinyi.lexicons.selection import Selection, seen_on, side_of
from yinyi.review.fields import Fields
from yinyi.review.sample import waiting_in_sample

UNJUDGED = (MINED, DOUBTFUL, SUGGESTED)
OPEN, SKIPPED, SAMPLE = "open", "skipped", "sample"
SMALL_SITE = 5000
"""Up to this many mentions, it is quicker to sort all of a site's entries than to test entries until enough fit."""

_STATUSES = {OPEN: UNJUDGED, SKIPPED: UNJUDGED, "unjudged": UNJUDGED, "all": STATUSES}
_STATUSES |= {status: (status,) for status in STATUSES}
_QUEUED = (OPEN, *UNJUDGED)
"""These leave out what the reviewer has skipped."""
_ORDERS = {"doubt": entries.c.doubt, "frequency": entries.c["count"], "newness": entries.c.added_at}


@dataclass(frozen=True, slots=True)
class Filter:
    reviewer: str
    status: str = OPEN
    order: str = "doubt"
    """Or `sample`, which takes no other filter: a filtered sample would not be one of the lexicon."""
    search: str = ""
    min_score: float | None = None
    max_score: float | None = None
    origin: str = ""
    site: str = ""
    run: int | None = None
    language: str = ""
    site_is_small: bool = False

    def condition(self, *, first_few: bool = False) -> ColumnElement[bool]:
        """`first_few` makes it quick at finding some matches in order, and slow at finding all."""
        skipped = select(skips.c.entry_id).where(skips.c.reviewer == self.reviewer)
        not_skipped = ~exists(skipped.where(skips.c.entry_id == entries.c.id))
        if self.order == SAMPLE:
            return waiting_in_sample() & not_skipped
        origins = (self.origin,) if self.origin else ()
        tests = [Selection(_STATUSES[self.status], self.language, origins=origins, run=self.run).condition()]
        if self.search:
            column, form = side_of(self.search)
            tests.insert(0, column.contains(form, autoescape=True) if form else false())
        if self.min_score is not None:
            tests.append(entries.c.score >= self.min_score)
        if self.max_score is not None:
            tests.append(entries.c.score <= self.max_score)
        if self.status == SKIPPED:
            tests.append(entries.c.id.in_(skipped))
        elif self.status in _QUEUED:
            tests.append(not_skipped)
        if self.site:
            one_by_one = first_few and not self.site_is_small
            tests.append(seen_on((self.site,)) if one_by_one else entries.c.id.in_(_mined_on(self.site)))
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


def read_filter(connection: Connection, request: Fields) -> Filter:
    fields = request.section("filter")
    site = fields.text("site")
    return Filter(
        request.text("reviewer"),
        fields.choice("status", _STATUSES, OPEN),
        fields.choice("order", [*_ORDERS, SAMPLE], "doubt"),
        fields.text("search"),
        fields.number("min_score", 1),
        fields.number("max_score", 1),
        fields.text("origin"),
        site,
        fields.integer("run"),
        fields.text("language"),
        bool(site) and connection.scalar(_mined_on(site).offset(SMALL_SITE).limit(1)) is None,
    )


def _mined_on(site: str) -> Select[int]:
    on_site = documents.c.site.in_([site, site.lower().removeprefix("www.")])
    return select(mentions.c.entry_id).join(documents, mentions.c.document_id == documents.c.id).where(on_site)
