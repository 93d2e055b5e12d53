import socket

import psutil
import pytest
from distributed import LocalCluster

from tests.support.archives import news_lines
from yinyi.errors import YinyiError
from yinyi.jobs.config.job import Job
from yinyi.jobs.execution import cluster
from yinyi.jobs.steps.extraction import extract_rows


def test_killing_a_dask_worker_in_mid_run_changes_nothing(tmp_path):
    (tmp_path / "large.jsonl").write_bytes(b"".join(news_lines(1000, filler=40_000)))
    (tmp_path / "small.txt").write_text("美國前總統歐巴馬（Obama）說")
    files = (str(tmp_path),)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options, silence_logs=100) as dask:
        rows = extract_rows(Job(files=files, scheduler=dask.scheduler_address))
        first = next(rows)
        psutil.Process(dask.workers[0].pid).kill()
        assert [first, *rows] == list(extract_rows(Job(files=files, jobs=1)))


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(YinyiError, match="no Dask scheduler answers"):
            cluster.Cluster(f"tcp://127.0.0.1:{silent.getsockname()[1]}")
