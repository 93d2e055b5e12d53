"""Looking up and exporting: `python -m benchmarks.lexicon [DB]`. DB is kept, so that it is built only once."""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.measure import YINYI, report, time_command
from benchmarks.million import build
from yinyi.lexicons.lexicon import Lexicon


def reading(db: Path) -> None:
    with Lexicon(db) as lexicon:
        size, name = len(lexicon), next(iter(lexicon))
    for term in (name.latin, name.native, "Chungli"):
        report(f"lookup {term}", time_command([*YINYI, "lookup", term, "--db", db]).wall, "s", at_most=0.5)
    for term in ("Obama", "Zelenskyi"):
        report(f"lookup {term}, with no database", time_command([*YINYI, "lookup", term]).wall, "s", at_most=0.3)
    export = (*YINYI, "export", "--db", db, "--format", "tsv")
    whole, part = time_command(export, repeats=2), time_command([*export, "--min-count", 2], repeats=1)
    report(f"export {size:,} entries as TSV", size / whole.wall, "rows a second", at_least=100_000)
    report("its memory", whole.megabytes, "MB")
    report("its memory, for the entries seen twice or more", part.megabytes, "MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "million.db")
        if not db.exists():
            # In another process, because a command's peak memory is never measured below that of its caller.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(build, db).result()
        reading(db)


if __name__ == "__main__":
    main()
