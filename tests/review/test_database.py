import shutil
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from tests.support.lexicons import entries_of, mention, record
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.transactions import advance_clock, writing
from yinyi.review import database


@pytest.fixture
def api_on(app_on, api_class):
    return lambda source: api_class(app_on(source))


def test_a_long_lock_holds_few_threads_and_no_reader(newsroom, api, api_class, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 200)
    monkeypatch.setattr(database, "_TURN", 0.01)

    def judge(_):
        body = {"kind": "verdict", "verdict": "verified", "id": api.id("Blue 藍"), "reviewer": "ann", "key": "one"}
        return api_class(api.app).client.post("/api/act", json=body).status_code

    with ThreadPoolExecutor(12) as threads:
        with writing(newsroom) as other:
            advance_clock(other)
            answers = as_completed(threads.submit(judge, each) for each in range(12))
            assert [next(answers).result() for _ in range(12 - database.WRITERS)] == [503] * 8
            assert api.browse(status="doubtful") == ["Blue 藍"]
        assert [each.result() for each in answers] == [200] * database.WRITERS


def test_a_lock_asks_for_another_try(newsroom, api, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with writing(newsroom) as other:
        advance_clock(other)
        assert "locked" in api.act("verdict", "Blue 藍", verdict="rejected", key="one", status=503)["error"]
        if other.dialect.name == "postgresql":
            other.exec_driver_sql("LOCK TABLE entries")
            assert "locked" in api("browse", 503)["error"]
    assert api.act("verdict", "Blue 藍", verdict="rejected", key="one")["rows"][0]["status"] == "rejected"


def test_the_first_verdict_makes_the_database(api_on, tmp_path):
    path = tmp_path / "new" / "names.db"
    api = api_on(path)
    greeting = api("hello")
    assert (greeting["name"], greeting["exists"], api.queue()["rows"], path.exists()) == ("names.db", False, [], False)
    api.act("add", latin="Obama", native="歐巴馬")
    engine = open_database(str(path))
    assert list(entries_of(engine)) == [("Obama", "歐巴馬")]
    assert api_on(engine)("hello")["database"] == greeting["database"]
    engine.dispose()


def test_a_database_that_another_command_makes_is_taken_up(api_on, tmp_path):
    api = api_on(tmp_path / "names.db")
    headers = {"Yinyi-Database": api("hello")["database"]}
    engine = open_database(str(tmp_path / "names.db"), create=True)
    record(engine, [mention("Obama", "歐巴馬")])
    engine.dispose()
    assert api.client.post("/api/count", json={}, headers=headers).json["count"] == 1


def test_a_database_is_known_by_any_path(api_on, tmp_path):
    def identity(name):
        engine = open_database(str(tmp_path / name), create=True)
        try:
            return api_on(engine)("hello")["database"]
        finally:
            engine.dispose()

    first = identity("first.db")
    shutil.move(tmp_path / "first.db", tmp_path / "moved.db")
    assert identity("moved.db") == first != identity("first.db")


def test_a_copy_of_the_file_soon_holds_each_verdict(api_on, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_FOLD_AFTER", 0.01)
    api_on(tmp_path / "names.db").act("add", latin="Obama", native="歐巴馬")
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.join(10)
    engine = open_database(str(shutil.copy(tmp_path / "names.db", tmp_path / "copy.db")))
    assert list(entries_of(engine)) == [("Obama", "歐巴馬")]
    engine.dispose()


def test_no_verdict_goes_to_a_database_that_has_been_moved(api_on, tmp_path):
    api = api_on(tmp_path / "old" / "names.db")
    api.act("add", latin="Obama", native="歐巴馬")
    (tmp_path / "old").rename(tmp_path / "new")
    assert "has been moved" in api.act("add", latin="Trump", native="川普", status=503)["error"]
    assert not (tmp_path / "old").exists()
    (tmp_path / "new").rename(tmp_path / "old")
    api.act("add", latin="Trump", native="川普")
