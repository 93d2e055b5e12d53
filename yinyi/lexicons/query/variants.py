"""Variants: the other spellings of an entry's Latin name, and the other Latin names of its native side.

Groups are one step wide and never chained. Price and Rice are both 萊斯, which does not make 普萊斯 a variant of Rice.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from yinyi.db.engine.bulk import among
from yinyi.db.schema import entries
from yinyi.lexicons.entry import STATUSES, Entry, read_entries, select_entries
from yinyi.lexicons.regions import leading_region
from yinyi.lexicons.verdicts.history import linked_ids


@dataclass(frozen=True, slots=True)
class Variant:
    """One way to write a name. Its entries differ only in script, case, accents, dots or hyphens; the best is first."""

    entries: tuple[Entry, ...]

    @property
    def count(self) -> int:
        return sum(entry.count for entry in self.entries)

    @property
    def regions(self) -> dict[str, int]:
        return dict(sum((Counter(entry.regions) for entry in self.entries), Counter[str]()).most_common())

    @property
    def region(self) -> str | None:
        return leading_region(self.regions)


@dataclass(frozen=True, slots=True)
class Variants:
    """Each list has the best first, and leaves out the entry itself."""

    natives: list[Entry]
    """The same Latin name: 川普 beside 特朗普."""
    latins: list[Entry]
    """The same native name: Chungli beside Zhongli."""
    linked: list[Entry]
    """What a reviewer linked as the same referent: Florence 弗羅倫斯 beside Firenze 斐冷翠."""


def variants_of(connection: Connection, entry: Entry, statuses: Collection[str] = STATUSES) -> Variants:
    linked = [other for _, other in linked_ids(connection, [entry.id])]
    sharing = (entries.c.latin_form == entry.latin_form) | (entries.c.native_form == entry.native_form)
    found = read_entries(connection, select_entries(sharing | among(connection, entries.c.id, linked)))
    others = sorted((each for each in found if each.status in statuses and each.id != entry.id), key=Entry.rank)
    kin = [each for each in others if each.language == entry.language]
    return Variants(
        [each for each in kin if each.latin_form == entry.latin_form],
        [each for each in kin if each.native_form == entry.native_form and each.latin_form != entry.latin_form],
        [each for each in others if each.id in linked],
    )


def group_variants(found: Iterable[Entry], region: str | None = None) -> list[Variant]:
    """Put Traditional with Simplified, and the best variant first."""
    if len(found := list(found)) == 1:
        return [Variant((found[0],))]
    twins = defaultdict(list)
    for entry in sorted(found, key=lambda entry: entry.rank(region)):
        twins[entry.language, entry.latin_form, entry.native_form].append(entry)
    variants = [Variant(tuple(group)) for group in twins.values()]
    return sorted(
        variants, key=lambda each: (each.entries[0].authority(), -each.regions.get(region or "", 0), -each.count)
    )
