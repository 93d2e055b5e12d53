"""Finding the wanted columns in a row of headings."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from yinyi.errors import InputError

SEARCHED_ROWS = 50
"""A title, notes or empty rows may stand above the header."""
PADDING = " \t\n\xa0\u3000\u200b\ufeff\x1a"


@dataclass(frozen=True, slots=True)
class Wanted:
    source: str
    required: Sequence[str]
    spellings: Mapping[str, Sequence[str]]
    """For each column, the headings that mean it, best first."""
    headerless: bool

    def positions(self, row: Sequence[str], *, strict: bool = True) -> dict[str, int] | None:
        """Where each column is, if this row is the header. If `strict`, a wanted heading may stand only once."""
        headings = list(map(plain_heading, row))
        found = {name: next(filter(headings.__contains__, options), "") for name, options in self.spellings.items()}
        if not all(map(found.get, self.required)) or not any(found.values()):
            return None
        for heading in filter(None, found.values()):
            if strict and headings.count(heading) > 1:
                raise InputError(f"{self.source}: two columns are called {heading}; rename or remove one")
        return {name: headings.index(heading) for name, heading in found.items() if heading}

    def positions_without_header(self, first_row: Sequence[str]) -> dict[str, int]:
        known = {spelling for options in self.spellings.values() for spelling in options}
        if self.headerless and len(first_row) >= len(self.required) and known.isdisjoint(map(plain_heading, first_row)):
            return {name: position for position, name in enumerate(self.spellings) if position < len(first_row)}
        found = f"its first row is {' | '.join(first_row)[:200]!r}" if first_row else "it is empty"
        raise InputError(f"{self.source}: needs a header row with the columns {' and '.join(self.required)}; {found}")


def plain_heading(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", cell).strip(PADDING + "#*:").casefold())
