"""Write transactions, and the clock that orders changes to the lexicon."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from sqlalchemy import Connection, Engine, case, select, update

from yinyi.db.engine.failures import DatabaseLockedError, DatabaseUnavailableError
from yinyi.db.engine.locks import holding_locks
from yinyi.db.identity import stable_id
from yinyi.db.schema import clock

Result = TypeVar("Result")

PATIENCE = 60.0
"""How many seconds a writer waits for a SQLite file that another program has locked, or for a server to come back."""
MAX_OUTAGES = 5
POLL = 0.002
READ_TIMEOUT = "PRAGMA busy_timeout = 10000"
_WRITER = "writer"
log = logging.getLogger(__name__)


@contextmanager
def writing(engine: Engine, patience: float | None = None, *, durable: bool = True) -> Iterator[Connection]:
    """A transaction that commits if the block ends well.

    It waits `patience` seconds for a lock. By default it waits for another yinyi however long that takes. One that is
    not `durable` does not wait for the disk. A power cut may undo it, whole, so it is for work that the next run would
    do again.
    """
    with ExitStack() as held, engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            _begin_writing(connection, patience)
            # This lock tells waiting writers that a yinyi has the file. The last writer may be about to release it.
            held.enter_context(holding_locks(engine)).acquire(_WRITER, within=0.1)
        elif patience is not None:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = {max(round(1000 * patience), 1)}")
        yield connection


@contextmanager
def writing_evidence(engine: Engine) -> Iterator[Connection]:
    """A transaction for mining's bulk writes, which the next run would do again if a power cut undid them."""
    with writing(engine, durable=False) as connection:
        if engine.dialect.name == "postgresql":
            # It has no statistics on tables that were just filled, and would read them whole for each batch.
            connection.exec_driver_sql("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
        yield connection


def patiently(engine: Engine, work: Callable[[], Result]) -> Result:
    """Do work that can be repeated at no loss, starting over when a server restart or a deadlock breaks it off."""
    for _ in range(MAX_OUTAGES):
        try:
            return work()
        except DatabaseLockedError:  # `writing` has already waited for the lock.
            raise
        except DatabaseUnavailableError:
            _await_server(engine)
    return work()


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
def streaming(engine: Engine, *, on_the_tick: bool = False) -> Iterator[Connection]:
    """A snapshot for one pass over a whole table. SQLite then sorts in small pieces, and caches little.

    With `on_the_tick` it holds no change that is dated after its clock, even while workers share the clock.
    """
    with snapshot(engine) as connection:
        if on_the_tick and engine.dialect.name == "postgresql":
            with writing(engine) as barrier:
                take_turns(barrier, "lexicon")
                with writing(engine) as ticking:
                    _tick(ticking)
                read_clock(connection)  # The first query fixes what the snapshot sees.
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA cache_size = -8192")
            connection.exec_driver_sql("PRAGMA threads = 2")
            connection.detach()  # It is closed at the end, with the cursors of a writer that failed.
        yield connection


def read_clock(connection: Connection) -> int:
    """When the lexicon last changed."""
    return int(connection.execute(select(clock.c.at)).scalar_one())


def advance_clock(connection: Connection) -> int:
    """Lock the lexicon until the transaction ends. The time returned is later than that of any change before it."""
    take_turns(connection, "lexicon")
    return _tick(connection)


def _tick(connection: Connection) -> int:
    now = time.time_ns() // 1000
    later = case((clock.c.at < now, now), else_=clock.c.at + 1)
    return int(connection.execute(update(clock).values(at=later).returning(clock.c.at)).scalar_one())


def share_clock(connection: Connection) -> int:
    """Lock the lexicon against all but others who share it, and return the time for their changes."""
    take_turns(connection, "lexicon", shared=True)
    return read_clock(connection) + 1


def take_turns(connection: Connection, *names: str, shared: bool = False) -> None:
    """Wait for other transactions that took these names, and hold them to the end. SQLite has one writer anyway."""
    if connection.dialect.name == "postgresql":
        keys = ", ".join(str(stable_id(name)) for name in names)
        function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        lock = f"{function}(key # hashtext(coalesce(current_schema(), '')))"
        connection.exec_driver_sql(f"SELECT {lock} FROM unnest(ARRAY[{keys}]) AS key")


def _begin_writing(connection: Connection, patience: float | None) -> None:
    # SQLite's own wait is deaf to Ctrl-C, and sleeps through the gaps between a busy writer's transactions.
    waiting_since = looked = time.monotonic()
    connection.exec_driver_sql("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return
            except DatabaseLockedError:
                now = time.monotonic()
                if patience is None and now > looked + PATIENCE / 4:
                    looked = now
                    if _is_yinyi_writing(connection.engine):
                        waiting_since = now
                if now > waiting_since + (PATIENCE if patience is None else patience):
                    raise
                time.sleep(POLL)
    finally:
        if not connection.invalidated:
            connection.exec_driver_sql(READ_TIMEOUT)


def _is_yinyi_writing(engine: Engine) -> bool:
    with holding_locks(engine) as locks:
        if is_writing := not locks.acquire(_WRITER):
            log.info("Waiting for another yinyi command, such as a large import, to finish writing.")
        return is_writing


def _await_server(engine: Engine) -> None:
    give_up, is_first_try = time.monotonic() + PATIENCE, True
    while time.monotonic() < give_up:
        with suppress(DatabaseUnavailableError), engine.connect():
            return
        if is_first_try:
            log.warning("The database server is away. Waiting for up to %.0f seconds.", PATIENCE)
        is_first_try = False
        time.sleep(0.2)
    engine.connect().close()
