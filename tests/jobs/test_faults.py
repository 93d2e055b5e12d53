"""Faults of the machine and the database. After each, the same command finishes the job."""

import io
import json
import resource
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing

import psutil
import pytest
from sqlalchemy import Engine, event

from tests.support.archives import news_lines
from tests.support.mining import Place
from tests.support.news import news_pages, story
from tests.support.sites import bomb, endless, in_turn, page
from yinyi.crawler.plan import Plan
from yinyi.db.engine.connection import open_database
from yinyi.db.runs import latest_runs
from yinyi.errors import YinyiError
from yinyi.jobs.config.job import Job
from yinyi.jobs.runner import run_job


def start(*arguments, **settings):
    command = [sys.executable, "-m", "yinyi", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", **settings)


def states(db):
    engine = open_database(db)
    runs = latest_runs(engine, 9)
    engine.dispose()
    return [run.state for run in reversed(runs)]


@pytest.mark.parametrize(("stop", "state"), [(signal.SIGINT, "interrupted"), (signal.SIGKILL, "killed")])
def test_a_stopped_run_waits_for_no_server_and_leaves_no_lock(serve, tmp_path, stop, state):
    def hang(_):
        process.send_signal(stop)
        ended.wait(300)

    ended, db = threading.Event(), str(tmp_path / "test.db")
    site = serve({"/": page(story(0), "/a"), "/a": in_turn(hang, page(story(1)))})
    process = start("run", site.url, "--delay", 0, "--timeout", 300, "--db", db)
    _, messages = process.communicate(timeout=120)
    ended.set()
    if stop != signal.SIGKILL:
        assert (process.returncode, "Traceback" in messages) == (130, False)
        assert "run the same command again" in messages.lower()
    assert states(db) == [state]
    assert latest_runs(open_database(db), 1)[0].note == ""
    assert run_job(Job(Plan((site.url,), delay=0), db=db, jobs=1)).run.pages == {"unchanged": 1, "new": 1}
    assert states(db) == [state, "finished"]
    assert list(tmp_path.glob("*lock*")) == []


def test_a_full_disk_fails_the_run_with_one_line_and_loses_nothing(serve, crawl, stored, tmp_path):
    def cap(connection, _):
        connection.execute("PRAGMA max_page_count = 1")  # That is, no larger than the file is now.

    site = serve(news_pages(60))
    crawl(site.url, max_pages=5)
    event.listen(Engine, "connect", cap)
    try:
        with pytest.raises(YinyiError, match="the disk is full"):
            crawl(site.url)
    finally:
        event.remove(Engine, "connect", cap)
    assert 5 <= len(stored()) < 67
    crawl(site.url)
    assert len(stored()) == 67


@pytest.mark.parametrize("is_brief", [True, False])
def test_a_locked_sqlite_file_is_waited_for(serve, crawl, stored, tmp_path, monkeypatch, is_brief):
    def lock(_):
        other.execute("BEGIN IMMEDIATE")
        if is_brief:
            threading.Timer(0.5, other.rollback).start()
        return page("甲")

    site = serve({"/": page("首頁", "/a"), "/a": in_turn(lock, page("甲"))})
    open_database(str(tmp_path / "test.db"), create=True).dispose()
    with closing(sqlite3.connect(tmp_path / "test.db", check_same_thread=False, timeout=60)) as other:
        if not is_brief:
            monkeypatch.setattr("yinyi.db.engine.transactions.PATIENCE", 0.2)
            with pytest.raises(YinyiError, match="locked by another program"):
                crawl(site.url, sitemaps=False)
            other.rollback()
        crawl(site.url, sitemaps=False)
    assert sorted(stored()) == ["/", "/a"]


def test_a_run_rides_out_a_postgresql_restart_and_keeps_its_locks(serve, postgresql):
    def restart(_):
        postgresql.restart()
        restarted.set()
        return pages["/news/3"]

    def last_page(_):
        restarted.wait(120)
        seen.extend(states(db))
        return pages["/list/20"]

    pages, db, restarted, seen = news_pages(30), postgresql.new_database(), threading.Event(), []
    site = serve({**pages, "/news/3": in_turn(restart, pages["/news/3"]), "/list/20": last_page})
    run = run_job(Job(Plan((site.url,), delay=0, timeout=150), db=db, jobs=1)).run
    assert (run.pages["new"], run.mined["documents"]) == (34, 34)
    assert seen[-1] == "running"
    assert states(db) == ["finished"]


def test_a_pipe_is_mined_whole_across_a_postgresql_restart(postgresql, monkeypatch):
    class Pipe(io.BytesIO):
        def read(self, size=-1):
            if self.tell() > 4 << 20 and not outage.ident:
                postgresql.stop()
                outage.start()
            return super().read(size)

    outage = threading.Timer(1, postgresql.start)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(b"".join(news_lines(200, filler=40_000)))))
    db = postgresql.new_database()
    try:
        run_job(Job(files=("-",), db=db, jobs=1), "mine")
    finally:
        outage.join()
    place = Place(db)
    assert (place.mentions(), states(db)) == (200, ["finished"])
    place.engine.dispose()


def test_a_worker_that_dies_is_replaced(tmp_path):
    for name in "abc":
        records = (json.dumps({"id": f"{name}{n}", "text": story(n) + "。" * 5000}) for n in range(100))
        (tmp_path / f"{name}.jsonl").write_text("\n".join(records))
    db = str(tmp_path / "test.db")
    process = start("mine", *tmp_path.glob("*.jsonl"), "--jobs", 2, "--db", db)
    while not (workers := psutil.Process(process.pid).children()) and process.poll() is None:
        time.sleep(0.005)
    workers[0].kill()
    assert process.communicate(timeout=200)
    assert process.returncode == 0
    assert latest_runs(open_database(db), 1)[0].mined["documents"] == 300


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory that is enforced")
def test_a_run_gets_past_every_oversized_input_within_2_gb(serve, tmp_path):
    word = "a" * 10**6
    oversized = {
        "/endless": endless(b"<p>more</p>" * 9000),
        "/bomb": bomb,
        "/nested": "<div>" * 100_000,
        "/word": page(f"這位先生（{word.title()}）與<a href='/{word}'>{word}</a>"),
    }
    site = serve({"/": page("", *oversized, "/good"), **oversized, "/good": page("美國前總統歐巴馬（Obama）抵達。")})
    process = start("run", site.url, "--delay", 0, cwd=tmp_path)
    resource.prlimit(process.pid, resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
    lexicon, messages = process.communicate(timeout=200)
    assert process.returncode == 0, messages
    assert len(lexicon.splitlines()) == 2
    assert "Obama\t歐巴馬" in lexicon
    assert "too large" in messages
