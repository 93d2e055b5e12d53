"""Statements on many rows, alike on both databases."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import ARRAY, ColumnElement, Connection, CursorResult, Executable, Table, any_, func, literal, select

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

Value = TypeVar("Value")

_ROWS_A_STATEMENT = 50
"""SQLite opens each index once for a statement, which is a third of the cost of a single row."""
_ROWS_TO_STAGE = 200
"""COPY takes no ON CONFLICT, so this many rows or more go through a temporary table."""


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
    into, conflict = f"INTO {table.name} ({names})", f" ON CONFLICT {on_conflict}" if on_conflict else ""
    is_sqlite = connection.dialect.name == "sqlite"
    marks = f"({', '.join(['?' if is_sqlite else '%s'] * len(columns))})"
    if is_sqlite:
        # FAIL spares SQLite a journal for each statement. The caller's transaction is rolled back all the same.
        size = _ROWS_A_STATEMENT
        if whole := len(rows) - len(rows) % size:
            joined = [tuple(chain.from_iterable(chunk)) for chunk in chunks(rows[:whole], size)]
            connection.exec_driver_sql(f"INSERT OR FAIL {into} VALUES {', '.join([marks] * size)}{conflict}", joined)
            rows = rows[whole:]
    elif len(rows) > 1 and not on_conflict:
        connection.exec_driver_sql(f"COPY {table.name} ({names}) FROM STDIN", list(rows))
        return
    elif len(rows) >= _ROWS_TO_STAGE and _may_stage(connection, rows, on_conflict):
        connection.exec_driver_sql(f"CREATE TEMPORARY TABLE staged AS SELECT {names} FROM {table.name} WITH NO DATA")
        connection.exec_driver_sql("COPY staged FROM STDIN", list(rows))
        connection.exec_driver_sql(f"INSERT {into} SELECT * FROM staged{conflict}; DROP TABLE staged")
        return
    if rows:
        connection.exec_driver_sql(f"INSERT {into} VALUES {marks}{conflict}", list(rows))


def insert_alike(
    connection: Connection,
    table: Table,
    columns: Sequence[str],
    rows: Sequence[tuple[Any, ...]],
    shared: Mapping[str, Any],
) -> None:
    """As `insert_rows`, for rows that all have the `shared` values too. SQLite is given those once for many rows."""
    values = tuple(shared.values())
    whole = len(rows) - len(rows) % _ROWS_A_STATEMENT if connection.dialect.name == "sqlite" else 0
    if whole:
        names = ", ".join(f'"{column}"' for column in (*shared, *columns))
        listed = ", ".join([f"({', '.join('?' * len(columns))})"] * _ROWS_A_STATEMENT)
        statement = f"INSERT OR FAIL INTO {table.name} ({names}) SELECT {'?, ' * len(values)}* FROM (VALUES {listed})"
        joined = [tuple(chain(values, *chunk)) for chunk in chunks(rows[:whole], _ROWS_A_STATEMENT)]
        connection.exec_driver_sql(statement, joined)
    insert_rows(connection, table, (*shared, *columns), [values + row for row in rows[whole:]])


@contextmanager
def first_filling(connection: Connection, table: Table) -> Iterator[bool]:
    """Tells whether a table is empty. SQLite then builds its indexes after the block, by sorting, unseen by readers."""
    is_empty = connection.execute(select(table).limit(1)).first() is None
    indexes = table.indexes if is_empty and connection.dialect.name == "sqlite" else ()
    for index in indexes:
        index.drop(connection)
    yield is_empty
    for index in indexes:
        index.create(connection)


def _may_stage(connection: Connection, rows: Sequence[tuple[Any, ...]], on_conflict: str) -> bool:
    """Whether the rows may go through a temporary table. One statement cannot update a row twice."""
    if "UPDATE" in on_conflict and not (on_conflict.startswith("(id)") and len({row[0] for row in rows}) == len(rows)):
        return False
    return bool(connection.scalar(select(func.has_database_privilege(func.current_database(), "TEMPORARY"))))


def copy_rows(cursor: Any, statement: str, rows: Sequence[tuple[Any, ...]], _context: object) -> bool:
    """SQLAlchemy's `do_executemany` hook for PostgreSQL's COPY, so that its failures are explained like any other."""
    if not statement.startswith("COPY "):
        return False
    with cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row(row)
    return True


def overwriting(columns: Iterable[str], key: str = "id") -> str:
    """The `on_conflict` that replaces these columns of the row with the same key."""
    return f"({key}) DO UPDATE SET " + ", ".join(f'"{name}" = excluded."{name}"' for name in columns if name != key)


def stream_rows(connection: Connection, query: Executable, at_once: int = 5000) -> CursorResult[*tuple[Any, ...]]:
    """The rows of a query, of which only so many are in memory at once."""
    return connection.execute(query, execution_options={"yield_per": at_once})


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
    return column == any_(literal(list(values), ARRAY(column.type)))


def chunks(values: Iterable[Value], size: int = 5000) -> Iterator[list[Value]]:
    rest = iter(values)
    while chunk := list(islice(rest, size)):
        yield chunk
