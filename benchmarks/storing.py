"""`mine` beside `extract`, its memory, and who does its work on a cluster: the figures of docs/scaling.md.

    python -m benchmarks.storing [sqlite] [tiny-files] [memory] [cluster]

Start-up is left out. `cluster` starts its own PostgreSQL server, Dask cluster and web server, on this machine.
"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

import psutil

from benchmarks.measure import YINYI, report, time_command
from benchmarks.mining import dask_cluster
from benchmarks.mining_inputs import CORPUS, Inputs

EXTRACT = (*YINYI, "extract", "--jobs", 1, "--all-names", "--anchors")
ARCHIVES = 4
_WEB_SERVER = """
import sys, flask, waitress
server = waitress.create_server(flask.Flask("", static_folder=sys.argv[1], static_url_path=""), listen="127.0.0.1:0")
print(server.effective_port, flush=True)
server.run()
"""


def sqlite(inputs: Inputs) -> None:
    for name, source in (("prose", CORPUS), ("pages", inputs.site), ("WARC", inputs.warc)):
        extracted = inputs.work(EXTRACT, source, 1)
        mined = inputs.work([*YINYI, "mine", "--jobs", 1, "--db", inputs.db], source, 1)
        report(f"mine, {name}: {mined.cpu:.2f} CPU-seconds", mined.cpu / extracted.cpu, "times extract", at_most=1.5)
        if source != CORPUS:
            report(f"SQLite, {name}", inputs.db.stat().st_size / len(inputs.pages), "bytes a page")


def tiny_files(inputs: Inputs) -> None:
    """One in a hundred has a name."""
    for number in range(100_000):
        (folder := inputs.folder / "tiny" / str(number // 1000)).mkdir(parents=True, exist_ok=True)
        name = "" if number % 100 else "歐巴馬（Obama）"
        (folder / f"{number}.txt").write_text(f"第{number}天，總統{name}沒有說話。", encoding="utf-8")
    mine = [*YINYI, "mine", "--jobs", 1, "--db", inputs.db, inputs.folder / "tiny"]
    inputs.remove_db()
    for run in ("first", "again"):
        report(f"mine, 100,000 tiny files, {run}", time_command(mine, repeats=1).cpu, "CPU-seconds")
    report("SQLite, tiny files", inputs.db.stat().st_size / 100_000, "bytes a file")


def memory(inputs: Inputs) -> None:
    sizes = []
    for megabytes in (50, 500):
        inputs.remove_db()
        cost = time_command([*YINYI, "mine", "--jobs", 2, "--db", inputs.db, inputs.large(megabytes)], repeats=1)
        report(f"mine, largest process, {megabytes:,} MB of input", cost.megabytes, "MB", at_most=500)
        sizes.append(cost.megabytes)
    report("mine, memory at ten times the input", sizes[1] / sizes[0], "times", at_most=1.25)


def cluster(inputs: Inputs) -> None:
    """Archives by URL, on two Dask workers and PostgreSQL."""
    names = [inputs.archive(f"news{number}.example").name for number in range(ARCHIVES)]
    first = [inputs.archive(f"first{number}.example", pages=1000).name for number in range(3)]
    with _postgresql() as server, _web_server(inputs.folder) as site, dask_cluster(2) as scheduler:
        parts = {"workers and scheduler": _children("dask"), "PostgreSQL": [psutil.Process(server.pid())]}
        # Each worker loads the model.
        _mine_on_cluster([f"{site}/{name}" for name in first], server.new_database(), scheduler, parts)
        start_up = _mine_on_cluster([f"{site}/{inputs.line.name}"], server.new_database(), scheduler, parts)
        costs = _mine_on_cluster([f"{site}/{name}" for name in names], server.new_database(), scheduler, parts)
    costs.subtract(start_up)
    pages, serial, size = ARCHIVES * len(inputs.pages), costs.pop("serial"), costs.pop("bytes")
    total = costs.total()
    report("cluster, in all", pages / total, "pages a CPU-second")
    for part, seconds in costs.items():
        report(f"cluster, {part}", 100 * seconds / total, "% of the CPU", at_most=2 if part == "coordinator" else None)
    report("cluster, PostgreSQL for the coordinator", 100 * serial / total, "% of the CPU", at_most=2)
    report("cluster, the database", size / pages, "bytes a page")


def _mine_on_cluster(urls: list[str], db: str, scheduler: str, parts: dict[str, list[psutil.Process]]) -> Any:
    """The CPU-seconds of each part, those that the server spent on the coordinator's own queries, and its bytes."""
    from sqlalchemy import event

    from yinyi.db.engine.connection import open_database
    from yinyi.db.runs import recorded_run
    from yinyi.jobs.config.job import Job
    from yinyi.jobs.reports.report import Report
    from yinyi.jobs.steps.mining import mine_job

    engine, job = open_database(db, create=True), Job(files=tuple(urls), db=db, scheduler=scheduler)
    engine.dispose()
    own_backends: list[psutil.Process] = []
    event.listen(engine, "connect", lambda opened, _: own_backends.append(psutil.Process(opened.info.backend_pid)))
    time.sleep(0.2)  # The server takes note of a backend's time when it ends.
    before, started = {name: _cpu(processes) for name, processes in parts.items()}, time.process_time()
    with recorded_run(engine, "mine", job.name) as run:
        mine_job(job, engine, run, progress=False)
    with engine.connect() as connection:
        Report.of(connection, run)
        costs: Any = Counter({"coordinator": time.process_time() - started})
        costs["serial"] = _cpu([backend for backend in own_backends if backend.is_running()])
        tables = "pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace"
        costs["bytes"] = int(
            connection.exec_driver_sql(f"SELECT sum(pg_total_relation_size(oid)) FROM {tables}").one()[0]
        )
    engine.dispose()
    time.sleep(0.2)
    costs.update({name: _cpu(processes) - before[name] for name, processes in parts.items()})
    return costs


def _cpu(processes: list[psutil.Process]) -> float:
    """With that of their children, running or ended."""
    family = [member for process in processes for member in (process, *process.children(recursive=True))]
    return sum(sum(member.cpu_times()[:4]) for member in family)


def _children(word: str) -> list[psutil.Process]:
    return [child for child in psutil.Process().children() if word in child.cmdline()]


@contextmanager
def _postgresql() -> Iterator[Any]:
    with import_module("tests.support.databases").running_postgresql() as server:
        yield server


@contextmanager
def _web_server(folder: Path) -> Iterator[str]:
    with ExitStack() as running:
        server = running.enter_context(Popen([sys.executable, "-c", _WEB_SERVER, folder], stdout=PIPE, stderr=DEVNULL))
        running.callback(server.kill)
        yield f"http://127.0.0.1:{int(server.stdout.readline() if server.stdout else 0)}"


# Memory comes before the part that loads much into this process, whose size a child inherits.
PARTS = {"sqlite": sqlite, "tiny-files": tiny_files, "memory": memory, "cluster": cluster}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"No part is called {unknown.pop()}. The parts: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as scratch:
        shared_inputs = Inputs(Path(scratch))
        for part in sys.argv[1:] or PARTS:
            PARTS[part](shared_inputs)
