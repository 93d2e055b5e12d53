"""Which marks hold. A marked spelling is verified, and a name has one preferred spelling for each region and concept.

Any step may be undone at any time, so these rules are applied to the history whenever it changes. A mark that they
set aside stays in the history, and holds again when what stood against it is undone.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, select

from yinyi.db.engine.bulk import among
from yinyi.db.lexicon.verdicts import holding
from yinyi.db.schema import entries, verdicts
from yinyi.lexicons.entry import PREFERRED, VERIFIED, Entry, select_entries, to_entry
from yinyi.lexicons.query.romanised import are_variants
from yinyi.text.scripts import han_script, script_in_region

EVER_MARKED = exists(select(verdicts.c.id).where(verdicts.c.entry_id == entries.c.id, verdicts.c.aspect == "usage"))


class Mark(NamedTuple):
    """The latest usage that was given to an entry."""

    entry: Entry
    usage: str | None
    step: int


class Preferences:
    """Preferred spellings, among which to find those that cannot be preferred beside another."""

    def __init__(self, marks: Iterable[Mark] = ()) -> None:
        self._by_form: defaultdict[str, list[Mark]] = defaultdict(list)
        for mark in marks:
            self.add(mark)

    def add(self, mark: Mark) -> None:
        if mark.usage == PREFERRED:
            self._by_form[mark.entry.latin_form].append(mark)
            self._by_form[mark.entry.native_form].append(mark)

    def rivals_of(self, entry: Entry) -> Iterator[Mark]:
        sharing = (mark for form in (entry.latin_form, entry.native_form) for mark in self._by_form.get(form, ()))
        return (mark for mark in sharing if _share_readers(entry, mark.entry) and are_variants(entry, mark.entry))


def holding_marks(marks: Collection[Mark]) -> list[Mark]:
    """The marks on verified entries, apart from a preference that a later step has given to a rival."""
    verified = [mark for mark in marks if mark.usage and mark.entry.status == VERIFIED]
    preferences = Preferences(verified)
    return [
        mark
        for mark in verified
        if mark.usage != PREFERRED or not any(rival.step > mark.step for rival in preferences.rivals_of(mark.entry))
    ]


def marks_around(connection: Connection, found: Collection[Entry]) -> list[Mark]:
    """The marks of these entries, and of all that share a side with one."""
    latins, natives = {entry.latin_form for entry in found}, {entry.native_form for entry in found}
    sharing = among(connection, entries.c.latin_form, latins) | among(connection, entries.c.native_form, natives)
    return _marks(connection, sharing)


def misheld_usages(connection: Connection, ids: Collection[int]) -> dict[int, str | None]:
    """After a step on these entries: each entry whose `usage` column is wrong, with the usage that holds."""
    own = _marks(connection, among(connection, entries.c.id, ids))
    affected = marks_around(connection, [mark.entry for mark in own])
    around = affected if len(affected) == len(own) else marks_around(connection, [mark.entry for mark in affected])
    held = {mark.entry.id: mark.usage for mark in holding_marks(around)}
    return {entry.id: held.get(entry.id) for entry, _, _ in affected if entry.usage != held.get(entry.id)}


def _marks(connection: Connection, wanted: ColumnElement[bool]) -> list[Mark]:
    query = select_entries(wanted, EVER_MARKED).add_columns(holding("usage"), holding("usage", "step_id"))
    return [Mark(to_entry(columns), usage, step) for *columns, usage, step in connection.execute(query)]


def _share_readers(one: Entry, other: Entry) -> bool:
    """Whether two spellings are offered to the same readers, for the same thing."""
    if one.concept and other.concept and one.concept != other.concept:
        return False
    if one.for_regions and other.for_regions:
        return not set(one.for_regions).isdisjoint(other.for_regions)
    # A spelling for no stated region is for each that writes its script.
    regions, script = one.for_regions or other.for_regions, han_script((other if one.for_regions else one).native)
    return not (regions and script) or any(script_in_region(region) in (script, None) for region in regions)
