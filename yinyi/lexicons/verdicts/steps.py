"""Giving, undoing and redoing verdicts. They are given in steps, and a step is undone as a whole.

The history is append-only. An entry's columns from `verdict` to `concept` only repeat what holds in it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, func, insert, literal, or_, select, update

from yinyi.db.engine.bulk import among, chunks, insert_alike, insert_rows
from yinyi.db.engine.transactions import advance_clock
from yinyi.db.identity import entry_id, storable
from yinyi.db.lexicon.verdicts import HAS_VERDICTS, corrections, edit_sources, holding, not_undone, remember_states
from yinyi.db.schema import Id, entries, steps, verdicts
from yinyi.errors import InputError
from yinyi.lexicons.build.pooling import add_unseen, pool_entries
from yinyi.lexicons.entry import (
    ABSENT,
    DEPRECATED,
    MINED,
    PREFERRED,
    REJECTED,
    VERIFIED,
    Entry,
    entries_by_id,
    read_entry,
)
from yinyi.lexicons.verdicts.history import linked_ids, personal_usages
from yinyi.lexicons.verdicts.pairs import check_pair, has_capitals, language_for
from yinyi.lexicons.verdicts.usages import EVER_MARKED, Mark, Preferences, marks_around, misheld_usages
from yinyi.mining.mention import KINDS, TYPES
from yinyi.text.cleaning import mend
from yinyi.text.folding import latin_form
from yinyi.text.scripts import writes

LONGEST_NOTE = 10_000

_KEY = entries.c["id", "language", "latin", "native"]
_SAID = ("entry_id", "language", "latin", "native", "aspect", "value")
_SAID_IN_FULL = (*_SAID, "person", "other_id")
_HANDED_DOWN = ("note", "for_regions", "concept")
_REPEATED = ("verdict", *_HANDED_DOWN)
"""The aspects whose latest value is a column of the entry."""
_POOLED = ("edit", "spelling", "kind", "type")
"""The aspects that pooling applies."""


@dataclass(frozen=True, slots=True)
class Step:
    """An open step. Its verdicts take effect together when the `stepping` block ends."""

    connection: Connection
    id: int
    now: int
    unapplied: set[str] = field(default_factory=set)
    """The aspects of its verdicts that the entries do not show yet."""

    def decide(self, ids: Collection[int], verdict: str | None) -> None:
        """Give entries the verdict `verified` or `rejected`, or None to leave them to their evidence again."""
        _check(verdict, (VERIFIED, REJECTED))
        self._append_to(ids, "verdict", verdict)

    def decide_all(self, condition: ColumnElement[bool], verdict: str) -> int:
        """Decide the entries that meet a condition, such as a `Selection`'s. Returns how many it changed."""
        _check(verdict, (VERIFIED, REJECTED))
        return self._append(condition & (entries.c.status != verdict), "verdict", verdict)

    def add(self, latin: str, native: str, language: str | None = None) -> int:
        """Verify a pair, which need not have been mined, and return its id. A known name keeps its capitals."""
        latin, native = check_pair(latin, native)
        return self._verify(language_for(native, language), latin, native)

    def add_new(self, keys: Mapping[int, tuple[str, str, str]], verdict: str) -> None:
        """Make entries with a verdict of many checked (language, latin, native), by id, that have no row yet."""
        add_unseen(self.connection, keys, self.now, verdict)
        said = {"step_id": self.id, "aspect": "verdict", "value": verdict}
        rows = [(id, *key) for id, key in keys.items()]
        insert_alike(self.connection, verdicts, ("entry_id", "language", "latin", "native"), rows, said)

    def edit(self, id: int, latin: str, native: str, language: str | None = None) -> int:
        """Reject an entry and verify the corrected pair, which inherits all that it had. Returns the new id.

        A caller that gives the `language` has checked the pair.
        """
        old = read_entry(self.connection, id)
        if not language:
            latin, native = check_pair(latin, native)
            language = old.language if writes(old.language, native) else language_for(native)
        new = self._verify(language, latin, native)
        if new == id:
            if latin != read_entry(self.connection, id).latin:
                self.respell(id, latin)
            return id
        self._hand_down(old, read_entry(self.connection, new))
        self.decide([id], REJECTED)
        for source in sorted({id, *edit_sources(self.connection, [id]).get(id, ())} - {new}):
            self._append_to([new], "edit", None, other=source)
        return new

    def respell(self, id: int, latin: str) -> None:
        """Correct the capitals of the Latin side."""
        self._append_to([id], "spelling", latin)
        self._set_latin(id, latin)

    def note(self, id: int, text: str) -> None:
        """Replace an entry's note. An empty text removes it."""
        if len(text) > LONGEST_NOTE:
            raise InputError(f"a note can have up to {LONGEST_NOTE:,} characters")
        self._append_to([id], "note", storable(text.strip()) or None)

    def classify(self, id: int, kind: str | None = None, type: str | None = None) -> None:
        """Correct an entry's kind, its types (`place person`), or both. An empty text leaves one to the miner again."""
        if kind is not None:
            _check(kind or None, KINDS)
            self._append_to([id], "kind", kind or None)
        if type is not None:
            for each in type.split():
                _check(each, TYPES)
            self._append_to([id], "type", " ".join(dict.fromkeys(type.split())) or None)

    def say_each(self, aspect: str, values: Mapping[int, str]) -> None:
        """Give each of many entries its own value of an aspect. The caller has checked the values."""
        keys = self.connection.execute(select(*_KEY).where(self._these(values)))
        rows = [(self.id, *key, aspect, storable(values[key.id])) for key in keys]
        self.unapplied.add(aspect)
        insert_rows(self.connection, verdicts, ("step_id", *_SAID), rows)

    def set_usage(self, id: int, usage: str | None, person: str | None = None) -> None:
        """Mark a spelling `preferred` or `deprecated`, which verifies it, or neither (None).

        This holds for its name, or only for the `person` with this whole Latin name. A preferred spelling takes the
        place of the one that was preferred before, unless that is its twin in the other script, or a glossary gave it
        for another region or concept.
        """
        self.set_usages([id], usage, person)

    def set_usages(self, ids: Collection[int], usage: str | None, person: str | None = None) -> None:
        _check(usage, (PREFERRED, DEPRECATED))
        person = mend(storable(person or "")) or None
        if usage:  # Even if it is verified already: that step may be undone, and this one not.
            self.decide(ids, VERIFIED)
        if usage == PREFERRED:
            self.displace(entries_by_id(self.connection, ids), person)
        self.mark(ids, usage, person)

    def displace(self, chosen: Collection[Entry], person: str | None = None) -> None:
        """Take the preference from the rivals of these entries, for their name or for one person."""
        if person is None:
            marks = marks_around(self.connection, chosen)
        else:
            theirs = {each.entry_id: each.usage for each in personal_usages(self.connection, person=person)}
            marks = [Mark(entry, theirs[entry.id], self.id) for entry in entries_by_id(self.connection, theirs)]
        preferences = Preferences(marks)
        displaced = {rival.entry.id for entry in chosen for rival in preferences.rivals_of(entry)}
        self.mark(displaced - {entry.id for entry in chosen}, None, person)

    def mark(self, ids: Collection[int], usage: str | None, person: str | None = None) -> None:
        """Record a usage and nothing else, for a caller that verifies and displaces by itself."""
        self._append_to(ids, "usage", usage, person=person)

    def link(self, id: int, other: int, linked: bool = True) -> None:
        """Say that two entries name one referent, or no longer do. A link verifies a pair that the miner doubts."""
        if id == other:
            raise InputError("an entry cannot be linked to itself")
        if linked:
            doubted = (entries.c.mined_status != MINED) & holding("verdict").is_distinct_from(REJECTED)
            self._append(self._these([id, other]) & doubted, "verdict", VERIFIED)
        for one, two in ((id, other), (other, id)):
            self._append_to([one], "link", "linked" if linked else None, other=two)

    def _verify(self, language: str, latin: str, native: str) -> int:
        id = entry_id(language, latin, native)
        if latin.islower():
            latin = self._known_capitals(latin)
        stored = self.connection.execute(select(*entries.c["status", "latin"]).where(entries.c.id == id)).first()
        if stored is None:
            self.add_new({id: (language, latin, native)}, VERIFIED)
            return id
        if stored.status == ABSENT:
            self._set_latin(id, latin)
        self.decide([id], VERIFIED)
        if stored.status != ABSENT and has_capitals(latin) and not has_capitals(stored.latin):
            self.respell(id, latin)
        return id

    def _hand_down(self, old: Entry, new: Entry) -> None:
        """Give a corrected pair what people said of the old one, wherever it has nothing of its own."""
        for aspect in _HANDED_DOWN:
            value, own = (self._holding(entry.id, aspect) for entry in (old, new))
            if value and not own:
                self._append_to([new.id], aspect, value)
        said, own = (corrections(self.connection, [entry.id]).get(entry.id, {}) for entry in (old, new))
        self.classify(new.id, *(None if name in own else said.get(name) for name in ("kind", "types")))
        if old.usage and not new.usage:
            heir = replace(new, for_regions=new.for_regions or old.for_regions, concept=new.concept or old.concept)
            self.displace([heir] if old.usage == PREFERRED else [])
            self.mark([new.id], old.usage)
        persons = {latin_form(each.person) for each in personal_usages(self.connection, [new.id])}
        for each in personal_usages(self.connection, [old.id]):
            if latin_form(each.person) not in persons:
                self.set_usage(new.id, each.usage, each.person)
        for _, other in linked_ids(self.connection, [old.id]):
            self.link(old.id, other, linked=False)
            if other != new.id:
                self.link(new.id, other)

    def _known_capitals(self, latin: str) -> str:
        namesakes = select(entries.c.latin).where(entries.c.latin_form == latin_form(latin), entries.c.status != ABSENT)
        known = self.connection.scalars(namesakes.order_by(entries.c["count"].desc(), entries.c.id))
        return next((each for each in known.all() if each.casefold() == latin.casefold()), latin)

    def _set_latin(self, id: int, latin: str) -> None:
        """Change the capitals at once, since each later verdict of this step records those that the entry has."""
        self.connection.execute(update(entries).where(entries.c.id == id).values(latin=latin))

    def _holding(self, id: int, aspect: str) -> Any:
        return self.connection.scalar(select(holding(aspect)).select_from(entries).where(entries.c.id == id))

    def _these(self, ids: Collection[int]) -> ColumnElement[bool]:
        return among(self.connection, entries.c.id, ids)

    def _append_to(self, ids: Collection[int], aspect: str, value: str | None, **details: Any) -> None:
        if ids and self._append(self._these(ids), aspect, value, **details) < len(set(ids)):
            for id in ids:
                read_entry(self.connection, id)  # It raises for the one that is missing.

    def _append(
        self,
        to: ColumnElement[bool],
        aspect: str,
        value: str | None,
        person: str | None = None,
        other: int | None = None,
    ) -> int:
        self.unapplied.add(aspect)
        said = (literal(aspect), literal(value, Text), literal(person, Text), literal(other, Id))
        rows = select(literal(self.id, Id), *_KEY, *said).where(to)
        statement = insert(verdicts).from_select(("step_id", *_SAID_IN_FULL), rows)
        return self.connection.execute(statement, execution_options={"preserve_rowcount": True}).rowcount


@contextmanager
def stepping(connection: Connection, reviewer: str, kind: str = "single", key: str | None = None) -> Iterator[Step]:
    """A step within the caller's `writing` transaction.

    `kind` is `single`, `sample` (the entry was drawn at random), `bulk` or `import`.
    """
    now = advance_clock(connection)
    step = Step(connection, _open_step(connection, reviewer, now, kind=kind, key=key), now)
    yield step
    _apply(connection, step.id, now, step.unapplied)


def latest_step(connection: Connection, reviewer: str) -> int | None:
    """This reviewer's latest step that said something and still holds."""
    theirs = select(steps.c.id).where(steps.c.reviewer == reviewer, HAS_VERDICTS, not_undone(steps.c.id))
    latest: int | None = connection.scalar(theirs.order_by(steps.c.id.desc()).limit(1))
    return latest


def undo(connection: Connection, step_id: int, reviewer: str, key: str | None = None) -> int | None:
    """Undo any step. Returns the step that records the undoing, or None if there is nothing left to undo."""
    now = advance_clock(connection)
    undoable = select(steps.c.id).where(steps.c.id == step_id, steps.c.kind != "undo", not_undone(steps.c.id))
    if connection.scalar(undoable) is None:
        return None
    undoing = _open_step(connection, reviewer, now, kind="undo", undoes=step_id, key=key)
    _apply(connection, step_id, now)
    return undoing


def redo(connection: Connection, step_id: int, reviewer: str, key: str | None = None) -> int | None:
    """Give an undone step's verdicts again, as a new step. Returns that, or None if they hold already."""
    now = advance_clock(connection)
    again = steps.alias()
    is_redone = select(again.c.id).where(again.c.id > step_id, again.c.redoes == step_id, not_undone(again.c.id))
    redoable = select(steps.c.kind).where(steps.c.id == step_id, ~not_undone(steps.c.id), ~is_redone.exists())
    if (kind := connection.scalar(redoable)) is None:
        return None
    new = _open_step(connection, reviewer, now, kind=kind, redoes=step_id, key=key)
    said = (
        select(literal(new, Id), *verdicts.c[_SAID_IN_FULL])
        .where(verdicts.c.step_id == step_id)
        .order_by(verdicts.c.id)
    )
    connection.execute(insert(verdicts).from_select(("step_id", *_SAID_IN_FULL), said))
    _apply(connection, new, now)
    return new


def _open_step(connection: Connection, reviewer: str, now: int, **details: str | int | None) -> int:
    opened = insert(steps).values(reviewer=storable(reviewer), at=now, **details)
    return int(connection.execute(opened.returning(steps.c.id)).scalar_one())


def _apply(connection: Connection, step_id: int, now: int, aspects: set[str] | None = None) -> None:
    """Make the entries of a step show what now holds, of these aspects or of all that it has."""
    if aspects is None:
        aspects = set(connection.scalars(select(verdicts.c.aspect).where(verdicts.c.step_id == step_id).distinct()))
    if not aspects:
        return
    of_step = select(verdicts.c.entry_id).where(verdicts.c.step_id == step_id, verdicts.c.aspect.in_(aspects))
    values: dict[str, Any] = {name: holding(name) for name in _REPEATED if name in aspects}
    is_stale = or_(entries.c.changed_at < now, *(entries.c[name].is_distinct_from(values[name]) for name in values))
    if "verdict" in aspects:
        values["status"] = func.coalesce(values["verdict"], entries.c.mined_status)
    _change(connection, entries.c.id.in_(of_step) & is_stale, values, now)
    for ids in chunks(connection.scalars(of_step.where(verdicts.c.aspect.in_(_POOLED)).distinct()).all()):
        pool_entries(connection, ids, now)
    for ids in chunks(connection.scalars(select(entries.c.id).where(entries.c.id.in_(of_step), EVER_MARKED)).all()):
        by_usage = defaultdict(list)
        for id, usage in misheld_usages(connection, ids).items():
            by_usage[usage].append(id)
        for usage, misheld in by_usage.items():
            _change(connection, among(connection, entries.c.id, misheld), {"usage": usage}, now)


def _change(connection: Connection, changing: ColumnElement[bool], values: Mapping[str, Any], now: int) -> None:
    remember_states(connection, changing, now)
    connection.execute(update(entries).where(changing).values(changed_at=now, **values))


def _check(value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise InputError(f"{value!r} is not one of {', '.join(choices)}")
