"""Write transactions, and the clock that orders changes to the lexicon."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, case, update

from yinyi.db.engine.failures import DatabaseLockedError
from yinyi.db.identity import stable_id
from yinyi.db.schema import clock

PATIENCE = 60.0
"""How many seconds a writer waits for a locked SQLite file."""
POLL = 0.002
READ_TIMEOUT = "PRAGMA busy_timeout = 10000"


@contextmanager
def writing(engine: Engine, patience: float | None = None, *, durable: bool = True) -> Iterator[Connection]:
    """A transaction that commits if the block ends well.

    One that is not `durable` does not wait for the disk. A power cut may undo it, whole, so it is for work that the
    next run would do again.
    """
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            _begin_writing(connection, PATIENCE if patience is None else patience)
        elif patience is not None:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = {max(round(1000 * patience), 1)}")
        yield connection


@contextmanager
def snapshot(engine: Engine) -> Iterator[Connection]:
    """A connection whose queries all see the same moment."""
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


@contextmanager
def streaming(engine: Engine) -> Iterator[Connection]:
    """A snapshot for one pass over a whole table. SQLite then sorts in small pieces, and caches little."""
    with snapshot(engine) as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA cache_size = -8192")
            connection.exec_driver_sql("PRAGMA threads = 2")
            connection.detach()  # It is closed at the end, with the cursors of a writer that failed.
        yield connection


def advance_clock(connection: Connection) -> int:
    """Lock the lexicon until the transaction ends. The time returned is later than that of any change before it."""
    now = time.time_ns() // 1000
    later = case((clock.c.at < now, now), else_=clock.c.at + 1)
    return int(connection.execute(update(clock).values(at=later).returning(clock.c.at)).scalar_one())


def take_turns(connection: Connection, name: str) -> None:
    """Wait for other transactions that took this name, and hold it to the end. SQLite has only one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({stable_id(name)})")


def _begin_writing(connection: Connection, patience: float) -> None:
    # SQLite's own wait is deaf to Ctrl-C, and sleeps through the gaps between a busy writer's transactions.
    deadline = time.monotonic() + patience
    connection.exec_driver_sql("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return
            except DatabaseLockedError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(POLL)
    finally:
        if not connection.invalidated:
            connection.exec_driver_sql(READ_TIMEOUT)
