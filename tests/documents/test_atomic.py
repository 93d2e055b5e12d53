import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from yinyi.documents import atomic
from yinyi.documents.atomic import replacing

KILLED_WRITER = """
import os, pathlib, sys
from yinyi.documents import atomic
if sys.argv[2] == "named":
    atomic._nameless_file = lambda *_: None
with atomic.replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half")
    os.kill(os.getpid(), 9)
"""


@pytest.fixture(params=["nameless", "named"])
def drafts(request, monkeypatch):
    if request.param == "named":
        monkeypatch.setattr(atomic, "_nameless_file", lambda *_: None)
    return request.param


@pytest.fixture
def old(tmp_path):
    (tmp_path / "[a].tsv").write_text("old")
    return tmp_path / "[a].tsv"


def write(path):
    with replacing(path) as file:
        file.write(b"new")


@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_the_mode_and_a_link_are_kept(old, drafts, mode):
    old.chmod(mode)
    old.with_name("link").symlink_to(old)
    write(old.with_name("link"))
    assert (old.read_text(), old.stat().st_mode & 0o777, len(list(old.parent.iterdir()))) == ("new", mode, 2)


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write(old)
    assert old.read_text() == "old"


def test_a_failure_leaves_the_old_file_alone(old, drafts):
    with pytest.raises(KeyError), replacing(old):
        raise KeyError
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


def test_a_kill_leaves_no_draft(old, drafts):
    assert subprocess.run([sys.executable, "-c", KILLED_WRITER, old, drafts]).returncode == -9
    assert old.read_text() == "old"
    if drafts == "named" or not hasattr(os, "O_TMPFILE"):
        write(old)
    assert list(old.parent.iterdir()) == [old]


def test_the_draft_of_a_running_writer_is_left(old):
    draft = old.with_name(f".{old.name}.{os.getppid()}.part")
    draft.touch()
    write(old)
    assert draft.exists()


def test_a_database_is_never_replaced(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "other.sqlite")) as database:
        database.execute("CREATE TABLE verdicts (id)")
    before = path.read_bytes()
    with pytest.raises(OSError, match="is a database"), replacing(path) as file:
        file.write(b"a report")
    assert path.read_bytes() == before
