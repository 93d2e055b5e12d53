import time
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import text

from tests.support.lexicons import reviewing
from yinyi.db.engine import transactions
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.locks import holding_locks
from yinyi.db.runs import latest_runs, recorded_run


def test_a_lock_has_one_holder_and_ends_with_it(engine):
    with holding_locks(engine) as second:
        with holding_locks(engine) as first:
            assert [first.acquire("a"), first.acquire("b"), second.acquire("a")] == [True, True, False]
            first.release("a")
            assert [second.acquire("a"), second.acquire("b")] == [True, False]
        assert second.acquire("b")


def test_a_run_counts_as_killed_once_its_lock_is_gone(engine):
    with holding_locks(engine) as locks, recorded_run(engine, "crawl", "job", locks) as run:
        assert latest_runs(engine, 1)[0].state == "running"
        locks.release(f"run {run.id}")
        assert latest_runs(engine, 1)[0].state == "killed"


def test_confirming_after_a_restart_also_takes_the_outer_locks_again(postgresql):
    engine = open_database(postgresql.new_database(), create=True)
    with holding_locks(engine) as outer, holding_locks(engine, outer) as inner:
        assert outer.acquire("job")
        assert inner.acquire("host")
        postgresql.restart()
        inner.confirm()
        with holding_locks(engine) as rival:
            assert (rival.acquire("job"), rival.acquire("host")) == (False, False)
    engine.dispose()


def test_locks_come_back_after_a_restart_while_their_holder_is_busy(postgresql):
    engine = open_database(postgresql.new_database(), create=True)
    with holding_locks(engine) as locks:
        assert locks.acquire("job")
        postgresql.restart()
        give_up = time.monotonic() + 60
        with engine.connect() as connection:
            while not connection.scalar(text("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'")):
                assert time.monotonic() < give_up
                time.sleep(0.02)
        with holding_locks(engine) as rival:
            assert not rival.acquire("job")
    engine.dispose()


def test_a_writer_outwaits_a_long_import(tmp_path, monkeypatch):
    monkeypatch.setattr(transactions, "PATIENCE", 0.2)
    engine = open_database(str(tmp_path / "test.db"), create=True)

    def write():
        with transactions.writing(engine) as connection:
            return transactions.advance_clock(connection)

    with ThreadPoolExecutor(1) as pool:
        with reviewing(engine, kind="import") as step:
            later = pool.submit(write)
            time.sleep(0.7)
        assert later.result() > step.now
    engine.dispose()
