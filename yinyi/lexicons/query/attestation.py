"""Finding entries from either side. Nothing here loads a model."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection

from yinyi.db.engine.bulk import among
from yinyi.db.schema import entries
from yinyi.lexicons.entry import DEPRECATED, Entry, read_entries, select_entries
from yinyi.lexicons.query.romanised import are_variants, established_natives, respellings, spells_mandarin
from yinyi.lexicons.query.selection import Selection, side_of
from yinyi.lexicons.query.variants import group_variants
from yinyi.lexicons.verdicts.history import linked_ids
from yinyi.text.characters import is_latin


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
        found["scheme"] = list(filter(_is_mandarin, having(column, respellings(form) - {form})))
        found["scheme"] += having(entries.c.native_form, established_natives(form))
    named = [entry for group in found.values() for entry in group]
    other_side = "native_form" if is_latin(term) else "latin_form"
    sharing = having(entries.c[other_side], {getattr(entry, other_side) for entry in named})
    found["variant"] = [other for other in sharing if any(are_variants(entry, other) for entry in named)]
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


def _is_mandarin(entry: Entry) -> bool:
    return entry.origin == "mandarin" or (entry.origin != "foreign" and spells_mandarin(entry))


def _having(
    connection: Connection,
    column: ColumnElement[str] | ColumnElement[int],
    values: Collection[str | int],
    selection: Selection,
) -> list[Entry]:
    if not values:
        return []
    return read_entries(connection, select_entries(among(connection, column, values), selection.condition()))
