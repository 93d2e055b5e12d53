"""Writes the English words that no glossary may take for names: `python -m yinyi.training.ordinary_words SCOWL`."""

import calendar
import sys
import textwrap
from pathlib import Path

HEADER = (
    "# Written by `python -m yinyi.training.ordinary_words` from SCOWL.\n"
    "# common (its sizes 10 and 20, the months and the days) or rarer (size 35, which has trump and ford)\twords\n"
)
LONGEST_RARER = 10
TABLE = Path(__file__).parents[1] / "text" / "data" / "ordinary_words.tsv"


def main(scowl: Path) -> None:
    common = _words(scowl, 10) | _words(scowl, 20) | set(map(str.lower, [*calendar.month_name[1:], *calendar.day_name]))
    rarer = {word for word in _words(scowl, 35) - common if len(word) <= LONGEST_RARER}
    rows = (
        f"{rank}\t{line}\n"
        for rank, words in (("common", common), ("rarer", rarer))
        for line in textwrap.wrap(" ".join(sorted(words)), 110)
    )
    TABLE.write_text(HEADER + "".join(rows), "utf-8")


def _words(scowl: Path, size: int) -> set[str]:
    lists = (scowl / f"{spelling}-words.{size}" for spelling in ("english", "american", "british"))
    return {word for path in lists for word in path.read_text("utf-8").split() if word.isalpha()}


if __name__ == "__main__":
    main(Path(sys.argv[1]))
