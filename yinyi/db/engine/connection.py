"""Opening a SQLite file or a PostgreSQL database."""

import atexit
import sqlite3
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from yinyi.db.engine.bulk import copy_rows
from yinyi.db.engine.failures import explain_failure
from yinyi.db.engine.location import without_password
from yinyi.db.engine.transactions import READ_TIMEOUT
from yinyi.db.engine.versions import ensure_schema
from yinyi.errors import InputError
from yinyi.extras import needs_extra

OLDEST_SQLITE = (3, 35)
"""The first version of SQLite that has RETURNING."""

_open_files: WeakSet[Engine] = WeakSet()

# These adapters change no value. They spare sqlite3 a failed search for one, which costs more than storing a number.
sqlite3.register_adapter(bool, int)
sqlite3.register_adapter(type(None), dict[None, None]().get)


class MissingDatabaseError(InputError):
    """A SQLite file that is not there."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.path = path

    def others(self) -> str:
        """A few of the databases in the same folder, of which one was probably meant."""
        return " or ".join(map(str, sorted(self.path.parent.glob("*.db"))[:3]))

    def __str__(self) -> str:
        if others := self.others():
            return f"{self.path}: no such database. To use {others}, name it with --db"
        return f"{self.path}: no such database. run, crawl, mine and import create one"


def open_database(db: str, *, create: bool = False, migrate: bool = False) -> Engine:
    """An engine on a database of this release's schema. Its operational errors are `YinyiError`s.

    An older SQLite file is backed up and migrated. An older PostgreSQL database is migrated only if `migrate` is set.
    """
    name, url = without_password(db), _parse(db)
    engine = _sqlite(url, create) if url.drivername == "sqlite" else _postgresql(url)
    event.listen(engine, "handle_error", partial(explain_failure, name), retval=True)
    try:
        ensure_schema(engine, name, create=create, migrate=migrate)
    except BaseException:
        engine.dispose()
        raise
    return engine


def _parse(db: str) -> URL:
    name = without_password(db)
    if "://" not in db:
        if name != db:
            raise InputError(f"{name}: write a server's address as postgresql://user:password@host/database")
        return URL.create("sqlite", database=db)
    try:
        url = make_url(db)
    except (ArgumentError, ValueError):
        raise InputError(f"{name}: not a database URL, such as postgresql://user:password@host/database") from None
    if "@" in f"{url.host}{url.database}" and url.password:
        raise InputError(f"{name}: write an @ in the password as %40")
    if url.get_backend_name() == "sqlite":
        return URL.create("sqlite", database=url.database)
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    raise InputError(f"{name}: yinyi works on SQLite and PostgreSQL")


def _sqlite(url: URL, create: bool) -> Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise InputError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and yinyi needs {'.'.join(map(str, OLDEST_SQLITE))} or "
            "later; install it with a Python from python.org, uv or conda, or give --db a PostgreSQL URL"
        )
    if url.database in (None, "", ":memory:"):
        raise InputError("the database needs a file name")
    path = Path(str(url.database)).expanduser()
    if path.is_dir():
        raise InputError(f"{path}: a folder, not a yinyi database")
    if not path.exists():
        if not create:
            raise MissingDatabaseError(path)
        path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url.set(database=str(path.absolute())), max_overflow=-1)
    event.listen(engine, "connect", _tune_sqlite)
    event.listen(engine, "close", lambda connection, _record: fold_log(connection))
    _open_files.add(engine)
    return engine


@atexit.register
def _close_files() -> None:
    """A file that is never closed keeps its latest changes in its log, and a copy of the file would lack them."""
    for engine in list(_open_files):
        engine.dispose()


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute(READ_TIMEOUT)
    connection.execute("PRAGMA cache_size = -65536")  # KiB
    connection.execute("PRAGMA wal_autocheckpoint = 8000")
    connection.execute("PRAGMA journal_size_limit = 67108864")


def fold_log(connection: Any) -> None:
    """Move what is committed from SQLite's log into the file itself, so that a copy of the file holds it.

    SQLite does so when its last user closes, but the review page stays open for weeks. This waits for nobody.
    """
    with suppress(sqlite3.Error):
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _postgresql(url: URL) -> Engine:
    settings = {"connect_timeout": "10", "application_name": "yinyi", "client_encoding": "utf8", **url.query}
    with needs_extra("postgresql", "A PostgreSQL database"):
        engine = create_engine(url.set(query=settings), pool_pre_ping=True, max_overflow=-1)
    event.listen(engine, "do_executemany", copy_rows)
    event.listen(engine, "connect", partial(_check_encoding, url))
    return engine


def _check_encoding(url: URL, connection: Any, _record: object) -> None:
    encoding = connection.info.parameter_status("server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII"):  # SQL_ASCII stores whatever bytes it is given.
        connection.close()
        raise InputError(
            f"the database {url.database} is in {encoding}, which cannot hold every name; "
            "make one with `createdb --encoding=UTF8 --locale=C --template=template0`"
        )
