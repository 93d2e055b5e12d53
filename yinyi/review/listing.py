"""Browsing and searching. Unlike the queue, a listing reserves nothing."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select, tuple_

from yinyi.db.engine.transactions import read_clock
from yinyi.db.schema import entries
from yinyi.errors import InputError
from yinyi.lexicons.entry import public_id
from yinyi.lexicons.query.selection import search_terms
from yinyi.review.filters import SAMPLE, Filter
from yinyi.review.rows import Row, rows_by_id

PAGE = 50


@dataclass(frozen=True, slots=True)
class PageEnd:
    """Where a page ended. Verdicts given since then shift no later page."""

    value: float
    id: str


@dataclass(frozen=True, slots=True)
class Listing:
    rows: list[Row]
    next: PageEnd | None


@dataclass(frozen=True, slots=True)
class Count:
    count: int
    as_of: int
    """The lexicon's clock. A bulk verdict leaves alone what has changed since its reviewer saw the count."""


def list_entries(connection: Connection, wanted: Filter, after: tuple[float, int] | None = None) -> Listing:
    """A page of the entries. A search lists whole matches before the names that only contain the text."""
    if wanted.order == SAMPLE:
        raise InputError("the random sample is a queue, and cannot be listed")
    column = wanted.sort_column()
    query = wanted.ordered_ids().add_columns(column.label("value")).limit(PAGE)
    exact = [] if after or not wanted.search else _exact_matches(connection, wanted)
    if after:
        value, id = after
        last = tuple_(value if column is entries.c.doubt else int(value), id, types=[column.type, entries.c.id.type])
        query = query.where(tuple_(column, entries.c.id) < last)
    found = connection.execute(query).all()
    ids = list(dict.fromkeys([*exact, *(each.id for each in found)]))
    end = PageEnd(found[-1].value, public_id(found[-1].id)) if len(found) == PAGE else None
    return Listing(rows_by_id(connection, ids), end)


def count_entries(connection: Connection, wanted: Filter) -> Count:
    as_of = read_clock(connection)
    return Count(connection.scalar(select(func.count()).select_from(entries).where(wanted.condition())) or 0, as_of)


def _exact_matches(connection: Connection, wanted: Filter) -> list[int]:
    whole = (column == form for column, form in search_terms(wanted.search or ""))
    return list(connection.scalars(wanted.ordered_ids().where(*whole).limit(PAGE)))
