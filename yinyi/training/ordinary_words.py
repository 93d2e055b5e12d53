"""Writes the English words that no glossary may take for names: `python -m yinyi.training.ordinary_words SCOWL`."""

import calendar
import sys
import textwrap
from pathlib import Path

HEADER = (
    "# Written by `python -m yinyi.training.ordinary_words` from SCOWL's sizes 10 and 20, with the months and days.\n"
    "# The next size has trump, ford and newton, which are far commoner as names.\n"
)
TABLE = Path(__file__).parents[1] / "lexicons" / "data" / "ordinary_words.tsv"


def main(scowl: Path) -> None:
    lists = (scowl / f"{spelling}-words.{size}" for spelling in ("english", "american", "british") for size in (10, 20))
    words = {word for path in lists for word in path.read_text("utf-8").split() if word.isalpha()}
    words |= {name.lower() for name in (*calendar.month_name[1:], *calendar.day_name)}
    TABLE.write_text(HEADER + textwrap.fill(" ".join(sorted(words)), 120) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
