import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from itertools import count

import psutil
import pytest

from yinyi.errors import InputError
from yinyi.jobs.config.job import Job
from yinyi.jobs.execution.executors import Workers
from yinyi.processes import WorkerLostError


def run_shards(work, shards, job):
    with closing(Workers(job)) as workers:
        yield from workers.run(work, shards)


def results(work, shards, jobs=2):
    return [result for _, result in run_shards(work, shards, Job(jobs=jobs))]


def process_id(shard):
    return os.getpid()


def slower_when_even(number):
    time.sleep(0.02 * (number % 2 == 0))
    return number * number


def dies_once(marker, number):
    if number == 3 and not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def always_dies_on_three(number):
    return os.kill(os.getpid(), signal.SIGKILL) if number == 3 else number


def refuses(number):
    raise InputError(f"shard {number}")


def test_results_come_in_order(start_method):
    assert results(slower_when_even, range(20)) == [number * number for number in range(20)]


def test_one_shard_or_one_job_starts_no_process():
    assert results(process_id, [1]) == [os.getpid()]
    assert results(process_id, [1, 2], jobs=1) == [os.getpid()] * 2
    assert os.getpid() not in results(process_id, [1, 2])


def test_little_is_read_ahead_and_closing_ends_the_workers():
    shards, before = count(), set(multiprocessing.active_children())
    with closing(run_shards(abs, shards, Job(jobs=2))) as running:
        assert next(running) == (0, 0)
    assert next(shards) <= 10
    assert set(multiprocessing.active_children()) <= before


def test_a_dead_worker_changes_nothing(tmp_path, start_method):
    assert results(partial(dies_once, tmp_path / "died"), range(10)) == list(range(10))
    assert (tmp_path / "died").exists()


def test_a_shard_that_kills_every_worker_is_named_after_the_rest():
    done = []
    with pytest.raises(WorkerLostError, match="took up 3 died"):
        done.extend(result for _, result in run_shards(always_dies_on_three, range(6), Job(jobs=2)))
    assert done == [0, 1, 2, 4, 5]


def test_an_error_in_a_worker_reaches_the_caller(start_method):
    with pytest.raises(InputError, match="shard 0"):
        results(refuses, range(3))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_busy_workers_end_with_their_parent(stop):
    script = """
import signal, time
from contextlib import closing
from yinyi.jobs.execution.executors import Workers
from yinyi.jobs.config.job import Job
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
with closing(Workers(Job(jobs=2))) as workers:
    for _ in workers.run(time.sleep, [0, 600, 600, 600]):
        print(flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        assert len(psutil.Process(parent.pid).children()) >= 2
        parent.send_signal(stop)
        parent.communicate(timeout=30)  # The output stays open while any worker lives.
