"""Finding entries from either side. Nothing here loads a model."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection

from yinyi.db.anchor_rows import is_latin
from yinyi.db.bulk import among
from yinyi.db.schema import entries
from yinyi.lexicons.entry import DEPRECATED, Entry, read_entries, select_entries
from yinyi.lexicons.history import linked_ids
from yinyi.lexicons.romanised import is_romanised, respellings
from yinyi.lexicons.selection import Selection, side_of
from yinyi.lexicons.variants import group_variants


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    how: str
    """`term`, the same name in another `scheme`, a `variant` of one of those, or `linked` to one by a reviewer."""


def look_up(connection: Connection, term: str, selection: Selection) -> list[Match]:
    """The best first, and each spelling beside its twin in the other script."""

    def having(column: ColumnElement[str] | ColumnElement[int], values: Collection[str | int]) -> list[Entry]:
        return _having(connection, column, values, selection)

    column, form = side_of(term)
    if not form:
        return []
    found = {"term": having(column, [form])}
    if is_latin(term):
        respelt = having(column, respellings(form) - {form})
        found["scheme"] = [each for each in respelt if each.origin in ("mandarin", "") and is_romanised(each)]
        # Two romanisations of 中壢 are one name. Price and Rice, which are both 萊斯, are not.
        sharing = _sharing(connection, [*found["term"], *found["scheme"]], "native_form", selection)
        found["variant"] = [other for entry, other in sharing if is_romanised(entry) and is_romanised(other)]
    else:
        # Likewise 川普 and 特朗普 are one name, but 李偉 and 李威 are not.
        sharing = _sharing(connection, found["term"], "latin_form", selection)
        found["variant"] = [other for entry, other in sharing if not (is_romanised(entry) and is_romanised(other))]
    links = linked_ids(connection, [entry.id for group in found.values() for entry in group])
    found["linked"] = having(entries.c.id, [other for _, other in links])

    matches: dict[int, Match] = {}
    for how, group in found.items():
        for variant in group_variants(group):
            for entry in variant.entries:
                matches.setdefault(entry.id, Match(entry, how))
    return list(matches.values())


def attested(connection: Connection, names: Iterable[str], selection: Selection) -> dict[str, list[Entry]]:
    """For each name that the lexicon has, on either side, its entries: the best first, and none that is deprecated."""
    sides = {name: side_of(name) for name in names}
    by_form = defaultdict(list)
    for column in (entries.c.latin_form, entries.c.native_form):
        for entry in _having(connection, column, {form for side, form in sides.values() if side is column}, selection):
            if entry.usage != DEPRECATED or column is entries.c.native_form:
                by_form[getattr(entry, column.name)].append(entry)
    return {
        name: [entry for variant in group_variants(by_form[form]) for entry in variant.entries]
        for name, (_, form) in sides.items()
        if form in by_form
    }


def _having(
    connection: Connection,
    column: ColumnElement[str] | ColumnElement[int],
    values: Collection[str | int],
    selection: Selection,
) -> list[Entry]:
    if not values:
        return []
    return read_entries(connection, select_entries(among(connection, column, values), selection.condition()))


def _sharing(connection: Connection, found: list[Entry], side: str, selection: Selection) -> list[tuple[Entry, Entry]]:
    """Each entry with every other of its language that has the same `side`."""
    others = _having(connection, entries.c[side], {getattr(entry, side) for entry in found}, selection)
    return [
        (entry, other)
        for other in others
        if other not in found
        for entry in found
        if getattr(entry, side) == getattr(other, side) and entry.language == other.language
    ]
