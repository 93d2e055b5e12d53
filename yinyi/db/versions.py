"""Creating the schema and bringing an older one up to date. Alembic is imported only when there is work for it."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect

from yinyi.db.transactions import writing
from yinyi.errors import InputError, YinyiError

REVISION = "0001"
"""The last of the migrations, which are numbered in order."""
MIGRATIONS = Path(__file__).with_name("migrations")
VERSION_TABLE = "yinyi_version"

_MIGRATION_LOCK = int.from_bytes(b"yinyi")
log = logging.getLogger(__name__)


def ensure_schema(engine: Engine, name: str, *, create: bool, migrate: bool) -> None:
    is_sqlite = engine.dialect.name == "sqlite"
    with engine.connect() as connection:
        tables = inspect(connection).get_table_names()
        found = _revision(connection) if VERSION_TABLE in tables else None
        if found == REVISION:
            return
        if found is None and is_sqlite and tables:
            raise InputError(f"{name}: a SQLite file of another program, not a yinyi database")
        if found is None and not create:
            raise InputError(f"{name}: holds no lexicon yet. run, crawl, mine and import create one")
        if found is not None and found > REVISION:
            raise InputError(f"{name}: written by a newer yinyi (schema {found}, not {REVISION}); upgrade to open it")
        if found is not None and not (is_sqlite or migrate):
            raise InputError(f"{name}: written by an older yinyi; back it up, then run `yinyi migrate` on it")
        if is_sqlite:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with writing(engine) as connection:
        if not is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        # Another process may have migrated it while this one waited for the lock.
        if found is not None and is_sqlite and _revision(connection) == found:
            log.info("%s is from an older yinyi. Migrating it; a copy is at %s", name, _back_up(engine, found))
        _upgrade(connection)


def _revision(connection: Connection) -> str | None:
    return connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()


def _back_up(engine: Engine, revision: str) -> Path:
    path = Path(str(engine.url.database))
    copy, draft = (path.with_name(f"{path.name}.{revision}.{ending}") for ending in ("backup", "part"))
    try:
        draft.unlink(missing_ok=True)
        draft.touch(path.stat().st_mode)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)
        return draft.replace(copy)
    except sqlite3.Error as error:
        raise YinyiError(f"{path}: not migrated, because its backup failed: {error}") from error
    finally:
        draft.unlink(missing_ok=True)


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, REVISION)
