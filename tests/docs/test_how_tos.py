"""Each how-to's `sh` blocks are run as they stand, beside a copy of the examples."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from examples.demo import serve_example_site

ROOT = Path(__file__).parents[2]


@pytest.fixture
def follow(tmp_path):
    """Returns what the commands printed, and the output that the page shows."""

    def run(name, site=""):
        page = (ROOT / "docs" / "how-to" / f"{name}.md").read_text("utf-8")
        script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).replace("http://127.0.0.1:8000/", site)
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
        done = subprocess.run(
            ["sh", "-ec", f'yinyi() {{ "$PYTHON" -m yinyi "$@"; }}\n{script}'],
            cwd=tmp_path,
            env={**os.environ, "PYTHON": sys.executable, "no_proxy": "127.0.0.1"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout, "".join(re.findall(r"```text\n(.*?)```", page, re.DOTALL))

    return run


def terms(termbase):
    return sorted(re.findall("<term>(.*?)</term>", termbase.read_text("utf-8")))


def test_a_nightly_glossary(follow, tmp_path):
    with serve_example_site() as url:
        printed, _ = follow("nightly-glossary", url)
    assert "Obama\t奥巴马" in printed
    folder = tmp_path / "glossary"
    assert terms(folder / "glossary.tbx") == ["Chungli", "Lisbon", "Obama", "中壢", "歐巴馬", "里斯本"]
    assert "Obama\t歐巴馬" in (folder / "glossary.txt").read_text("utf-8")
    mined = {tuple(line.split("\t")[:2]) for line in (folder / "lexicon.tsv").read_text("utf-8").splitlines()}
    assert {("Einstein", "愛因斯坦"), ("Einstein", "爱因斯坦")} <= mined
    assert ("Obama", "奥巴马") not in mined


def test_synonyms_for_place_names(follow):
    printed, shown = follow("place-synonyms")
    assert shown in printed


def test_a_russian_name_list(follow, tmp_path):
    printed, shown = follow("russian-names")
    assert {tuple(line.split()[:2]) for line in shown.splitlines()[2:]} <= set(
        re.findall(r"(\w+) +(\w+) +0\.", printed)
    )
    assert terms(tmp_path / "names.tbx") == ["Brandon", "Lisbon", "Richter", "Брэндон", "Лиссабон", "Рихтер"]


def test_a_glossary_from_subtitles(follow, tmp_path):
    printed, shown = follow("subtitle-glossary")
    unscored = {" ".join(re.sub(r"[01]\.\d+", "", line).split()) for line in printed.splitlines()}
    assert {" ".join(line.split()) for line in shown.splitlines()} <= unscored
    assert terms(tmp_path / "season.tbx") == [
        "Lantern Guild",
        "Marisa",
        "Port Selwyn",
        "塞尔温港",
        "灯笼公会",
        "玛丽莎",
    ]
    assert "Dorian\t多里安" in (tmp_path / "names.tsv").read_text("utf-8")


def test_from_a_wire_story_to_a_checked_draft(follow, tmp_path):
    printed, shown = follow("story-to-draft")
    assert set(shown.splitlines()) <= set(printed.splitlines())
    assert {"Sydney", "雪梨", "Blinken", "布林肯"} <= set(terms(tmp_path / "story.tbx"))
    assert "Geneva = 日內瓦 (place)" in (tmp_path / "prompt.txt").read_text("utf-8")
    final = (tmp_path / "final.txt").read_text("utf-8")
    assert "布林肯週一在雪梨會見俄羅斯總統普丁的特使" in final
    assert final.count("佐賓斯基") == 2
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "stories.md").read_text("utf-8"), re.DOTALL)
    exec(example, {})
