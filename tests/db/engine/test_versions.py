import gzip
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, create_engine, inspect, select

from tests.support.lexicons import entries_of, record, seen
from yinyi import InputError, Lexicon
from yinyi.db.crawl.pages import unmined_pages
from yinyi.db.crawl.schema import metadata
from yinyi.db.engine import versions
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.transactions import writing
from yinyi.db.lexicon.verdicts import holding
from yinyi.db.runs import latest_runs
from yinyi.db.schema import entries
from yinyi.lexicons.verdicts.history import linked_ids

STORED = Path(__file__).parents[1] / "stored"
NEXT = f"{int(versions.REVISION) + 1:04}"


def describe(connection):
    inspector = inspect(connection)
    return {
        table: (
            {column["name"]: {**column, "type": repr(column["type"])} for column in inspector.get_columns(table)},
            inspector.get_pk_constraint(table)["constrained_columns"],
            [
                (index["name"], index["column_names"], index["unique"], str(list(map(str, where.values()))))
                for index in inspector.get_indexes(table)
                for where in [index.get("dialect_options", {})]
            ],
        )
        for table in inspector.get_table_names()
    }


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it to become a release with one more migration, which runs the statements given."""

    def become(*statements):
        folder = shutil.copytree(versions.MIGRATIONS, tmp_path / "migrations")
        body = "".join(f"    op.execute({statement!r})\n" for statement in statements)
        head = f"from alembic import op\nrevision, down_revision = {NEXT!r}, {versions.REVISION!r}\n"
        (folder / "versions" / f"{NEXT}_next.py").write_text(f"{head}def upgrade():\n{body}")
        monkeypatch.setattr(versions, "MIGRATIONS", folder)
        monkeypatch.setattr(versions, "REVISION", NEXT)

    return become


def test_the_migrations_make_the_schema(engine):
    with writing(engine) as connection:
        created = describe(connection)
        metadata.drop_all(connection)
        connection.exec_driver_sql(f"DROP TABLE {versions.VERSION_TABLE}")
        versions.upgrade(connection)
        assert describe(connection) == created
    record(engine, seen(1, "Kent", "肯特"))
    assert list(entries_of(engine)) == [("Kent", "肯特")]


def restore(revision, db, folder):
    """Migrate the stored database of a revision, after copying it to the server if `db` is on one."""
    path = folder / "stored.db" if "://" in db else Path(db)
    path.write_bytes(gzip.decompress((STORED / f"{revision}.db.gz").read_bytes()))
    if "://" in db:
        source, server = create_engine(f"sqlite:///{path}"), create_engine(db.replace(":", "+psycopg:", 1))
        with source.connect() as old, server.begin() as new:
            versions.upgrade(new, revision[:4])
            (stored := MetaData()).reflect(new)
            for table in stored.tables.values():
                new.execute(table.delete())
                if rows := old.execute(table.select()).mappings().all():
                    new.execute(table.insert(), rows)
            for name in ("steps", "verdicts", "runs"):
                new.exec_driver_sql(f"SELECT setval('{name}_id_seq', max(id)) FROM {name}")
        source.dispose()
        server.dispose()
    open_database(db, migrate=True).dispose()
    return Lexicon(db)


@pytest.mark.parametrize("revision", [path.name[:4] for path in sorted(versions.MIGRATIONS.glob("versions/0*.py"))])
def test_a_stored_database_of_each_schema_opens_and_goes_on(revision, db, tmp_path):
    with restore(revision, db, tmp_path) as lexicon, Lexicon(tmp_path / "new.db", create=True) as new:
        assert "://" in db or describe(lexicon.engine) == describe(new.engine)
        assert [(each.native, each.usage) for each in lexicon.lookup("putin")] == [
            ("普丁", "preferred"),
            ("蒲亭", None),
        ]
        [harris] = lexicon.lookup("贺锦丽")
        assert (harris.latin, harris.count, harris.note) == ("Kamala Harris", 3, "her own choice")
        assert lexicon.history(harris)[0].reviewer == "ann"
        [batch] = unmined_pages(lexicon.engine, "a later model")
        assert batch.documents()[0].text == "總理梅克爾（Merkel）表示。"
        assert [run.state for run in latest_runs(lexicon.engine, 5)] == ["finished"]
        # Keys and passages are hashed as they were, so old evidence and new meet.
        context = lexicon.citations(lexicon.lookup("川普")[0])[0].context
        record(lexicon.engine, [*seen(9, "Blue", "藍"), *seen(1, "Trump", "川普", context=context)])
        assert "Blue" not in lexicon
        assert lexicon.lookup("川普")[0].count == 5


def test_look_alike_entries_become_one_with_all_that_was_said_of_them(db, tmp_path):
    """In the stored database, ann has judged Merkel, and bob a second Merkel with a soft hyphen."""
    with restore("0001-look-alikes", db, tmp_path) as lexicon:
        for _ in ("migrated", "pooled again"):
            found = entries_of(lexicon.engine)
            merkel, scholz = found["Merkel", "梅克爾"], found["Scholz", "蕭茲"]
            assert [latin for latin, _ in found if "kel" in latin] == ["Merkel"]
            assert (merkel.count, merkel.status, merkel.note) == (5, "verified", "chancellor\nbadly scanned")
            assert (scholz.count, scholz.usage) == (1, "preferred")
            assert found["Kohl", "柯爾"].status == "verified"
            with lexicon.engine.connect() as connection:
                assert linked_ids(connection, [merkel.id]) == [(merkel.id, scholz.id)]
                assert connection.scalar(select(holding("verdict")).where(entries.c.id == merkel.id)) == "verified"
                suggested = select(*entries.c["status", "kind", "by_sound"]).where(entries.c.native == "賀錦麗")
                assert connection.execute(suggested).all() == [("mined", "meaning", False)]
            record(lexicon.engine, [])


def test_an_older_sqlite_file_migrates_by_itself_after_a_backup(tmp_path, next_release):
    path, old = tmp_path / "old.db", versions.REVISION
    with Lexicon(path, create=True) as lexicon, lexicon.reviewing("ann") as step:
        step.add("Kent", "肯特")
    next_release("UPDATE entries SET note = 'migrated'")
    with Lexicon(path) as lexicon:
        assert [entry.note for entry in lexicon] == ["migrated"]
    with closing(sqlite3.connect(f"{path}.{old}.backup")) as backup:
        assert backup.execute("SELECT latin, note, version_num FROM entries, yinyi_version").fetchall() == [
            ("Kent", None, old)
        ]


def test_an_older_server_waits_for_the_migrate_command(postgresql, next_release):
    db = postgresql.new_database()
    open_database(db, create=True).dispose()
    next_release("ALTER TABLE entries ADD later TEXT")
    with pytest.raises(InputError, match="yinyi migrate"):
        open_database(db)
    open_database(db, migrate=True).dispose()
    with Lexicon(db) as lexicon:
        assert inspect(lexicon.engine).get_columns("entries")[-1]["name"] == "later"


def test_a_migration_that_fails_changes_nothing(db, engine, next_release):
    before = describe(engine)
    next_release("DROP TABLE verdicts", "DROP TABLE no_such_table")
    with pytest.raises(Exception, match="no_such_table"):
        open_database(db, migrate=True)
    assert describe(engine) == before


def test_a_newer_database_is_refused(db, engine):
    with writing(engine) as connection:
        connection.exec_driver_sql(f"UPDATE {versions.VERSION_TABLE} SET version_num = '{NEXT}'")
    with pytest.raises(InputError, match="newer yinyi"):
        open_database(db, create=True, migrate=True)


def test_several_may_create_one_database_at_once(db):
    with ThreadPoolExecutor(4) as pool:
        lexicons = list(pool.map(lambda _: Lexicon(db, create=True), range(4)))
    for lexicon in lexicons:
        with lexicon:
            assert len(lexicon) == 0
