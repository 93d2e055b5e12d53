"""What the page's filter bar asks for.

Each order has an index that also carries every column that a filter tests. However little a filter matches, the worst
that it costs is one pass over that index.
"""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, and_, exists, false, select

from yinyi.db.schema import entries, skips
from yinyi.lexicons.entry import DOUBTFUL, MINED, STATUSES, SUGGESTED
from yinyi.lexicons.selection import Selection, side_of
from yinyi.review.fields import Fields
from yinyi.review.sample import waiting_in_sample

UNJUDGED = (MINED, DOUBTFUL, SUGGESTED)
OPEN, SKIPPED, SAMPLE = "open", "skipped", "sample"

_STATUSES = {OPEN: UNJUDGED, SKIPPED: UNJUDGED, "all": STATUSES} | {status: (status,) for status in STATUSES}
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

    def condition(self) -> ColumnElement[bool]:
        skipped = select(skips.c.entry_id).where(skips.c.reviewer == self.reviewer)
        not_skipped = ~exists(skipped.where(skips.c.entry_id == entries.c.id))
        if self.order == SAMPLE:
            return waiting_in_sample() & not_skipped
        origins, sites = (tuple(filter(None, [each])) for each in (self.origin, self.site))
        shared = Selection(_STATUSES[self.status], self.language, origins=origins, sites=sites, run=self.run)
        tests = [shared.condition()]
        if self.search:
            column, form = side_of(self.search)
            tests.insert(0, column.contains(form, autoescape=True) if form else false())
        if self.min_score is not None:
            tests.append(entries.c.score >= self.min_score)
        if self.max_score is not None:
            tests.append(entries.c.score <= self.max_score)
        if self.status == SKIPPED:
            tests.append(entries.c.id.in_(skipped))
        elif self.status == OPEN:
            tests.append(not_skipped)
        return and_(*tests)

    def sort_column(self) -> ColumnElement[float]:
        """Only the index by frequency carries the names, so a search goes in that order."""
        return _ORDERS["frequency" if self.search else self.order]

    def ordered_ids(self) -> Select[int]:
        matching = select(entries.c.id).where(self.condition())
        if self.order == SAMPLE:
            return matching.order_by(entries.c.id)
        return matching.order_by(self.sort_column().desc(), entries.c.id.desc())


def read_filter(request: Fields) -> Filter:
    fields = request.section("filter")
    return Filter(
        request.text("reviewer"),
        fields.choice("status", _STATUSES, OPEN),
        fields.choice("order", [*_ORDERS, SAMPLE], "doubt"),
        fields.text("search"),
        fields.number("min_score", 1),
        fields.number("max_score", 1),
        fields.text("origin"),
        fields.text("site"),
        fields.integer("run"),
        fields.text("language"),
    )
