"""The entries that a lexicon has for a name, from either side. Nothing here loads a model."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sqlalchemy import ColumnElement, Connection, func, or_, select

from yinyi.db.engine.bulk import among
from yinyi.db.engine.connection import open_database
from yinyi.db.schema import entries
from yinyi.established.near import first_letters
from yinyi.lexicons.entry import DEPRECATED, REJECTED, STATUSES, SUGGESTED, TRUSTED, Entry, read_entries, select_entries
from yinyi.lexicons.query.ranking import group_variants
from yinyi.lexicons.query.romanised import are_variants, established_natives, respellings, spells_mandarin
from yinyi.lexicons.query.selection import Selection, side_of
from yinyi.lexicons.verdicts.history import linked_ids, personal_usages
from yinyi.text.characters import is_latin
from yinyi.text.folding import latin_form, native_form
from yinyi.text.splitting import name_words

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import FilePath, Lexicon


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    how: str
    """`term`, the same name in another `scheme`, a `variant` of one of those, or `linked` to one by a reviewer."""


@dataclass(frozen=True, slots=True)
class Attestations:
    """An open lexicon, as `lookup` and `transliterate` ask it."""

    connection: Connection
    selection: Selection

    def matches(self, term: str) -> dict[str, list[Entry]]:
        """`look_up`, by how each entry matches."""
        groups = defaultdict(list)
        for match in look_up(self.connection, term, self.selection):
            groups[match.how].append(match.entry)
        return groups

    def of_words(self, names: Iterable[str]) -> dict[str, list[Entry]]:
        """The entries of some names and of their words, rejected ones too."""
        terms = {term for name in names for term in (name, *name_words(name))}
        return _by_term(self.connection, terms, replace(self.selection, statuses=(*TRUSTED, SUGGESTED, REJECTED)))

    def personal_marks(self, found: Iterable[Entry]) -> dict[int, dict[str, str]]:
        """For the entries that are preferred or deprecated for some people, the mark by each one's `latin_form`."""
        marks: defaultdict[int, dict[str, str]] = defaultdict(dict)
        for each in personal_usages(self.connection, {entry.id for entry in found}):
            marks[each.entry_id][latin_form(each.person)] = each.usage
        return marks

    def rejected(self, pairs: Collection[tuple[str, str]]) -> set[tuple[str, str]]:
        """Those of some pairs that have been rejected, in either script."""
        found = _by_term(self.connection, {latin for latin, _ in pairs}, replace(self.selection, statuses=(REJECTED,)))
        forms = {(latin, entry.native_form) for latin in found for entry in found[latin]}
        return {(latin, native) for latin, native in pairs if (latin, native_form(native)) in forms}

    def personal_notes(self, entry: Entry) -> list[str]:
        return [f"{each.usage} for {each.person}" for each in personal_usages(self.connection, [entry.id])]

    def statuses_of(self, term: str) -> list[str]:
        """Those of all a name's entries, whatever the selection."""
        found = look_up(self.connection, term, replace(self.selection, statuses=STATUSES))
        return sorted({match.entry.status for match in found})

    def forms_like(self, name: str) -> list[str]:
        """The Latin forms of about a name's length that start with the same sound."""
        form, column = latin_form(name), entries.c.latin_form
        # PostgreSQL takes no collation on the lower bound of a BETWEEN.
        starts = ((column >= letter) & (column <= letter + "z" * 4) for letter in first_letters(name))
        length = func.length(column).between(len(form) - 2, len(form) + 2)
        return list(self.connection.scalars(select(column).distinct().where(or_(*starts), length)))


@contextmanager
def attestations(
    db: "FilePath | Lexicon", language: str | None, statuses: Collection[str] = ()
) -> Iterator[Attestations]:
    selection = Selection.parse({"status": list(statuses or (*TRUSTED, SUGGESTED)), "language": language})
    with ExitStack() as stack:
        if isinstance(db, str | os.PathLike):
            stack.callback((engine := open_database(os.fspath(db))).dispose)
        else:
            engine = db.engine
        yield Attestations(stack.enter_context(engine.connect()), selection)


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
    return {
        name: [entry for variant in group_variants(wanted) for entry in variant.entries]
        for name, found in _by_term(connection, names, selection).items()
        if (wanted := [entry for entry in found if entry.usage != DEPRECATED or not is_latin(name)])
    }


def _by_term(connection: Connection, terms: Iterable[str], selection: Selection) -> dict[str, list[Entry]]:
    sides = {term: side_of(term) for term in terms}
    by_form = defaultdict(list)
    for column in (entries.c.latin_form, entries.c.native_form):
        for entry in _having(connection, column, {form for side, form in sides.values() if side is column}, selection):
            by_form[getattr(entry, column.name)].append(entry)
    return {term: by_form[form] for term, (_, form) in sides.items() if form in by_form}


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
