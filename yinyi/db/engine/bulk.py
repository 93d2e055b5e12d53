"""Statements on many rows, alike on both databases."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, func, select

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

Value = TypeVar("Value")

_ROWS_A_STATEMENT = 50
"""SQLite opens each index once for a statement, which is a third of the cost of a single row."""


def insert_rows(
    connection: Connection,
    table: Table,
    columns: Sequence[str],
    rows: Sequence[tuple[Any, ...]],
    *,
    on_conflict: str = "",
) -> None:
    """Hand tuples straight to the driver, several times faster than dictionaries through SQLAlchemy."""
    names = ", ".join(f'"{column}"' for column in columns)
    conflict = f" ON CONFLICT {on_conflict}" if on_conflict else ""
    is_sqlite = connection.dialect.name == "sqlite"
    marks = f"({', '.join(['?' if is_sqlite else '%s'] * len(columns))})"
    if is_sqlite and len(rows) >= _ROWS_A_STATEMENT:
        # FAIL spares SQLite a journal for each statement. The caller's transaction is rolled back all the same.
        values, whole = ", ".join([marks] * _ROWS_A_STATEMENT), len(rows) - len(rows) % _ROWS_A_STATEMENT
        joined = [tuple(chain.from_iterable(chunk)) for chunk in chunks(rows[:whole], _ROWS_A_STATEMENT)]
        connection.exec_driver_sql(f"INSERT OR FAIL INTO {table.name} ({names}) VALUES {values}{conflict}", joined)
        rows = rows[whole:]
    if rows:
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES {marks}{conflict}", list(rows))


def overwriting(columns: Iterable[str]) -> str:
    """The `on_conflict` that replaces these columns of the row with the same id."""
    return "(id) DO UPDATE SET " + ", ".join(f'"{name}" = excluded."{name}"' for name in columns if name != "id")


def upsert(connection: Connection, table: Table) -> "sqlite.Insert | postgresql.Insert":
    """An INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def among(connection: Connection, column: ColumnElement[Any], values: Collection[int | str]) -> ColumnElement[bool]:
    """`column IN values`, as one parameter however many the values are."""
    if connection.dialect.name == "sqlite":
        listed = func.json_each(json.dumps(list(values), ensure_ascii=False)).table_valued("value")
        return column.in_(select(listed.c.value))
    from sqlalchemy import ARRAY, any_, literal

    return column == any_(literal(list(values), ARRAY(column.type)))


def chunks(values: Iterable[Value], size: int = 5000) -> Iterator[list[Value]]:
    rest = iter(values)
    while chunk := list(islice(rest, size)):
        yield chunk
