"""Serve the example site on loopback, run `yinyi run` on it in a temporary folder, and print the lexicon."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).with_name("site")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serve_example_site() -> Iterator[str]:
    """Gives the site's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def main() -> int:
    with serve_example_site() as url, tempfile.TemporaryDirectory() as folder:
        arguments = ["run", url, "--format", "table"]
        print("$ yinyi", *arguments, file=sys.stderr, flush=True)
        direct = {**os.environ, "no_proxy": "127.0.0.1"}
        return subprocess.run([sys.executable, "-m", "yinyi", *arguments], cwd=folder, env=direct).returncode


if __name__ == "__main__":
    sys.exit(main())
