"""Counting uses: `python -m benchmarks.count [DB]`. DB is the lexicon of a million entries, built if need be."""

import gzip
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import orjson

from benchmarks.measure import YINYI, Cost, report, time_command
from benchmarks.million import build
from yinyi.training.shared_data import DATA

CORPUS = sorted((DATA / "corpus").glob("*.jsonl.gz"))
COPIES = 6


def write_copies(path: Path, copies: range) -> float:
    """The corpus several times over, each record under an address of its own. Returns its megabytes of text."""
    records = [orjson.loads(line) for file in CORPUS for line in gzip.decompress(file.read_bytes()).splitlines()]
    with path.open("wb") as output:
        for copy in copies:
            for record in records:
                address = {"id": f"{record['id']}-{copy}"} | (
                    {"url": f"{record['url']}/{copy}"} if "url" in record else {}
                )
                output.write(orjson.dumps(record | address, option=orjson.OPT_APPEND_NEWLINE))
    return len(copies) * sum(len(record["text"].encode()) for record in records) / 1e6


def counting(mined: Path, folder: Path, copies: int) -> tuple[Cost, float]:
    db, text = shutil.copy(mined, folder / f"{copies}.db"), folder / "text.jsonl"
    megabytes = write_copies(text, range(copies))
    return time_command([*YINYI, "count", text, "--db", db, "--jobs", 1], repeats=1), megabytes


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        million = Path(sys.argv[1]) if sys.argv[1:] else folder / "million.db"
        if not million.exists():
            with ProcessPoolExecutor(1) as pool:
                pool.submit(build, million).result()
        # The corpus's own names join the invented ones, so that there is something to find.
        mined, once = shutil.copy(million, folder / "mined.db"), folder / "text.jsonl"
        write_copies(once, range(1))
        time_command([*YINYI, "mine", once, "--db", mined], repeats=1)
        (small, little), (large, much) = (counting(Path(mined), folder, copies) for copies in (1, COPIES))
        report(
            "count, one core, a million spellings", (much - little) / (large - small).cpu, "MB a second", at_least=100
        )
        report(f"the whole command, for {little:,.0f} MB", small.cpu, "s")
        report(f"the whole command, for {much:,.0f} MB", large.cpu, "s")
        report("its memory", large.megabytes, "MB")


if __name__ == "__main__":
    main()
