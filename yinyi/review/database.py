"""The database behind the page, which need not exist until the first verdict."""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath

from sqlalchemy import Connection, Engine, event, select, update

from yinyi.db.engine.connection import fold_log, open_database
from yinyi.db.engine.failures import DatabaseLockedError, DatabaseUnavailableError
from yinyi.db.engine.transactions import writing
from yinyi.db.identity import text_hash
from yinyi.db.schema import clock
from yinyi.errors import YinyiError

PATIENCE = 5.0
"""Seconds to wait for another program's lock. After that the page says so, and tries again."""
WRITERS = 4
"""How many requests may wait for a lock, so that threads are left for those that only read."""
_TURN = 1.0
_FOLD_AFTER = 2.0
"""Seconds from a verdict until the SQLite file itself holds it, and not only its log."""


class Database:
    """An open database, or the path of a SQLite file to come. An empty one stands in for that, for reading."""

    def __init__(self, source: Engine | Path) -> None:
        self._opening, self._writers = threading.Lock(), threading.BoundedSemaphore(WRITERS)
        self._cleaning = ExitStack()
        self._folding: threading.Timer | None = None
        self._awaited = source if isinstance(source, Path) else None
        if isinstance(source, Path):
            stand_in = Path(self._cleaning.enter_context(tempfile.TemporaryDirectory()), source.name)
            self._use(self._open(stand_in))
            self.identities = [text_hash(os.path.realpath(source))]
        else:
            self._use(source)
            self.identities = [_identity(source)]
        self.name = PurePath(self._engine.url.database or "").name

    @property
    def exists(self) -> bool:
        return not self._awaited or self._awaited.exists()

    @property
    def engine(self) -> Engine:
        if self._awaited and self.exists:
            self.create()
        # An open connection would go on writing to a file that nobody will read again.
        if self._file and self._file != _file_of(self._engine):
            raise DatabaseUnavailableError(
                f"{self.name} has been moved, replaced or deleted. Start `yinyi review` again where it now is"
            )
        return self._engine

    def create(self) -> None:
        """Make the file, or open it if another command has made it meanwhile."""
        with self._opening:
            if not self._awaited:
                return
            is_new, engine = not self.exists, self._open(self._awaited)
            if is_new:  # Pages have been filing their unsent verdicts under this name.
                with writing(engine) as connection:
                    connection.execute(update(clock).values(identity=self.identities[0]))
            self.identities.append(_identity(engine))
            self._use(engine)
            self._awaited = None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        if not self._writers.acquire(timeout=_TURN):
            raise DatabaseLockedError(f"{self.name}: locked by another program")
        try:
            with writing(self.engine, PATIENCE) as connection:
                yield connection
        finally:
            self._writers.release()
        self._fold_soon()

    def _fold_soon(self) -> None:
        with self._opening:
            if self._file and not self._folding:
                self._folding = threading.Timer(_FOLD_AFTER, self._fold)
                self._folding.start()

    def _fold(self) -> None:
        with self._opening:
            self._folding = None
            if self._file == _file_of(self._engine):
                with suppress(YinyiError), closing(self._engine.raw_connection()) as connection:
                    fold_log(connection)

    def close(self) -> None:
        if folding := self._folding:
            folding.cancel()
            self._fold()
        self._cleaning.close()

    def _open(self, path: Path) -> Engine:
        engine = open_database(str(path), create=True)
        self._cleaning.callback(engine.dispose)
        return engine

    def _use(self, engine: Engine) -> None:
        self._file = None
        self._engine = engine.execution_options()  # A copy, so that the listener is ours alone.
        self._file = _file_of(engine)
        if engine.dialect.name == "postgresql":  # There a lock can stop readers too.
            event.listen(self._engine, "begin", _limit_waiting)


def _file_of(engine: Engine) -> tuple[int, int] | None:
    """The device and inode that now stand at a SQLite database's path."""
    if engine.dialect.name == "sqlite":
        with suppress(OSError):
            status = Path(str(engine.url.database)).stat()
            return status.st_dev, status.st_ino
    return None


def _limit_waiting(connection: Connection) -> None:
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = {round(1000 * PATIENCE)}")


def _identity(engine: Engine) -> str:
    with engine.connect() as connection:
        return str(connection.scalar(select(clock.c.identity)))
