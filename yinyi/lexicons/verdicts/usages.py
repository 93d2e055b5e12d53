"""A name has one preferred spelling, in both its scripts."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection

from yinyi.db.engine.bulk import among
from yinyi.db.lexicon.history import holding
from yinyi.db.schema import entries
from yinyi.lexicons.entry import PREFERRED, Entry, read_entries, select_entries
from yinyi.lexicons.query.romanised import are_variants
from yinyi.lexicons.verdicts.history import personal_usages


def displaced_by(connection: Connection, chosen: Collection[Entry], person: str | None) -> set[int]:
    """The entries that stop being preferred, for their name or for one person, once these are."""
    by_form = defaultdict(list)
    for entry in chosen:
        by_form[entry.latin_form].append(entry)
        by_form[entry.native_form].append(entry)
    sharing = among(connection, entries.c.latin_form, by_form) | among(connection, entries.c.native_form, by_form)
    if person is None:
        preferred = read_entries(connection, select_entries(sharing, holding("usage") == PREFERRED))
    else:
        related = {entry.id: entry for entry in read_entries(connection, select_entries(sharing))}
        theirs = personal_usages(connection, related, person)
        preferred = [related[each.entry_id] for each in theirs if each.usage == PREFERRED]
    return {
        old.id
        for old in preferred
        if any(are_variants(old, new) for new in by_form[old.latin_form] + by_form[old.native_form])
    }
