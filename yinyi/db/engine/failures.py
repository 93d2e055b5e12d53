"""A database's failures, as one line that says what to do."""

import sqlite3

from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import InterfaceError, OperationalError, ProgrammingError

from yinyi.errors import InputError, YinyiError

_SAFE = "Nothing that was saved is lost"


class DatabaseUnavailableError(YinyiError):
    """Trying again later may succeed: the file is locked, or the server is away."""


class DatabaseLockedError(DatabaseUnavailableError):
    """Another program has held a lock for longer than a writer waits."""


def explain_failure(name: str, context: ExceptionContext) -> YinyiError | None:
    """The error to raise in place of a driver's. None for a fault of the program, which should keep its traceback."""
    error = context.original_exception
    cause = " ".join(str(error).strip().split("\n")[0].split())
    if isinstance(error, sqlite3.Error):
        return _explain_sqlite(name, getattr(error, "sqlite_errorname", ""), cause)
    state = getattr(error, "sqlstate", None) or ""
    if state == "53100":
        return YinyiError(f"{name}: the server's disk is full. {_SAFE}; free some space and run the command again")
    if state == "55P03":
        return _locked(name)
    if state.startswith("54"):  # a value beyond the server's limits, which no later try will change
        return YinyiError(f"{name}: {cause}. {_SAFE}")
    if state in ("42501", "25006", "3F000"):  # no privilege, a read-only server, no schema to create in
        return InputError(f"{name}: {cause}")
    if context.connection is None and isinstance(context.sqlalchemy_exception, ProgrammingError):  # a wrong option
        return InputError(f"{name}: {cause}")
    if state == "42P07":
        return InputError(f"{name}: holds another program's tables ({cause}); give yinyi a database of its own")
    if not isinstance(context.sqlalchemy_exception, OperationalError | InterfaceError) or context.is_pre_ping:
        return None
    if "does not exist" in cause or "password" in cause:
        return InputError(f"{name}: {cause}")
    return DatabaseUnavailableError(f"{name}: {cause}. {_SAFE}; run the command again when the server is back")


def _locked(name: str) -> DatabaseLockedError:
    return DatabaseLockedError(f"{name}: locked by another program. {_SAFE}; try again when it has finished")


def _explain_sqlite(name: str, code: str, cause: str) -> YinyiError | None:
    match code.split("_")[1:2]:
        case ["BUSY" | "LOCKED"]:
            return _locked(name)
        case ["FULL"]:
            return YinyiError(f"{name}: the disk is full. {_SAFE}; free some space and run the command again")
        case ["IOERR"]:
            return YinyiError(f"{name}: {cause}; the disk may be full. {_SAFE}")
        case ["NOTADB"]:
            return InputError(f"{name}: not a yinyi database")
        case ["CORRUPT"]:
            return YinyiError(f"{name}: the file is damaged ({cause}); restore a backup, or try sqlite3's .recover")
        case ["CANTOPEN" | "READONLY" | "PERM"]:
            return InputError(f"{name}: {cause}; both the file and its folder must be writable")
    return None
