"""Creating the schema and bringing an older one up to date. Alembic is imported only when there is work for it."""

import logging
import os
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

from sqlalchemy import Column, Connection, Engine, MetaData, String, Table, insert, inspect, select

from yinyi.db.engine.transactions import snapshot, take_turns, writing
from yinyi.db.schema import clock, metadata
from yinyi.errors import InputError, YinyiError

REVISION = "0002"
"""The last of the migrations, which are numbered in order."""
MIGRATIONS = Path(__file__).parents[1] / "migrations"
VERSION_TABLE = "yinyi_version"

_version = Table(VERSION_TABLE, MetaData(), Column("version_num", String(32), primary_key=True))
log = logging.getLogger(__name__)


def ensure_schema(engine: Engine, name: str, *, create: bool, migrate: bool) -> None:
    is_sqlite = engine.dialect.name == "sqlite"
    with snapshot(engine) as connection:
        found = _revision(connection)
        if found == REVISION:
            return
        if found is None and is_sqlite and inspect(connection).get_table_names():
            raise InputError(f"{name}: a SQLite file of another program, not a yinyi database")
        if found is None and not create:
            raise InputError(f"{name}: holds no lexicon yet. run, crawl, mine and import create one")
        if found is not None and found > REVISION:
            raise InputError(f"{name}: written by a newer yinyi (schema {found}, not {REVISION}); upgrade to open it")
        if found is not None and not (is_sqlite or migrate):
            raise InputError(f"{name}: written by an older yinyi; back it up, then run `yinyi migrate` on it")
    if is_sqlite:
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with writing(engine) as connection:
        take_turns(connection, "schema")
        # Another process may have done the work while this one waited for the lock.
        if (found := _revision(connection)) is None:
            _create(connection)
        elif found < REVISION:
            if is_sqlite:
                log.info("%s is from an older yinyi. Migrating it; a copy is at %s", name, _back_up(engine, found))
            upgrade(connection)


def upgrade(connection: Connection, revision: str | None = None) -> None:
    """Run the migrations that the database lacks, within the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision or REVISION)


def _create(connection: Connection) -> None:
    """Make the schema that all the migrations together would, without the wait for Alembic."""
    import_module("yinyi.db.crawl.schema")  # It adds its tables, which a look-up has no need to load.
    metadata.create_all(connection, checkfirst=False)
    _version.create(connection, checkfirst=False)
    connection.execute(insert(_version).values(version_num=REVISION))
    connection.execute(insert(clock).values(id=1, at=0, identity=os.urandom(16).hex()))


def _revision(connection: Connection) -> str | None:
    return connection.scalar(select(_version)) if inspect(connection).has_table(VERSION_TABLE) else None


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
