"""Browsing and searching. Unlike the queue, a listing reserves nothing."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select, tuple_

from yinyi.db.schema import entries
from yinyi.errors import InputError
from yinyi.lexicons.entry import public_id
from yinyi.lexicons.query.selection import search_terms
from yinyi.review.filters import SAMPLE, Filter
from yinyi.review.rows import Row, read_clock, rows_by_id

PAGE = 50


@dataclass(frozen=True, slots=True)
class Place:
    """Where a page ended. Verdicts given since then shift no later page."""

    value: float
    id: str


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Row]
    next: Place | None


@dataclass(frozen=True, slots=True)
class Count:
    count: int
    as_of: int
    """The lexicon's clock. A bulk verdict leaves alone what has changed since its reviewer saw the count."""


def list_entries(connection: Connection, wanted: Filter, after: tuple[float, int] | None = None) -> Page:
    """A search lists the names that match whole before those that contain the text."""
    if wanted.order == SAMPLE:
        raise InputError("the random sample is a queue, and cannot be listed")
    key = (wanted.sort_column(), entries.c.id)
    query = wanted.ordered_ids().add_columns(key[0]).limit(PAGE)
    exact = [] if after or not wanted.search else _exact_matches(connection, wanted)
    if after:
        value = after[0] if key[0] is entries.c.doubt else int(after[0])
        query = query.where(tuple_(*key) < tuple_(value, after[1], types=[column.type for column in key]))
    found = connection.execute(query).all()
    ids = list(dict.fromkeys([*exact, *(id for id, _ in found)]))
    end = Place(found[-1][1], public_id(found[-1][0])) if len(found) == PAGE else None
    return Page(rows_by_id(connection, ids), end)


def count_entries(connection: Connection, wanted: Filter) -> Count:
    as_of = read_clock(connection)
    return Count(connection.scalar(select(func.count()).select_from(entries).where(wanted.condition())) or 0, as_of)


def _exact_matches(connection: Connection, wanted: Filter) -> list[int]:
    whole = (column == form for column, form in search_terms(wanted.search or ""))
    return list(connection.scalars(wanted.ordered_ids().where(*whole).limit(PAGE)))
