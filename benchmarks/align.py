"""`align` on one core: comparisons a second, a month of news, ten times the documents, and the baseline."""

import gzip
import os
import tempfile
from pathlib import Path

from benchmarks.measure import BASELINE, YINYI, compare, report, time_call, time_command
from yinyi.documents.sources import read_documents
from yinyi.mining.comparable.api import Settings, prepare
from yinyi.mining.comparable.inputs import read_inputs
from yinyi.mining.comparable.search import WHOLE_SEARCH
from yinyi.training.shared_data import DATA

COMPARABLE = DATA / "comparable"
DOCUMENTS = {"zho-CN": 12, "kor": 12, "jpn": 25, "rus": 50, "arb": 20, "hin": 30, "tha": 10}
"""So many NTREX documents, taken as one group, make about two million comparisons."""


def main() -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    comparisons()
    news()
    for language in ("zho-CN", "rus"):
        files = [COMPARABLE / f"ntrex.{name}.jsonl.gz" for name in ("eng", language)]
        ours, theirs = (time_command([*tool, "align", *files], repeats=1) for tool in (YINYI, BASELINE))
        compare(f"NTREX {language}, start-up included", ours, theirs)


def comparisons() -> None:
    """In one group every word meets every form, so the comparisons can be counted. The time is the whole search's."""
    for language, count in DOCUMENTS.items():
        sides = (
            list(read_documents([str(COMPARABLE / f"ntrex.{name}.jsonl.gz")]))[:count] for name in ("eng", language)
        )
        english, other = sides
        aligner = prepare(read_inputs(english, other, "all", 0, None), Settings())
        size = len(aligner.corpus.latin.forms) * len(aligner.corpus.native.forms)
        if size > WHOLE_SEARCH:
            raise RuntimeError(f"{language}: {size:,} comparisons are too many to be searched whole")
        seconds = time_call(aligner.shortlist, repeats=2).cpu
        report(f"{language}, {size:,} comparisons", size / seconds, "a second", at_least=2_000_000)


def news() -> None:
    files = [COMPARABLE / f"news-2022-11.{name}.jsonl.gz" for name in ("eng", "zho")]
    month = time_command([*YINYI, "align", *files], repeats=1)
    report(f"a month of news ({month.cpu:.0f} CPU s, {month.megabytes:.0f} MB)", month.wall, "s", at_most=60)
    with tempfile.TemporaryDirectory() as scratch:
        tenth = time_command([*YINYI, "align", *(_first_tenth(file, Path(scratch)) for file in files)], repeats=1)
    report("ten times the documents", month.cpu / tenth.cpu, "times as long", at_most=12)


def _first_tenth(file: Path, folder: Path) -> Path:
    lines = gzip.decompress(file.read_bytes()).splitlines(keepends=True)
    (folder / file.stem).write_bytes(b"".join(lines[: len(lines) // 10]))
    return folder / file.stem


if __name__ == "__main__":
    main()
