import signal
import subprocess
import sys

import pytest

import yinyi
from tests.support.archives import gzipped_one_by_one, response_record
from tests.support.bilingual import CHINESE, ENGLISH, NAMES, STORY, UNRELATED, html, srt
from tests.support.mining import Place
from yinyi.db.engine.transactions import writing
from yinyi.db.lexicon import bitexts
from yinyi.documents.document import Document
from yinyi.jobs.steps.bilingual import NOT_TWINS, TWINS


def page(url, lines):
    return Document(url, "\n".join(lines), url)


@pytest.fixture
def season(tmp_path):
    (folder := tmp_path / "season").mkdir()
    (folder / "01.srt").write_text(srt(map("\n".join, STORY[:6])))
    (folder / "02.en.srt").write_text(srt(ENGLISH[6:]))
    (folder / "02.zh.srt").write_text(srt(CHINESE[6:]))
    return folder


def test_a_season_gives_the_same_lexicon_file_by_file(either_place, season, tmp_path):
    at_once = Place(tmp_path / "at-once.db")
    at_once.mine(season)
    for file in sorted(season.iterdir()):
        either_place.mine(file)
    assert either_place.counts() == at_once.counts()
    assert set(at_once.counts()) >= NAMES
    assert at_once.counts()["Marisa", "玛丽莎"] == 2
    assert not either_place.mine(season).mined["pairs"]


@pytest.mark.parametrize("name", ["02.en.srt", "02.zh.srt"])
def test_twin_files_lose_their_names_when_either_changes_or_is_forgotten(place, season, name):
    place.mine(season)
    yinyi.forget(str(season / name), db=place.db)
    assert "Kendrick" not in place.names()
    place.mine(season)
    assert "Kendrick" in place.names()
    (season / name).write_text(srt(["…"]))
    place.mine(season)
    assert "Kendrick" not in place.names()
    assert "Dorian" in place.names()


def test_twin_pages_of_a_web_archive_are_paired_once_and_go_with_their_site(either_place, tmp_path):
    pages = {"zh/story": CHINESE, "news": ENGLISH[::-1], "zh/news": UNRELATED, "story": ENGLISH}
    records = [response_record(f"https://tales.example/{path}", html(lines).encode()) for path, lines in pages.items()]
    (archive := tmp_path / "site.warc.gz").write_bytes(gzipped_one_by_one(records))
    run = either_place.mine(archive)
    assert (run.mined[TWINS], run.drops[NOT_TWINS]) == (1, 1)
    assert set(either_place.counts()) >= NAMES
    assert not either_place.mine(archive).mined[TWINS]
    yinyi.forget("tales.example", db=either_place.db)
    assert not either_place.counts()
    either_place.mine(archive)
    assert set(either_place.counts()) >= NAMES


KILLED_IN_A_WRITE = """
import os, signal, sys
from yinyi import Job, run_job
from yinyi.db.lexicon import bitexts

def dying(*arguments, write=getattr(bitexts, sys.argv[1])):
    write(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)

setattr(bitexts, sys.argv[1], dying)
run_job(Job(files=(sys.argv[2],), db=sys.argv[3], jobs=1), "mine")
"""


def test_a_run_that_is_killed_as_it_stores_twins_or_names_loses_and_doubles_nothing(either_place, season, tmp_path):
    undisturbed = Place(tmp_path / "undisturbed.db")
    undisturbed.mine(season)
    for write in ("add_bitexts", "replace_names"):
        command = [sys.executable, "-c", KILLED_IN_A_WRITE, write, season, either_place.db]
        assert subprocess.run(command, check=False).returncode == -signal.SIGKILL
    either_place.mine(season)
    assert either_place.counts() == undisturbed.counts()
    assert set(either_place.counts()) >= NAMES


def test_a_stopped_run_is_finished_by_the_next(place, season, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(bitexts, "insert_mentions", stop)
        with pytest.raises(KeyboardInterrupt):
            place.mine(season)
    place.mine(season)
    assert set(place.counts()) >= NAMES


def test_twin_pages_of_different_runs(either_place):
    place = either_place
    place.store(page("https://a.org/story", ENGLISH), page("https://a.org/news", ENGLISH))
    assert not place.mine().mined[TWINS]
    place.store(page("https://a.org/zh-cn/story", CHINESE), page("https://a.org/zh-cn/news", UNRELATED))
    run = place.mine()
    assert (run.mined[TWINS], run.drops[NOT_TWINS]) == (1, 1)
    assert set(place.counts()) >= NAMES
    assert not place.mine().mined[TWINS]

    place.store(page("https://a.org/story", ["This page has moved."]))
    place.mine()
    assert not place.counts()


def test_a_crawl_pairs_pages_by_hreflang_and_reads_bilingual_ones(serve, crawl, tmp_path):
    link = '<link rel="alternate" hreflang="zh-Hans" href="/gushi">'
    both = html(line for row in STORY[6:] for line in row)
    site = serve({"/story": html(ENGLISH[:6], link), "/gushi": html(CHINESE[:6]), "/both": both})
    crawl(site.url.rstrip("/") + "/story", site.url.rstrip("/") + "/both")
    place = Place(tmp_path / "test.db")
    assert place.mine().mined[TWINS] == 1
    assert set(place.counts()) >= NAMES


def test_a_page_that_every_language_switch_leads_to_is_no_twin(place):
    urls = [f"https://a.org/2022/zh/talk/{number}" for number in range(3)]
    place.store(page("https://a.org/2021/en", ENGLISH), *(page(url, [*CHINESE, url]) for url in urls))
    with writing(place.engine) as connection:
        bitexts.add_declared_twins(connection, {url: {"https://a.org/2021/en": "en"} for url in urls})
    assert not place.mine().mined[TWINS]
