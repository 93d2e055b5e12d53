"""How long each oversized input holds up a run, from its request to the export, under a cap of 2 GB on memory.

python -m benchmarks.oversized [INPUT]...
"""

import gzip
import os
import resource
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import repeat
from pathlib import Path

from benchmarks.measure import report, time_call
from yinyi.crawler.plan import Plan
from yinyi.jobs.config.job import Export, Job
from yinyi.jobs.runner import run_job

CAP = 2 * 10**9
HEALTHY = "<p>美國前總統歐巴馬（Obama）今天抵達。</p>".encode()


def _trickle() -> Iterator[bytes]:
    while True:
        time.sleep(0.05)
        yield b"<p>more</p>"


INPUTS: dict[str, Callable[[], Iterable[bytes]]] = {
    "endless-body": lambda: repeat(b"<p>more</p>" * 9000),
    "endless-trickle": _trickle,
    "gzip-of-3-GB": lambda: repeat(gzip.compress(bytes(10**6)), 3000),
    "binary-as-HTML": lambda: [os.urandom(9 * 10**6)],
    "100000-nested-tags": lambda: [b"<div>" * 100_000],
    "megabyte-word": lambda: [f"<p>這位先生（A{'a' * 10**6}）與<a href='/'>A{'a' * 10**6}</a>".encode()],
    "250000-links": lambda: [b"".join(b"<a href='/far/%d'>x%d</a>" % (n, n) for n in range(250_000))],
    "9-MB-of-names": lambda: [HEALTHY * (9 * 10**6 // len(HEALTHY))],
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        name = self.path[1:]
        self.send_response(200)
        if name.startswith("gzip"):
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        with suppress(OSError):
            self.wfile.writelines(INPUTS[name]() if name in INPUTS else [HEALTHY])

    def log_message(self, format: str, *args: object) -> None:
        pass


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{server.server_port}"
    _run(site, "warm-up")
    for name in sys.argv[1:] or INPUTS:
        cost = time_call(lambda: _run(site, name), repeats=1)  # noqa: B023 (called at once)
        report(f"{name} ({cost.cpu:.2f} CPU)", cost.wall, "s", at_most=5)


def _run(site: str, name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plan, lexicon = Plan((f"{site}/{name}", f"{site}/healthy"), delay=0, max_depth=0), Path(folder, "lexicon.tsv")
        run_job(Job(plan, db=str(Path(folder, "test.db")), jobs=1, exports=(Export(lexicon),)))
        if "Obama" not in lexicon.read_text("utf-8"):
            raise RuntimeError(f"the run did not get past {name}")


if __name__ == "__main__":
    main()
