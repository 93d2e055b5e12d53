"""Giving and undoing verdicts. They are given in steps, and a step is undone as a whole.

The history is append-only. An entry's `verdict`, `usage` and `note` columns only repeat what holds in it.
"""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, func, insert, literal, select, update

from yinyi.db.engine.bulk import among, insert_rows
from yinyi.db.engine.transactions import advance_clock
from yinyi.db.identity import entry_id, storable
from yinyi.db.lexicon.history import edit_sources, holding, not_undone, remember_states
from yinyi.db.schema import Id, entries, mentions, steps, verdicts
from yinyi.errors import InputError
from yinyi.lexicons.build.pooling import add_unseen, pool_entries
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, REJECTED, VERIFIED, public_id, read_entries, select_entries
from yinyi.lexicons.verdicts.pairs import check_pair
from yinyi.lexicons.verdicts.usages import displaced_by

LONGEST_NOTE = 10_000

_KEY = entries.c["id", "language", "latin", "native"]


@dataclass(frozen=True, slots=True)
class Step:
    """An open step. Its verdicts take effect together when the `stepping` block ends."""

    connection: Connection
    id: int
    now: int

    def decide(self, ids: Collection[int], verdict: str | None) -> None:
        """`verified`, `rejected`, or None to leave the entries to their evidence again."""
        _check(verdict, (VERIFIED, REJECTED))
        self._append_to(ids, "verdict", verdict)

    def decide_all(self, condition: ColumnElement[bool], verdict: str) -> int:
        """On the entries that meet a condition, such as a `Selection`'s. Returns how many it changed."""
        _check(verdict, (VERIFIED, REJECTED))
        return self._append(condition & (entries.c.status != verdict), "verdict", verdict)

    def add(self, latin: str, native: str, language: str = "zh") -> int:
        """Verify a pair, which need not have been mined, and return its id."""
        latin, native = check_pair(latin, native)
        id = entry_id(language, latin, native)
        self.ensure({id: (language, latin, native)})
        self.decide([id], VERIFIED)
        if self._row(id).latin != latin:
            self.respell(id, latin)
        return id

    def ensure(self, keys: Mapping[int, tuple[str, str, str]]) -> None:
        """Make entries of these (language, latin, native), by id, so that verdicts can be given on them."""
        known = set(self.connection.scalars(select(entries.c.id).where(self._these(keys))))
        if new := {id: key for id, key in keys.items() if id not in known}:
            add_unseen(self.connection, new, self.now)
            # A name that was too rare to be suggested has mentions, but had no entry.
            seen = select(mentions.c.entry_id).where(among(self.connection, mentions.c.entry_id, new)).distinct()
            if ids := self.connection.scalars(seen).all():
                pool_entries(self.connection, ids, self.now)

    def edit(self, id: int, latin: str, native: str) -> int:
        """Reject an entry and verify the corrected pair, which inherits its evidence. Returns the new id."""
        new = self.add(latin, native, self._row(id).language)
        if new == id:
            return id
        self.decide([id], REJECTED)
        for source in sorted({id, *edit_sources(self.connection, [id]).get(id, ())} - {new}):
            self._append_to([new], "edit", None, other=source)
        return new

    def respell(self, id: int, latin: str) -> None:
        """Correct the capitals of the Latin side."""
        self._append_to([id], "spelling", latin)

    def note(self, id: int, text: str) -> None:
        """An empty text removes the note."""
        self.note_each({self._row(id).id: text})

    def note_each(self, notes: Mapping[int, str]) -> None:
        if any(len(text) > LONGEST_NOTE for text in notes.values()):
            raise InputError(f"a note can have up to {LONGEST_NOTE:,} characters")
        keys = self.connection.execute(select(*_KEY).where(self._these(notes)))
        rows = [(self.id, *key, "note", storable(notes[key.id].strip()) or None) for key in keys]
        insert_rows(self.connection, verdicts, verdicts.c.keys()[1:-2], rows)

    def set_usage(self, id: int, usage: str | None, person: str | None = None) -> None:
        """Mark a spelling `preferred` or `deprecated`, which verifies it, or neither (None).

        This holds for its name, or only for the `person` with this whole Latin name. A preferred spelling takes the
        place of the one that was preferred before, unless that is its twin in the other script.
        """
        self.set_usages([id], usage, person)

    def set_usages(self, ids: Collection[int], usage: str | None, person: str | None = None) -> None:
        _check(usage, (PREFERRED, DEPRECATED))
        person = " ".join(storable(unicodedata.normalize("NFC", person or "")).split()) or None
        if usage:
            self._append(self._these(ids) & holding("verdict").is_distinct_from(VERIFIED), "verdict", VERIFIED)
        if usage == PREFERRED:
            chosen = read_entries(self.connection, select_entries(self._these(ids)))
            self._append_to(displaced_by(self.connection, chosen, person), "usage", None, person=person)
        self._append_to(ids, "usage", usage, person=person)

    def link(self, id: int, other: int, linked: bool = True) -> None:
        """Say that two entries name one referent, or no longer do."""
        if id == other:
            raise InputError("an entry cannot be linked to itself")
        for one, two in ((id, other), (other, id)):
            self._append_to([one], "link", "linked" if linked else None, other=two)

    def _these(self, ids: Collection[int]) -> ColumnElement[bool]:
        return among(self.connection, entries.c.id, ids)

    def _row(self, id: int) -> Any:
        row = self.connection.execute(select(entries).where(entries.c.id == id)).first()
        if row is None:
            raise InputError(f"there is no entry {public_id(id)}")
        return row

    def _append_to(self, ids: Collection[int], aspect: str, value: str | None, **details: Any) -> None:
        if ids and self._append(self._these(ids), aspect, value, **details) < len(set(ids)):
            for id in ids:
                self._row(id)

    def _append(
        self,
        to: ColumnElement[bool],
        aspect: str,
        value: str | None,
        person: str | None = None,
        other: int | None = None,
    ) -> int:
        said = (literal(aspect), literal(value, Text), literal(person, Text), literal(other, Id))
        rows = select(literal(self.id, Id), *_KEY, *said).where(to)
        statement = insert(verdicts).from_select(verdicts.c.keys()[1:], rows)
        return self.connection.execute(statement, execution_options={"preserve_rowcount": True}).rowcount


@contextmanager
def stepping(connection: Connection, reviewer: str, kind: str = "single", key: str | None = None) -> Iterator[Step]:
    """A step within the caller's `writing` transaction.

    `kind` is `single`, `sample` (the entry was drawn at random), `bulk` or `import`.
    """
    now = advance_clock(connection)
    step = Step(connection, _open_step(connection, reviewer, now, kind=kind, key=key), now)
    yield step
    _apply(connection, step.id, now)


def latest_step(connection: Connection, reviewer: str) -> int | None:
    """This reviewer's latest step that said something and still holds."""
    has_verdicts = select(verdicts.c.id).where(verdicts.c.step_id == steps.c.id).exists()
    theirs = select(steps.c.id).where(steps.c.reviewer == reviewer, has_verdicts, not_undone(steps.c.id))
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


def _open_step(connection: Connection, reviewer: str, now: int, **details: str | int | None) -> int:
    opened = insert(steps).values(reviewer=storable(reviewer), at=now, **details)
    return int(connection.execute(opened.returning(steps.c.id)).scalar_one())


def _apply(connection: Connection, step_id: int, now: int) -> None:
    """Make the entries of a step show what now holds."""
    of_step = select(verdicts.c.entry_id).where(verdicts.c.step_id == step_id)
    aspects = set(connection.scalars(select(verdicts.c.aspect).where(verdicts.c.step_id == step_id).distinct()))
    values: dict[str, Any] = {name: holding(name) for name in ("verdict", "usage", "note") if name in aspects}
    if "verdict" in aspects:
        values["status"] = func.coalesce(values["verdict"], entries.c.mined_status)
    remember_states(connection, entries.c.id.in_(of_step), now)
    connection.execute(update(entries).where(entries.c.id.in_(of_step)).values(changed_at=now, **values))
    if aspects & {"edit", "spelling", "kind", "type"}:
        pool_entries(connection, connection.scalars(of_step).all(), now)


def _check(value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise InputError(f"{value!r} is not one of {', '.join(choices)}")
