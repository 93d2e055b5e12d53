import re
import socket
from dataclasses import replace

import psutil
import pytest
from distributed import LocalCluster
from sqlalchemy import event

from tests.support.archives import PAIRS, news_lines, response_record
from tests.support.mining import Place, stored_lexicon
from yinyi import Lexicon
from yinyi.errors import YinyiError
from yinyi.jobs.config.job import Job
from yinyi.jobs.execution import cluster
from yinyi.jobs.runner import run_job
from yinyi.jobs.steps.extraction import extract_rows


def test_killing_a_dask_worker_in_mid_run_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("yinyi.jobs.execution.shards.SHARD_BYTES", 1)  # More shards than are handed out at once.
    (tmp_path / "large.jsonl").write_bytes(b"".join(news_lines(320, filler=40_000)))
    (tmp_path / "small.txt").write_text("美國前總統歐巴馬（Obama）說")
    files = (str(tmp_path),)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options, silence_logs=100) as dask:
        rows = extract_rows(Job(files=files, scheduler=dask.scheduler_address))
        first = next(rows)
        psutil.Process(dask.workers[0].pid).kill()
        assert [first, *rows] == list(extract_rows(Job(files=files, jobs=1)))


def test_uses_are_counted_on_the_cluster(tmp_path):
    (tmp_path / "glossed.txt").write_text("美國前總統歐巴馬（Obama）說")
    (tmp_path / "plain.jsonl").write_text("".join(f'{{"text": "第{n}天，歐巴馬沒有說話。"}}\n' for n in range(5)))
    job = Job(files=(str(tmp_path / "glossed.txt"),), db=str(tmp_path / "a.db"))
    run_job(job, command="mine")
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as dask:
        run_job(replace(job, files=(str(tmp_path / "plain.jsonl"),), scheduler=dask.scheduler_address), command="count")
        assert dask.scheduler.n_tasks > 0
        assert not any(isinstance(kept, bytes) for kept in dask.scheduler.task_metadata.values())
    with Lexicon(job.db) as lexicon:
        assert [entry.uses for entry in lexicon.lookup("Obama")] == [6]


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(YinyiError, match="no Dask scheduler answers"):
            cluster.Cluster(f"tcp://127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.parametrize("address", ["the same", "another database", "nothing"])
def test_workers_write_to_postgresql_themselves_if_they_reach_it(postgresql, place, tmp_path, monkeypatch, address):
    pages = (
        f'<p>第{n}天，學者{native}（{latin}）<a href="/{n}">{latin}</a> <a href="/{n}">{native}</a>'
        for n, (latin, native) in enumerate(PAIRS * 4)
    )
    archive = tmp_path / "a.warc"
    archive.write_bytes(
        b"".join(response_record(f"http://a.example/{n}", page.encode()) for n, page in enumerate(pages))
    )
    shared, other = Place(postgresql.new_database()), Place(postgresql.new_database())
    shared.db = {"the same": shared.db, "another database": other.db}.get(address, f"postgresql:///a?host={tmp_path}")
    statements = []
    event.listen(shared.engine, "before_cursor_execute", lambda _, __, sql, *___: statements.append(sql))
    monkeypatch.setattr("yinyi.jobs.steps.mining.ROWS_A_PARTITION", 2)
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, dashboard_address="127.0.0.1:0") as dask:
        shared.mine(archive, scheduler=dask.scheduler_address)
    has_written = any(re.match(r"(COPY|INSERT INTO) (mentions|entries)", sql) for sql in statements)
    assert has_written == (address != "the same")
    place.mine(archive)
    assert stored_lexicon(shared.engine) == stored_lexicon(place.engine)
    assert (shared.names(), other.mentions()) == ({latin for latin, _ in PAIRS}, 0)
    shared.engine.dispose()
    other.engine.dispose()
