import json
import re
import resource
import subprocess
import sys

import pytest

from tests.support.databases import PASSWORD
from tests.support.lexicons import record_newsroom
from yinyi import Lexicon


@pytest.fixture
def default_db(tmp_path):
    with Lexicon(tmp_path / "yinyi.db", create=True) as lexicon:
        record_newsroom(lexicon.engine)


def column(done, name):
    header, *rows = (line.split("\t") for line in done.stdout.splitlines())
    return [row[header.index(name)] for row in rows]


def test_import_check_lookup_export_and_migrate(cli, db, tmp_path):
    (tmp_path / "draft.txt").write_text("今天\n俄羅斯總統蒲亭表示，這是我們的決定。\n", "big5")
    done = [
        cli("import", "--db", db, stdin="latin,native,usage\nPutin,普丁,preferred\nPutin,蒲亭,\nZhongli,中壢,\n"),
        cli("check", "draft.txt", "--db", db, "--strict", status=1),
        cli("lookup", "Chungli", "--db", db, "--format", "jsonl"),
        cli("export", "--db", db, "--since", "2001-01-01"),
        cli("migrate", "--db", db),
    ]
    assert "3 verified" in done[0].stderr
    assert done[1].stdout.splitlines()[1:] == ["draft.txt\t2\t6\t蒲亭\t普丁\tPutin\tnot preferred"]
    assert json.loads(done[2].stdout)["native"] == "中壢"
    assert column(done[3], "change") == ["added"] * 3
    assert column(cli("export", "--db", db, "--since", done[3].stderr.split()[-1]), "change") == []
    assert not any(PASSWORD in each.stdout + each.stderr for each in done)


@pytest.mark.usefixtures("default_db")
def test_filters_and_why_nothing_is_found(cli):
    filters = ["--status", "mined,suggested", "--region", "tw", "--min-count", "3", "--seen-until", "2021-01-01"]
    assert column(cli("export", *filters), "native") == ["賀錦麗", "歐巴馬", "蒲亭", "川普"]
    assert "The lexicon has 10 mined" in cli("export", "--site", "nowhere.org").stderr
    assert "--status all shows doubtful" in cli("lookup", "Blue").stderr
    assert "the database itself" in cli("export", "-o", "yinyi.db", "--format", "tsv", status=2).stderr


def test_nothing_but_a_good_import_creates_a_database(cli, tmp_path):
    assert "no such database" in cli("lookup", "Obama", "--db", "yinyi.db", status=2).stderr
    assert "line 2: the native side is empty" in cli("import", stdin="Kent,肯特\nLyon,\n", status=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["names.tsv", "names.xlsx"])
@pytest.mark.usefixtures("default_db")
def test_an_export_that_runs_out_of_space_leaves_the_old_file(tmp_path, name):
    with Lexicon(tmp_path / "yinyi.db") as lexicon, lexicon.reviewing("ann") as step:
        step.say_each("note", {entry.id: "x" * 10_000 for entry in lexicon})
    (path := tmp_path / name).write_text("old")
    done = subprocess.run(
        [sys.executable, "-m", "yinyi", "export", "-o", path.name],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert re.fullmatch(f"Error: {name}: not written: File too large.*\n", done.stderr)
    assert [each.read_text() for each in tmp_path.glob("*names*")] == ["old"]


@pytest.mark.usefixtures("default_db")
def test_lookup_loads_no_heavy_library(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "yinyi", "lookup", "Chungli"]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert not [name for name in ("numba", "alembic", "scrapy", "dialects.postgresql") if name in imports]
