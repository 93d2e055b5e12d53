"""Start-up, `extract`, `mine`, workers, memory and `score`, beside `baseline.py`.

    python -m benchmarks.mining [PART...]

Whole commands are timed, less the time that each takes on a one-line file.
"""

import gzip
import os
import random
import socket
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.measure import BASELINE, YINYI, Cost, compare, report, time_call, time_command
from yinyi.training.shared_data import DATA, shared_rows

CORPUS = DATA / "corpus"
PAIRS = 500_000


@dataclass(frozen=True)
class Inputs:
    folder: Path

    @cached_property
    def line(self) -> Path:
        """One sentence in each script that the corpus holds, so that start-up includes every model."""
        path = self.folder / "line.jsonl"
        texts = ["美國前總統歐巴馬（Barack Obama）", "오바마(Obama)", "オバマ（Obama）"]
        path.write_text("".join(f'{{"id": "1", "text": "{text}"}}\n' for text in texts), encoding="utf-8")
        return path

    @cached_property
    def site(self) -> Path:
        with tarfile.open(DATA / "sites/agora-news.tar.xz") as archive:
            archive.extractall(self.folder / "agora-news", filter="data")
        return self.folder / "agora-news"

    @cached_property
    def page(self) -> Path:
        return sorted(self.site.glob("pen/2411/cna/2024/**/*.html"))[0]

    @property
    def db(self) -> Path:
        return self.folder / "lexicon.db"

    def large(self, megabytes: int) -> Path:
        """One file of the corpus over and over. Each copy has ids of its own, so no shard equals another."""
        path = self.folder / f"{megabytes}.jsonl"
        copy = 0
        with path.open("ab") as file:
            while file.tell() < megabytes * 1e6:
                copy += 1
                for source in sorted(CORPUS.glob("*.gz")):
                    if file.tell() < megabytes * 1e6:
                        file.write(gzip.decompress(source.read_bytes()).replace(b'{"id": "', b'{"id": "%d-' % copy))
        return path

    def remove_db(self) -> None:
        for path in self.folder.glob("lexicon.db*"):
            if path.is_file():
                path.unlink()

    def work(self, command: Sequence[object], source: Path, repeats: int = 2) -> Cost:
        """The cost of a command on `source`, less its start-up."""
        start_up = time_command([*command, self.line], repeats=2, before=self.remove_db)
        return time_command([*command, source], repeats=repeats, before=self.remove_db) - start_up


def start_up(inputs: Inputs) -> None:
    time_command([*YINYI, "mine", inputs.line, "--db", inputs.db], repeats=1)
    report("yinyi --help", time_command([*YINYI, "--help"]).wall, "s", at_most=0.2)
    report("lookup", time_command([*YINYI, "lookup", "Obama", "--db", inputs.db]).wall, "s", at_most=0.5)
    report("extract, one page", time_command([*YINYI, "extract", inputs.page]).wall, "s", at_most=1)
    uncompiled = ["env", f"NUMBA_CACHE_DIR={inputs.folder / 'numba'}", *YINYI, "extract", inputs.page]
    report("extract, one page, first run", time_command(uncompiled, repeats=1).wall, "s", at_most=15)


def extract(inputs: Inputs) -> None:
    for name, source, target in (("corpus", CORPUS, 4.0), ("agora-news HTML", inputs.site, 2.0)):
        ours = inputs.work([*YINYI, "extract", "--jobs", 1], source, 3)
        fast = inputs.work([*BASELINE, "extract", "fast"], source, 1 if source == CORPUS else 2)
        compare(f"extract --jobs 1, {name}", ours, fast, against="fast", target=target)
        compare(f"extract --jobs 1, {name}", ours, inputs.work([*BASELINE, "parse"], source), against="parse alone")
        mined = inputs.work([*YINYI, "mine", "--jobs", 1, "--db", inputs.db], source)
        report(f"mine --jobs 1 into SQLite, {name}", mined.wall / ours.wall, "times extract", at_most=1.5)


def workers(inputs: Inputs) -> None:
    source = inputs.large(200)
    alone = inputs.work([*YINYI, "extract", "--jobs", 1], source, 1)
    report("extract --jobs 1, 200 MB of JSON Lines", source.stat().st_size / 1e6 / alone.cpu, "MB a CPU-second")
    two = inputs.work([*YINYI, "extract", "--jobs", 2], source, 2)
    compare("extract --jobs 2", two, alone, against="--jobs 1", target=1.7)
    with dask_cluster(2) as address:
        command = [*YINYI, "extract", "--scheduler", address]
        time_command([*command, CORPUS], repeats=1)  # Each worker loads the models once, as a command does.
        compare("extract, two Dask workers", inputs.work(command, source, 1), alone, against="--jobs 1", target=1.5)


def memory(inputs: Inputs) -> None:
    for megabytes in (100, 1000):
        inputs.remove_db()
        cost = time_command([*YINYI, "mine", "--jobs", 2, "--db", inputs.db, inputs.large(megabytes)], repeats=1)
        report(f"mine, largest process, {megabytes:,} MB of input", cost.megabytes, "MB", at_most=500)


def score(inputs: Inputs) -> None:
    from anyascii import anyascii
    from rapidfuzz import fuzz

    import yinyi

    latins, natives = _distinct_pairs()
    yinyi.score(latins[:100], natives[:100])
    ours = time_call(lambda: yinyi.score(latins, natives))
    loop = time_call(lambda: [fuzz.ratio(a.lower(), anyascii(b).lower()) for a, b in zip(latins, natives, strict=True)])
    compare(f"yinyi.score, {PAIRS:,} distinct pairs", ours, loop, against="anyascii and RapidFuzz", target=2)


def _distinct_pairs() -> tuple[list[str], list[str]]:
    """Real pairs, filled up with their shuffles."""
    names = ("benchmark/dict.train", "open/geonames.Hani", "open/cedpane.foreign", "open/wikidata.en-zh.train")
    real = [(row["latin"], row["native"]) for name in names for row in shared_rows(f"pairs/{name}")]
    chance, pairs = random.Random(0), dict.fromkeys(real[:PAIRS])
    while len(pairs) < PAIRS:
        pairs[chance.choice(real)[0], chance.choice(real)[1]] = None
    return [latin for latin, _ in pairs], [native for _, native in pairs]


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


# Memory comes before the parts that load much into this process, whose size a child inherits.
PARTS = {"start-up": start_up, "extract": extract, "memory": memory, "workers": workers, "score": score}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"No part is called {unknown.pop()}. The parts: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as scratch:
        shared_inputs = Inputs(Path(scratch))
        for part in sys.argv[1:] or PARTS:
            PARTS[part](shared_inputs)
