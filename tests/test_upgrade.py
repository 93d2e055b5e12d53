"""The first release, from git's history, makes databases and models. This one must open them and follow its docs."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from examples.demo import serve_example_site
from tests.support.spellers import invented_pairs
from yinyi.text.cleaning import mend

RELEASE = "8673fd5"
ROOT = Path(__file__).parents[1]

REVIEW = """
import sys, yinyi
with yinyi.Lexicon(sys.argv[1]) as lexicon:
    ids = {entry.native: entry.id for entry in lexicon}
    with lexicon.reviewing("ann") as step:
        step.set_usage(ids["歐巴馬"], "preferred")
        step.set_usage(step.add("Johnson", "強生"), "deprecated", "Magic Johnson")
        step.note(step.edit(ids["中壢"], "Zhongli", "中壢"), "as on the station")
        step.link(ids["里斯本"], step.add("Lisboa", "葡京"))
    with lexicon.reviewing("bo") as step:
        step.decide([ids["奥巴马"]], "rejected")
    with lexicon.reviewing("bo") as step:
        step.decide([ids["愛因斯坦"]], "rejected")
    lexicon.undo("bo")
"""
JUDGED = """
import json, sys, yinyi
with yinyi.Lexicon(sys.argv[1]) as lexicon:
    entries = lexicon.entries(yinyi.Selection(statuses=("verified", "rejected", "mined")))
    print(json.dumps(sorted(
        (entry.latin, entry.native, entry.status, entry.usage, entry.note, history)
        for entry in entries
        if (history := sorted(
            str((said.reviewer, said.aspect, said.value, said.person, said.other_id, said.undone))
            for said in lexicon.history(entry)
        ))
    )))
"""
PYTHON_PAGES = ("python", "lexicon", "korean", "comparable", "paper")
ALPHABET = str.maketrans("abdeiklmnorstuv", "абдеиклмнорстув")


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with the first release's package, docs and examples."""
    command = ["git", "archive", RELEASE, "yinyi", "docs", "examples"]
    archive = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    if not archive:
        pytest.skip(f"needs git, and a clone whose history has {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


@pytest.fixture
def python(tmp_path):
    """Runs Python in a scratch folder, with the package of the given folder."""

    def run(package, *arguments, shell=False):
        environment = {**os.environ, "PYTHONPATH": str(package), "PYTHON": sys.executable, "no_proxy": "127.0.0.1"}
        command = ["sh", "-ec", *arguments] if shell else [sys.executable, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_a_database_keeps_every_verdict_note_mark_and_link(release, python, db):
    with serve_example_site() as url:
        crawl = ("-m", "yinyi", "run", url, "--db", db, "--delay", "0", "--jobs", "1")
        pairs = {tuple(map(mend, line.split("\t")[:2])) for line in python(release, *crawl).splitlines()}
        python(release, "-c", REVIEW, db)
        judged = json.loads(python(release, "-c", JUDGED, db))
        assert len(judged) == 8

        python(ROOT, "-m", "yinyi", "migrate", "--db", db)
        assert json.loads(python(ROOT, "-c", JUDGED, db)) == judged
        python(ROOT, *crawl)
    assert json.loads(python(ROOT, "-c", JUDGED, db)) == judged
    exported = python(ROOT, "-m", "yinyi", "export", "--db", db, "--status", "all")
    assert pairs <= {tuple(line.split("\t")[:2]) for line in exported.splitlines()}


def test_trained_models_of_each_kind_still_serve(release, python, tmp_path):
    def table(name, pairs):
        (tmp_path / name).write_text("".join(f"{a}\t{b}\n" for a, b in [("latin", "native"), *pairs]), "utf-8")

    names = invented_pairs(300)
    table("miner.tsv", [("Zorvath", "左瓦特"), ("Quillon", "貴龍")])
    table("speller.tsv", names)
    table("aligner.tsv", [(name.title(), name.translate(ALPHABET).title()) for name, _ in names])
    for kind, *options in (("miner",), ("speller", "--networks", "0"), ("aligner",)):
        python(release, "-m", "yinyi", "train", kind, f"{kind}.tsv", "-o", f"{kind}.npz", *options)

    (tmp_path / "en.txt").write_text("Yesterday Bakomi arrived.\n", "utf-8")
    (tmp_path / "ru.txt").write_text("Вчера приехал Бакоми.\n", "utf-8")
    uses = """
import yinyi
assert yinyi.score(["Quillon"], ["貴龍"], model="miner.npz")[0] > 0.5
assert yinyi.extract("總統歐巴馬（Obama）", model="miner.npz")[0].native == "歐巴馬"
assert yinyi.transliterate("Dulobaran", model="speller.npz")[0].candidates[0] == "杜洛巴兰"
assert [pair.native for pair in yinyi.align("en.txt", "ru.txt", model="aligner.npz")] == ["Бакоми"]
"""
    python(ROOT, "-c", uses)


def blocks(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL))


def test_its_how_tos_and_python_examples_still_run(release, python, tmp_path):
    shutil.copytree(release / "examples", tmp_path / "examples")
    with serve_example_site() as url:
        for page in sorted(release.glob("docs/how-to/*.md")):
            script = blocks(page, "sh")
            # Those that have not changed are run with today's docs.
            if script != blocks(ROOT / page.relative_to(release), "sh"):
                script = script.replace("http://127.0.0.1:8000/", url)
                python(ROOT, f'yinyi() {{ "$PYTHON" -m yinyi "$@"; }}\n{script}', shell=True)
    examples = "".join(blocks(release / f"docs/{name}.md", "python") for name in PYTHON_PAGES)
    assert "스무 살" in python(ROOT, "-c", f"import yinyi\nyinyi.Lexicon('yinyi.db', create=True).close()\n{examples}")
