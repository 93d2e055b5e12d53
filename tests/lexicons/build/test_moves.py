"""Evidence follows a file that is renamed or moved, and goes only when its file has changed."""

import shutil
from pathlib import Path

import pytest

from tests.support.mining import CLINTON, MERKEL, OBAMA, Place
from yinyi.jobs.steps.mining import MISSING_FILES


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "project/texts").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    Path("texts/today.txt").write_text(OBAMA)


def move_project(monkeypatch, move=shutil.move):
    old = Path.cwd()
    monkeypatch.chdir(move(old, old.with_name("moved")))
    shutil.rmtree(old, ignore_errors=True)


@pytest.mark.parametrize("is_mined_again", [True, False])
@pytest.mark.parametrize("name", ["texts/monday.txt", "texts/old-tw/today.txt"])
def test_a_renamed_file_keeps_its_evidence_when_its_name_is_used_again(either_place, name, is_mined_again):
    place = either_place
    place.mine("texts/today.txt")
    Path(name).parent.mkdir(exist_ok=True)
    Path("texts/today.txt").rename(name)
    if is_mined_again:
        assert place.mine(name).mined["documents"] == 0
    Path("texts/today.txt").write_text(CLINTON)
    assert MISSING_FILES not in place.mine("texts/today.txt").mined
    assert place.names() == {"Obama", "Clinton"}
    assert place.sources() == {(name, Path(name).parent.name), ("texts/today.txt", "texts")}
    Path(name).write_text(MERKEL)
    place.mine(name)
    assert place.names() == {"Merkel", "Clinton"}


@pytest.mark.parametrize("name", ["archive/2026/12/31.txt", "texts/2026/12/31.txt", "monday.txt"])
def test_a_file_that_is_filed_away_in_its_project_keeps_its_evidence(place, name):
    place.mine("texts")
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path("texts/today.txt").rename(name)
    Path("texts/today.txt").write_text(CLINTON)
    place.mine("texts/today.txt")
    assert place.names() == {"Obama", "Clinton"}


def test_a_copy_keeps_the_evidence_once_it_is_mined(place):
    place.mine("texts")
    shutil.copy("texts/today.txt", "monday.txt")
    place.mine("monday.txt")
    Path("texts/today.txt").write_text(CLINTON)
    place.mine("texts")
    assert place.names() == {"Obama", "Clinton"}


@pytest.mark.parametrize(("keep", "name"), [(shutil.copy2, "before.txt"), (shutil.move, "today.txt.bak")])
def test_a_backup_does_not_keep_what_was_corrected(place, keep, name):
    place.mine("texts/today.txt")
    keep("texts/today.txt", f"texts/{name}")
    Path("texts/today.txt").write_text(CLINTON)
    place.mine("texts/today.txt")
    assert place.names() == {"Clinton"}


def test_a_file_that_changes_back_has_its_first_evidence_again(either_place):
    for text in (OBAMA, CLINTON, OBAMA):
        Path("texts/today.txt").write_text(text)
        either_place.mine("texts")
    assert (either_place.names(), either_place.mentions()) == ({"Obama"}, 1)


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_project_moves_with_its_database(monkeypatch, move):
    place = Place("yinyi.db")
    place.mine("texts")
    place.engine.dispose()
    move_project(monkeypatch, move)
    Path("texts/today.txt").write_text(CLINTON)
    place = Place("yinyi.db")
    assert MISSING_FILES not in place.mine("texts").mined
    assert place.names() == {"Clinton"}


def test_a_folder_moves_away_from_its_database(either_place, monkeypatch):
    Path("texts/other.txt").write_text(MERKEL)
    either_place.mine("texts")
    move_project(monkeypatch)
    Path("texts/today.txt").write_text(CLINTON)
    run = either_place.mine("texts/today.txt")
    assert (run.mined["documents"], MISSING_FILES in run.mined) == (1, False)
    assert either_place.names() == {"Merkel", "Clinton"}


def test_a_new_batch_with_the_names_of_a_deleted_one_adds_to_it(place, caplog):
    place.mine("texts")
    shutil.rmtree("texts")
    Path("batch").mkdir()
    Path("batch/today.txt").write_text(CLINTON)
    assert place.mine("batch").mined[MISSING_FILES] == 1
    assert "texts/today.txt is no longer there" in caplog.text
    assert place.names() == {"Obama", "Clinton"}
