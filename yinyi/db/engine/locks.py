"""Named locks that end with the process that holds them, so that a crash leaves none behind."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import BigInteger, Connection, Engine, func, literal, select

from yinyi.db.identity import stable_id
from yinyi.errors import YinyiError
from yinyi.processes import FORK_SAFE

_WATCH_SECONDS = 0.2


class Locks(ABC):
    """The locks of one holder. Two holders exclude each other, even within a process."""

    def acquire(self, name: str, within: float = 0.0) -> bool:
        """Take the lock if it is free, or comes free `within` so many seconds."""
        give_up = time.monotonic() + within
        while not (taken := self._take(name)) and time.monotonic() < give_up:
            time.sleep(0.002)
        return taken

    @abstractmethod
    def _take(self, name: str) -> bool: ...

    @abstractmethod
    def release(self, name: str) -> None: ...

    @abstractmethod
    def confirm(self) -> None:
        """Take the locks again if a server restart has dropped them. Fail if another holder was quicker."""

    @abstractmethod
    def close(self) -> None: ...


@contextmanager
def holding_locks(engine: Engine, outer: Locks | None = None) -> Iterator[Locks]:
    """A holder of locks. A restart that drops them drops the `outer` ones too, so `confirm` takes both again."""
    is_file = engine.dialect.name == "sqlite"
    locks = _FileLocks(Path(str(engine.url.database))) if is_file else _AdvisoryLocks(engine, outer)
    try:
        yield locks
    finally:
        locks.close()


class _FileLocks(Locks):
    """The operating system's locks, on empty files beside a SQLite database."""

    def __init__(self, database: Path) -> None:
        from filelock import BaseFileLock

        self.database = database.resolve()
        self.held: dict[str, BaseFileLock] = {}

    def _take(self, name: str) -> bool:
        from filelock import FileLock, Timeout

        lock = FileLock(f"{self.database}-lock-{stable_id(name):016x}", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        self.held[name] = lock
        return True

    def release(self, name: str) -> None:
        lock = self.held.pop(name)
        # Before the release, or it could be the next holder's file. Windows refuses, and filelock tidies up there.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()

    def confirm(self) -> None:
        """Nothing takes these locks away from a living process."""

    def close(self) -> None:
        for name in list(self.held):
            self.release(name)


class _AdvisoryLocks(Locks):
    """PostgreSQL's locks, on a connection that does nothing else. A thread takes them again after a restart."""

    def __init__(self, engine: Engine, outer: Locks | None) -> None:
        self.engine, self.outer = engine, outer
        self.held: set[str] = set()
        self._dropped: set[str] = set()
        self._turn, self._closed = threading.RLock(), threading.Event()
        self._connect()
        threading.Thread(target=self._watch, name=FORK_SAFE, daemon=True).start()

    def _connect(self) -> None:
        self.connection: Connection = self.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        # The server then frees the locks of a machine that has lost power within a minute, not after two hours.
        self.connection.exec_driver_sql("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 3")
        self.schema = str(self.connection.scalar(select(func.current_schema())))

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            with suppress(YinyiError):  # The holder learns of it when it next confirms.
                self.confirm()

    def _call(self, function: str, name: str) -> bool:
        self._reconnect_if_lost()
        key = literal(stable_id(self.schema, name), BigInteger)
        return bool(self.connection.scalar(select(getattr(func, function)(key))))

    def _reconnect_if_lost(self) -> None:
        if self.connection.invalidated:
            self._dropped = set(self.held)
            self._connect()

    def _take(self, name: str) -> bool:
        with self._turn:
            if taken := self._call("pg_try_advisory_lock", name):
                self.held.add(name)
                self._dropped.discard(name)
            return taken

    def release(self, name: str) -> None:
        with self._turn:
            self.held.remove(name)
            self._dropped.discard(name)
            self._call("pg_advisory_unlock", name)

    def confirm(self) -> None:
        with self._turn:
            if self._closed.is_set():
                return
            with suppress(YinyiError):
                if not self.connection.invalidated:
                    self.connection.exec_driver_sql("SELECT 1")
            self._reconnect_if_lost()
            if self._dropped and self.outer:
                self.outer.confirm()
            # Whoever only looks whether a run is alive holds its lock for a moment.
            if lost := [name for name in sorted(self._dropped) if not self.acquire(name, within=_WATCH_SECONDS)]:
                raise YinyiError(f"the database server was away, and another run has taken over {lost[0]}")

    def close(self) -> None:
        self._closed.set()
        with self._turn:
            with suppress(YinyiError):
                if not self.connection.invalidated:
                    self.connection.scalar(select(func.pg_advisory_unlock_all()))
            self.connection.invalidate()
            self.connection.close()
