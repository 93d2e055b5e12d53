import random
import sqlite3
import traceback
from contextlib import closing

import pytest
from sqlalchemy import Column, Double, Integer, LargeBinary, MetaData, Table, Text, event, select

from tests.support.databases import PASSWORD
from tests.support.lexicons import entries_of, record, reviewing, seen
from yinyi import InputError, YinyiError
from yinyi.db.engine import transactions
from yinyi.db.engine.bulk import insert_rows, overwriting
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.failures import DatabaseLockedError, DatabaseUnavailableError
from yinyi.db.engine.location import without_password
from yinyi.db.engine.transactions import snapshot, writing
from yinyi.db.schema import leases


@pytest.fixture
def sqlite(tmp_path):
    engine = open_database(str(tmp_path / "test.db"), create=True)
    record(engine, seen(1, "Kent", "肯特"))
    yield engine
    engine.dispose()


def test_a_database_is_created_only_on_request(db):
    with pytest.raises(InputError, match="run, crawl, mine and import create one"):
        open_database(db)


def test_a_path_may_be_a_url_and_hold_any_character(tmp_path):
    path = tmp_path / "新 folder" / "100% ?#.db"
    open_database(str(path), create=True).dispose()
    open_database(f"sqlite:///{tmp_path}/plain.db", create=True).dispose()
    assert path.exists()
    assert (tmp_path / "plain.db").exists()


def test_what_is_not_a_yinyi_database_is_refused_untouched(tmp_path):
    (tmp_path / "glossary.tsv").write_text("latin\tnative\n" * 100)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE entries (theirs)")
    for name in ("glossary.tsv", "other.db"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match="not a yinyi database"):
            open_database(str(tmp_path / name), create=True)
        assert (tmp_path / name).read_bytes() == before
    with pytest.raises(InputError, match="a folder"):
        open_database(str(tmp_path), create=True)


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://yinyi:{secret}@/nothing?host={folder}",
        "postgresql://yinyi:wrong-{secret}@/postgres?host={folder}",
        "postgresql://yinyi@/postgres?host={folder}&password=wrong-{secret}",
        "postgresql://yinyi:{secret}@/postgres?host={folder}/gone",
        "postgresql://yinyi:{secret}@/postgres?host={folder}&colour=blue",
        "postgresql://yinyi:at@{secret}@/postgres?host={folder}",
        "postgresql://yinyi:{secret}@:port/postgres?host={folder}",
        "postgresql:/yinyi:{secret}@/postgres?host={folder}",
        "mysql://yinyi:{secret}@/postgres?host={folder}",
        "host={folder} password={secret}",
    ],
)
def test_no_failure_to_connect_shows_the_password(postgresql, address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(YinyiError) as failure:
        open_database(address.format(secret=PASSWORD, folder=postgresql.folder), create=True)
    assert PASSWORD not in "".join(traceback.format_exception(failure.value))
    assert not list(tmp_path.iterdir())


def test_a_name_keeps_all_but_its_password():
    assert without_password("postgresql://ann:p:/@ss@db.example/names") == "postgresql://ann:***@db.example/names"
    assert without_password("https://example.org/a:b") == "https://example.org/a:b"


def test_a_locked_file_can_be_read_and_a_writer_says_why_it_gave_up(sqlite, monkeypatch):
    monkeypatch.setattr(transactions, "PATIENCE", 0.05)
    with closing(sqlite3.connect(sqlite.url.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert list(entries_of(sqlite)) == [("Kent", "肯特")]
        with pytest.raises(DatabaseLockedError, match=r"test\.db: locked by another program"):
            record(sqlite, seen(1, "Lyon", "里昂"))
    record(sqlite, seen(1, "Lyon", "里昂"))
    assert len(entries_of(sqlite)) == 2


def test_a_full_disk_loses_nothing_and_the_work_goes_on_later(sqlite):
    def stop_growth(connection, _):
        connection.execute("PRAGMA max_page_count = 1")

    sqlite.dispose()
    event.listen(sqlite, "connect", stop_growth)
    with pytest.raises(YinyiError, match="the disk is full"):
        record(sqlite, seen(500, "Lyon", "里昂"))
    assert list(entries_of(sqlite)) == [("Kent", "肯特")]
    event.remove(sqlite, "connect", stop_growth)
    sqlite.dispose()
    record(sqlite, seen(500, "Lyon", "里昂"))
    assert entries_of(sqlite)["Lyon", "里昂"].count == 500


def test_a_restart_of_the_server_undoes_only_the_open_transaction(postgresql):
    engine = open_database(postgresql.new_database(), create=True)
    with reviewing(engine) as step:
        step.add("Kent", "肯特")
    with pytest.raises(DatabaseUnavailableError, match="when the server is back"), reviewing(engine) as step:  # noqa: PT012
        step.add("Lyon", "里昂")
        postgresql.restart()
    assert list(entries_of(engine)) == [("Kent", "肯特")]
    engine.dispose()


def test_a_snapshot_does_not_see_later_writes(engine):
    with snapshot(engine) as reader:
        assert not reader.scalars(select(leases.c.entry_id)).all()
        with writing(engine) as writer:
            insert_rows(writer, leases, leases.c.keys(), [(id, "ann", 0) for id in range(120)])
        assert not reader.scalars(select(leases.c.entry_id)).all()
    with snapshot(engine) as reader:
        assert sorted(reader.scalars(select(leases.c.entry_id))) == list(range(120))


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(InputError, match=r"needs 3\.35 or later"):
        open_database(str(tmp_path / "test.db"), create=True)
    assert not list(tmp_path.iterdir())


def test_a_server_that_cannot_hold_chinese_is_refused(postgresql):
    postgresql.execute("CREATE DATABASE western ENCODING LATIN1 TEMPLATE template0")
    with pytest.raises(InputError, match="western is in LATIN1"):
        open_database(postgresql.new_database().replace("/postgres?", "/western?").partition("&")[0], create=True)


def test_many_rows_are_inserted_and_overwritten_alike(engine):
    rows = [(number, f"a\t\\N\n{number}", None if number % 2 else 1.5, b"\0\\") for number in range(321)]
    table = Table(
        "many", MetaData(), Column("id", Integer, primary_key=True), *map(Column, "abc", (Text, Double, LargeBinary))
    )
    with writing(engine) as connection:
        table.create(connection)
        insert_rows(connection, table, table.c.keys(), [(id, "old", 0.0, b"") for id in range(100)])
        for again in (rows, rows * 2):
            insert_rows(connection, table, table.c.keys(), again, on_conflict=overwriting("abc"))
            assert connection.execute(table.select().order_by("id")).all() == rows


def test_a_host_longer_than_any_real_one_is_stored(engine):
    record(engine, seen(1, "Kent", "肯特"), site=random.Random(0).randbytes(2000).hex() + ".org")
    assert list(entries_of(engine)) == [("Kent", "肯特")]
