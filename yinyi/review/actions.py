"""What a reviewer does. Each action has a key, so one that is sent again after a lost answer counts once."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta
from sqlalchemy import Connection, Engine, select

from yinyi.db.engine.bulk import among
from yinyi.db.engine.transactions import advance_clock, writing
from yinyi.db.schema import entries, steps
from yinyi.lexicons.verdicts.history import verdict_history
from yinyi.lexicons.verdicts.steps import LONGEST_NOTE, Step, stepping, undo
from yinyi.review.activity import step_entries
from yinyi.review.filters import Wanted, read_filter
from yinyi.review.queue import PATIENCE, set_skipped
from yinyi.review.requests import EntryId, EntryIds, Language, Name, Request, Whole, Words
from yinyi.review.rows import Row, rows_by_id

Verdict = Literal["verified", "rejected"]


class Signed(Request, tag_field="kind", tag=str.lower, kw_only=True):
    reviewer: Name
    key: Name


class Skip(Signed):
    id: EntryId


class Unskip(Skip):
    pass


class Undo(Signed):
    """The undoing of a step, named by the key of its action or by its id in the history."""

    of: Name | None = None
    step: Whole | None = None


class Change(Signed, kw_only=True):
    """An action that is stored as a step."""

    sample: bool = False

    def apply(self, step: Step) -> None:
        raise NotImplementedError


class Decide(Change, tag="verdict"):
    id: EntryId
    verdict: Verdict
    family: EntryIds = ()

    def apply(self, step: Step) -> None:
        step.decide([self.id], self.verdict)
        if self.family:
            unjudged = among(step.connection, entries.c.id, self.family) & entries.c.verdict.is_(None)
            step.decide_all(unjudged & (entries.c.id != self.id), self.verdict)


class Edit(Change):
    id: EntryId
    latin: Words
    native: Words

    def apply(self, step: Step) -> None:
        new = step.edit(self.id, self.latin, self.native)
        old_note, new_note = (
            step.connection.scalar(select(entries.c.note).where(entries.c.id == id)) for id in (self.id, new)
        )
        if old_note and not new_note:
            step.note(new, old_note)


class Add(Change):
    latin: Words
    native: Words
    language: Language = "zh"

    def apply(self, step: Step) -> None:
        step.add(self.latin, self.native, self.language)


class Note(Change):
    id: EntryId
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""

    def apply(self, step: Step) -> None:
        step.note(self.id, self.note)


class Usage(Change):
    id: EntryId
    usage: Literal["preferred", "deprecated"] | None = None
    person: Words | None = None

    def apply(self, step: Step) -> None:
        step.set_usage(self.id, self.usage, self.person)


class Link(Change):
    id: EntryId
    other: EntryId
    remove: bool = False

    def apply(self, step: Step) -> None:
        step.link(self.id, self.other, not self.remove)


class Bulk(Change):
    filter: Wanted
    verdict: Verdict
    as_of: Whole

    def apply(self, step: Step) -> None:
        matching = read_filter(step.connection, self.filter, self.reviewer).condition()
        step.decide_all(matching & (entries.c.changed_at <= self.as_of), self.verdict)


Action = Skip | Unskip | Undo | Decide | Edit | Add | Note | Usage | Link | Bulk


@dataclass(frozen=True, slots=True)
class Outcome:
    rows: list[Row]
    """The first entries that the action touched, as they now are. That which an edit made comes first."""
    size: int
    overruled: str | None = None
    """The reviewer whose contrary verdict on the first entry this one replaces."""


def perform(engine: Engine, action: Action) -> Outcome:
    with writing(engine, PATIENCE) as connection:
        if isinstance(action, Skip):
            set_skipped(connection, action.reviewer, action.id, not isinstance(action, Unskip))
            return Outcome([], 0)
        # The lock comes before the look for the key, in case the first try is still running.
        advance_clock(connection)
        if isinstance(action, Undo):
            return _undo(connection, action)
        step_id = _keyed_step(connection, action.key)
        if step_id is None:
            with stepping(connection, action.reviewer, _step_kind(action), action.key) as step:
                action.apply(step)
            step_id = step.id
        ids, size = step_entries(connection, step_id)
        overruled = _overruled(connection, ids[0], step_id) if ids and not isinstance(action, Bulk) else None
        return Outcome(rows_by_id(connection, ids), size, overruled)


def _step_kind(action: Change) -> str:
    """Every entry that a `sample` step judges is taken to have been drawn, which its family was not."""
    if isinstance(action, Bulk):
        return "bulk"
    return "sample" if action.sample and not (isinstance(action, Decide) and action.family) else "single"


def _undo(connection: Connection, action: Undo) -> Outcome:
    step_id = action.step or _keyed_step(connection, action.of or "")
    if step_id is None:
        return Outcome([], 0)
    undo(connection, step_id, action.reviewer)
    ids, size = step_entries(connection, step_id)
    return Outcome(rows_by_id(connection, ids), size)


def _keyed_step(connection: Connection, key: str) -> int | None:
    return connection.execute(select(steps.c.id).where(steps.c["key"] == key)).scalar()


def _overruled(connection: Connection, id: int, step_id: int) -> str | None:
    history = verdict_history(connection, id)
    held = [each for each in history if each.aspect == "verdict" and not each.undone and each.step <= step_id]
    if len(held) > 1 and held[-1].step == step_id and held[-2].value not in (None, held[-1].value):
        return held[-2].reviewer
    return None
