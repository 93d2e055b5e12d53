"""Start-up, `extract`, workers and `score`, beside `baseline.py`.

    python -m benchmarks.mining [start-up] [extract] [workers] [score]

Whole commands are timed, less the time that each takes on a one-line file.
"""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from benchmarks.measure import BASELINE, YINYI, compare, report, time_call, time_command
from benchmarks.mining_inputs import CORPUS, PAIRS, Inputs, distinct_pairs


def start_up(inputs: Inputs) -> None:
    time_command([*YINYI, "mine", inputs.line, "--db", inputs.db], repeats=1)
    report("yinyi --help", time_command([*YINYI, "--help"]).wall, "s", at_most=0.2)
    report("lookup", time_command([*YINYI, "lookup", "Obama", "--db", inputs.db]).wall, "s", at_most=0.5)
    report("extract, one page", time_command([*YINYI, "extract", inputs.page]).wall, "s", at_most=1)
    uncompiled = ["env", f"NUMBA_CACHE_DIR={inputs.folder / 'numba'}", *YINYI, "extract", inputs.page]
    report("extract, one page, first run", time_command(uncompiled, repeats=1).wall, "s", at_most=15)


def extract(inputs: Inputs) -> None:
    for name, source, target in (("corpus", CORPUS, 4.0), ("agora-news HTML", inputs.site, 2.5)):
        ours = inputs.work([*YINYI, "extract", "--jobs", 1], source, 3)
        fast = inputs.work([*BASELINE, "extract", "fast"], source, 1 if source == CORPUS else 2)
        compare(f"extract --jobs 1, {name}", ours, fast, against="fast", target=target)
        compare(f"extract --jobs 1, {name}", ours, inputs.work([*BASELINE, "parse"], source), against="parse alone")
        whole = inputs.work([*YINYI, "extract", "--jobs", 1, "--all-names"], source, 2)
        compare(f"extract --all-names --jobs 1, {name}", whole, ours, against="extract", target=0.5)
        two = inputs.work([*YINYI, "extract", "--jobs", 2], source, 3)
        compare(f"extract --jobs 2, {name}", two, ours, against="--jobs 1", target=1.7)


def workers(inputs: Inputs) -> None:
    source = inputs.large(200)
    alone = inputs.work([*YINYI, "extract", "--jobs", 1], source, 1)
    report("extract --jobs 1, 200 MB of JSON Lines", source.stat().st_size / 1e6 / alone.cpu, "MB a CPU-second")
    fast = inputs.work([*BASELINE, "extract", "fast"], source, 1)
    compare("extract --jobs 1, 200 MB of JSON Lines", alone, fast, against="fast", target=4)
    two = inputs.work([*YINYI, "extract", "--jobs", 2], source, 2)
    compare("extract --jobs 2, 200 MB of JSON Lines", two, alone, against="--jobs 1", target=1.7)
    with dask_cluster(2) as address:
        command = [*YINYI, "extract", "--scheduler", address]
        time_command([*command, CORPUS], repeats=1)  # Each worker loads the models once, as a command does.
        compare("extract, two Dask workers", inputs.work(command, source, 1), alone, against="--jobs 1", target=1.5)


def score(inputs: Inputs) -> None:
    from anyascii import anyascii
    from rapidfuzz import fuzz

    import yinyi

    def fuzzy(latins: list[str], natives: list[str]) -> list[float]:
        return [fuzz.ratio(a.lower(), anyascii(b).lower()) for a, b in zip(latins, natives, strict=True)]

    # A true pair is aligned to its end, where a false one is soon given up.
    for one_in in (11, 3):
        pairs = distinct_pairs(PAIRS // one_in)
        ours, loop = (time_call(partial(function, *pairs), repeats=4) for function in (yinyi.score, fuzzy))
        compare(f"yinyi.score, {PAIRS:,} pairs, 1 in {one_in} true", ours, loop, against="RapidFuzz", target=2)


@contextmanager
def dask_cluster(size: int) -> Iterator[str]:
    from distributed import Client

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    scheduler = ["scheduler", "--port", str(port), "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as running:
        for arguments in [scheduler, *[worker] * size]:
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
            environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
            process = running.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, env=environment))
            running.callback(process.kill)
        with Client(address, timeout=60) as client:
            client.wait_for_workers(size, timeout=60)
        yield address


PARTS = {
    "start-up": start_up,
    "extract": extract,
    "workers": workers,
    "score": score,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"No part is called {unknown.pop()}. The parts: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as scratch:
        shared_inputs = Inputs(Path(scratch))
        for part in sys.argv[1:] or PARTS:
            PARTS[part](shared_inputs)
