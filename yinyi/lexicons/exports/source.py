"""What a writer reads: the selected entries, streamed in a stable order from one snapshot."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select

from yinyi.db.engine.bulk import stream_rows
from yinyi.db.schema import entries
from yinyi.lexicons.entry import Entry, select_entries, to_entry
from yinyi.lexicons.exports.changes import Changes
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.exports.terms import is_safe_term, own_scripts
from yinyi.lexicons.query.ranking import Variant, group_variants
from yinyi.lexicons.query.romanised import is_romanised
from yinyi.lexicons.query.selection import Selection
from yinyi.text.scripts import han_script, script_in_region

BATCH = 500
UNSAFE = "unverified fragments, ordinary words and unsure names, which would corrupt a translation"
OTHER_SCRIPT = "spellings in the other script of Chinese, which --script chooses"
OTHER_READERS = "spellings seen only where the other script is written"
OTHER_REGION = "spellings that a glossary gave for other regions"


@dataclass(slots=True)
class Source:
    connection: Connection
    selection: Selection
    layout: Layout
    changes: Changes | None = None
    for_tools: bool = False
    """Whether only the entries that are safe in a translation are given out."""
    scripts: tuple[str, ...] = ()
    """Those of Chinese that a translation tool gets."""
    one_script: bool = False
    """Whether only spellings for the readers of the first script are given out."""
    readers: str | None = None
    """The region whose habits rank the spellings, if the filters name none."""
    progress: Callable[[int], object] = lambda _: None
    read: int = 0
    """How many entries have been read."""
    left_out: Counter[str] = field(default_factory=Counter)
    """How many of them were not given out, by the reason."""

    @property
    def sides(self) -> tuple[str, str]:
        """The source side, then the target."""
        return ("native", "latin") if self.layout.reverse else ("latin", "native")

    @property
    def region(self) -> str | None:
        return next(iter(self.selection.regions), self.readers)

    def again(self) -> "Source":
        """The same entries for another pass, which counts none of them."""
        return replace(self, read=0, left_out=Counter(), progress=lambda _: self.progress(self.read))

    def batches(self, query: Select[Any], side: str | None = None) -> Iterator[list[Row[Any]]]:
        """A query's rows by the source side, and within a name by evidence."""
        # The + keeps the database off the index, which visits rows at random: three times slower than sorting them.
        form = entries.c[f"{side or self.sides[0]}_form"] + ""
        order: list[ColumnElement[Any]] = [form, entries.c.language, entries.c["count"].desc(), entries.c.id]
        rows = stream_rows(self.connection, query.order_by(*order), BATCH)
        for batch in rows.partitions():
            self.read += len(batch)
            self.progress(self.read)
            yield list(batch)

    def names(self, side: str | None = None) -> Iterator[list[Variant]]:
        """The variants of each name on the source side, the best first."""
        return self._grouped(self._entries(side or self.sides[0]), side or self.sides[0])

    def concepts(self) -> Iterator[tuple[str, list[Entry]]]:
        """Each name's original side, and all its entries, the best first. Foreign names come before romanised ones."""
        foreign = (entry for entry in self._entries("latin") if not is_romanised(entry))
        yield from (("latin", members(variants)) for variants in self._grouped(foreign, "latin"))
        again = self.again()._entries("native", entries.c.origin != "foreign")
        yield from (("native", members(variants)) for variants in self._grouped(filter(is_romanised, again), "native"))

    def _entries(self, side: str, *conditions: ColumnElement[bool]) -> Iterator[Entry]:
        for batch in self.batches(select_entries(self.selection.condition(), *conditions), side):
            found = map(to_entry, batch)
            yield from filter(self._is_for_tools, found) if self.for_tools else found

    def _is_for_tools(self, entry: Entry) -> bool:
        if not is_safe_term(entry, reverse=self.layout.reverse):
            self.left_out[UNSAFE] += 1
        elif self.one_script and han_script(entry.native) not in (None, *self.scripts[:1]):
            self.left_out[OTHER_SCRIPT] += 1
        elif self.one_script and not entry.for_regions and self.scripts[0] not in (own_scripts(entry) or self.scripts):
            self.left_out[OTHER_READERS] += 1
        else:
            return True
        return False

    def _grouped(self, found: Iterator[Entry], side: str) -> Iterator[list[Variant]]:
        for _, group in groupby(found, attrgetter(f"{side}_form", "language")):
            spellings = list(group)
            yield group_variants(self._for_readers(spellings) if self.one_script else spellings, self.region)

    def _for_readers(self, spellings: list[Entry]) -> list[Entry]:
        """Where a glossary gave a name for these readers, what it gave for others is left out."""

        def is_theirs(region: str) -> bool:
            wanted = self.selection.regions
            return region in wanted if wanted else script_in_region(region) == self.scripts[0]

        if not any(is_theirs(region) for entry in spellings for region in entry.for_regions):
            return spellings
        kept = [entry for entry in spellings if not entry.for_regions or any(map(is_theirs, entry.for_regions))]
        self.left_out[OTHER_REGION] += len(spellings) - len(kept)
        return kept


def members(variants: list[Variant]) -> list[Entry]:
    return [entry for variant in variants for entry in variant.entries]
