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
