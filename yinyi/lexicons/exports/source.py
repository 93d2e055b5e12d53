"""What a writer reads: the selected entries, streamed in a stable order from one snapshot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select

from yinyi.db.schema import entries
from yinyi.lexicons.entry import VERIFIED, Entry, select_entries, to_entry
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.romanised import is_romanised
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.query.variants import Variant, group_variants

BATCH = 500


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
        # The + keeps the database off the index, which visits rows at random: three times slower than sorting them.
        form = entries.c[f"{side or self.sides[0]}_form"] + ""
        order: list[ColumnElement[Any]] = [form, entries.c.language, entries.c["count"].desc(), entries.c.id]
        rows = self.connection.execute(query.order_by(*order), execution_options={"yield_per": BATCH})
        for batch in rows.partitions():
            self.read += len(batch)
            yield list(batch)

    def names(self, side: str | None = None) -> Iterator[list[Variant]]:
        """The variants of each name on the source side, the best first."""
        return self._grouped(self._entries(side or self.sides[0]), side or self.sides[0])

    def concepts(self) -> Iterator[tuple[str, list[Entry]]]:
        """Each name's original side, and all its entries, the best first. Foreign names come before romanised ones."""
        foreign = (entry for entry in self._entries("latin") if not is_romanised(entry))
        yield from (("latin", members(variants)) for variants in self._grouped(foreign, "latin"))
        again = replace(self)._entries("native", entries.c.origin != "foreign")  # The first pass has counted them.
        yield from (("native", members(variants)) for variants in self._grouped(filter(is_romanised, again), "native"))

    def _entries(self, side: str, *conditions: ColumnElement[bool]) -> Iterator[Entry]:
        for batch in self.batches(select_entries(self.selection.condition(), *conditions), side):
            yield from map(to_entry, batch)

    def _grouped(self, found: Iterator[Entry], side: str) -> Iterator[list[Variant]]:
        for _, group in groupby(found, attrgetter(f"{side}_form", "language")):
            yield group_variants(group, self.region)


def members(variants: list[Variant]) -> list[Entry]:
    return [entry for variant in variants for entry in variant.entries]


def stands_alone(entry: Entry) -> bool:
    """Whether a machine may take the native side for this name wherever it occurs.

    That is not so of 林 (Lam), nor of the 英文 that was only ever a part of 蔡英文, unless a person has said so.
    """
    is_fragment = not entry.whole and entry.origin != "foreign"
    return entry.status == VERIFIED or not (len(entry.native) == 1 or is_fragment)
