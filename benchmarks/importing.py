"""Importing a long glossary into a new database: `python -m benchmarks.importing [ROWS]`."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import YINYI, report, time_command
from benchmarks.million import write_glossary


def main(rows: int = 1_000_000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_glossary(glossary := Path(folder, "names.tsv"), rows)
        cost = time_command([*YINYI, "import", glossary, "--db", Path(folder, "new.db")], repeats=1)
    report(f"import {rows:,} rows", rows / cost.wall, "rows a second", at_least=60_000)
    report("its processor time", cost.cpu, "s")
    report("its memory", cost.megabytes, "MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
