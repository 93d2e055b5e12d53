"""What a writer reads: the selected entries, streamed in a stable order from one snapshot."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select

from yinyi.db.schema import entries
from yinyi.lexicons.entry import Entry, select_entries, to_entry
from yinyi.lexicons.layout import Layout
from yinyi.lexicons.selection import Selection
from yinyi.lexicons.variants import Variant, group_variants

BATCH = 2000


@dataclass(slots=True)
class Source:
    connection: Connection
    selection: Selection
    layout: Layout
    read: int = 0
    """How many entries have been given out."""

    @property
    def sides(self) -> tuple[str, str]:
        """The source side, then the target."""
        return ("native", "latin") if self.layout.reverse else ("latin", "native")

    @property
    def region(self) -> str | None:
        """The region whose habits rank the spellings."""
        return next(iter(self.selection.regions), None)

    def batches(self, query: Select[Any], side: str | None = None) -> Iterator[list[Row[Any]]]:
        """By the source side, and within a name by evidence."""
        form = entries.c[f"{side or self.sides[0]}_form"]
        order: list[ColumnElement[Any]] = [form, entries.c.language, entries.c["count"].desc(), entries.c.id]
        for batch in self.connection.execute(
            query.order_by(*order), execution_options={"yield_per": BATCH}
        ).partitions():
            self.read += len(batch)
            yield list(batch)

    def names(self, side: str | None = None) -> Iterator[list[Variant]]:
        """The variants of each name on the source side, the best first."""
        batches = self.batches(select_entries(self.selection.condition()), side)
        name = attrgetter(f"{side or self.sides[0]}_form", "language")
        for _, group in groupby((to_entry(row) for batch in batches for row in batch), name):
            yield group_variants(group, self.region)


def members(variants: list[Variant]) -> list[Entry]:
    return [entry for variant in variants for entry in variant.entries]


def stands_alone(entry: Entry) -> bool:
    """Whether a machine may take the native side for this name wherever it occurs.

    That is not so of 林 (Lam), nor of the 英文 that was only ever a part of 蔡英文, unless a person has said so.
    """
    is_fragment = not entry.whole and entry.origin != "foreign"
    return entry.status == "verified" or not (len(entry.native) == 1 or is_fragment)
