"""`python -m yinyi.training.paper.anchor_run FOLDER`: construct the site there, and measure `yinyi run` on it."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from yinyi.documents.tables.reader import read_table
from yinyi.training.miner.labelled import Part, as_part
from yinyi.training.paper.anchor_site import NAMES, Target, draw_targets, write_site
from yinyi.training.paper.answers import Answers, name_parts

LEXICON = "lexicon.tsv"


def crawl_site(folder: Path) -> set[Part]:
    """The entries that the real command exports, with a new database, from the site on loopback."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, format: str, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder / "site"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    options = ["--depth", "1", "--delay", "0", "--jobs", "1", "--output", str((folder / LEXICON).resolve())]
    command = [sys.executable, "-m", "yinyi", "run", f"http://127.0.0.1:{server.server_port}/", *options]
    with server, tempfile.TemporaryDirectory() as scratch:
        subprocess.run(command, cwd=scratch, env={**os.environ, "no_proxy": "127.0.0.1"}, check=True)
        server.shutdown()
    columns = read_table(str(folder / LEXICON), required=("latin", "native")).columns
    return set(map(as_part, columns["latin"], columns["native"]))


def measure(targets: Sequence[Target], entries: set[Part]) -> dict[str, float]:
    """An entry is right if it is a name or a run of its words. A name is found only if it is an entry whole."""
    names = [target for target in targets if target.kind in NAMES]
    answers = Answers.of(name_parts(name.latin, name.native) for name in names)
    figures = {"precision": len(entries & answers.spans.keys()) / max(len(entries), 1)}
    for label, kinds in {"recall": list(NAMES), **{f"recall, {kind}": [kind] for kind in NAMES}}.items():
        found = [as_part(name.latin, name.native) in entries for name in names if name.kind in kinds]
        figures[label] = sum(found) / len(found)
    return figures


def main(folder: Path) -> None:
    targets = draw_targets()
    write_site(folder, targets)
    for label, figure in measure(targets, crawl_site(folder)).items():
        print(f"{label:30}{figure:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
