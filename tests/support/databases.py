"""`db` runs a test on SQLite and on a real PostgreSQL server, which is started here in a temporary folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from yinyi.db.engine.connection import open_database

PASSWORD = "sesame-4711"


class PostgreSQL:
    """A server that listens on a Unix socket in its own folder, and nowhere else unless it is given an address."""

    def __init__(self, programs, folder, address=""):
        self.programs, self.folder, self.address = programs, folder, address
        self.names = (f"test_{number}" for number in itertools.count())
        # The server refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        (folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(folder, self.user)
        account = ("-U", "yinyi", "-A", "password", "--pwfile", "password")
        self.run("initdb", "-D", "data", *account, "-E", "UTF8", "--no-locale", "-N")
        with (folder / "data/pg_hba.conf").open("a") as rules:
            print("host all all samenet password", file=rules)

    def run(self, program, *arguments):
        done = subprocess.run(
            [self.programs / program, *arguments], cwd=self.folder, user=self.user, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()

    def start(self):
        sockets = f"-c listen_addresses='{self.address}' -k {self.folder}"
        options = f"{sockets} -c fsync=off -c autovacuum=off -c shared_buffers=32MB"
        self.run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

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
        return (
            f"postgresql://yinyi:{PASSWORD}@/postgres?host={self.address or self.folder}&options=-csearch_path%3D{name}"
        )


def _memory_folder():
    """A folder in memory, if there is ample room. Each test leaves 140 files, which take long to delete from a disk."""
    return "/dev/shm" if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 4 << 30 else None


@contextmanager
def running_postgresql(address="", parent=None):
    pytest.importorskip("psycopg", reason="needs the postgresql extra")
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    if not found:
        pytest.skip("needs a PostgreSQL server installed (apt install postgresql)")
    # Not under tmp_path: a socket's path is limited to about 100 bytes, and the server's user must reach it.
    with tempfile.TemporaryDirectory(prefix="yinyi-pg-", dir=parent) as folder:
        server = PostgreSQL(Path(found[0]).resolve().parent, Path(folder), address)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgresql():
    with running_postgresql(parent=_memory_folder()) as server:
        yield server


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
