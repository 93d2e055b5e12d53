"""Variants: the other spellings of an entry's Latin name, and the other Latin names of its native side.

Groups are one step wide and never chained. Price and Rice are both 萊斯, which does not make 普萊斯 a variant of Rice.
"""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection

from yinyi.db.engine.bulk import among
from yinyi.db.schema import entries
from yinyi.lexicons.entry import STATUSES, Entry, read_entries, select_entries
from yinyi.lexicons.verdicts.history import linked_ids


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
