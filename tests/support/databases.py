"""`db` runs a test on SQLite and on a real PostgreSQL server, which is started here in a temporary folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from yinyi.db.engine.connection import open_database

PASSWORD = "sesame-4711"


class PostgreSQL:
    """A server that listens on a Unix socket in its own folder, and nowhere else."""

    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        self.names = (f"test_{number}" for number in itertools.count())
        # The server refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        (folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(folder, self.user)
        account = ("-U", "yinyi", "-A", "password", "--pwfile", "password")
        self.run("initdb", "-D", "data", *account, "-E", "UTF8", "--no-locale", "-N")

    def run(self, program, *arguments):
        done = subprocess.run(
            [self.programs / program, *arguments], cwd=self.folder, user=self.user, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()

    def start(self):
        options = f"-c listen_addresses='' -k {self.folder} -c fsync=off -c autovacuum=off -c shared_buffers=32MB"
        self.run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    def restart(self):
        self.stop()
        self.start()

    def execute(self, statement):
        import psycopg

        settings = {"host": str(self.folder), "user": "yinyi", "password": PASSWORD, "dbname": "postgres"}
        with psycopg.connect(**settings, autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        """The URL of an empty schema, which is much quicker to make than a database."""
        name = next(self.names)
        self.execute(f"CREATE SCHEMA {name}")
        return f"postgresql://yinyi:{PASSWORD}@/postgres?host={self.folder}&options=-csearch_path%3D{name}"


@pytest.fixture(scope="session")
def postgresql():
    pytest.importorskip("psycopg", reason="needs the postgresql extra")
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    if not found:
        pytest.skip("needs a PostgreSQL server installed (apt install postgresql)")
    # Not under tmp_path: a socket's path is limited to about 100 bytes, and the server's user must reach it.
    with tempfile.TemporaryDirectory(prefix="yinyi-pg-") as folder:
        server = PostgreSQL(Path(found[0]).resolve().parent, Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """What `--db` takes, for a database that is not yet created."""
    if request.param == "sqlite":
        return str(tmp_path / "test.db")
    return request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def engine(db):
    engine = open_database(db, create=True)
    yield engine
    engine.dispose()
