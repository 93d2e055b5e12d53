"""What a reviewer does. Each action has a key, so one that is sent again after a lost answer counts once."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection, Engine, select

from yinyi.db.engine.bulk import among
from yinyi.db.engine.transactions import advance_clock, writing
from yinyi.db.schema import entries, steps
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, REJECTED, VERIFIED
from yinyi.lexicons.verdicts.history import verdict_history
from yinyi.lexicons.verdicts.steps import LONGEST_NOTE, Step, stepping, undo
from yinyi.review.activity import step_entries
from yinyi.review.fields import Fields
from yinyi.review.filters import read_filter
from yinyi.review.queue import PATIENCE, set_skipped
from yinyi.review.rows import Row, rows_by_id

LONGEST_NAME = 100


@dataclass(frozen=True, slots=True)
class Outcome:
    rows: list[Row]
    """The first entries that the action touched, as they now are. That which an edit made comes first."""
    size: int
    overruled: str | None = None
    """The reviewer whose contrary verdict on the first entry this one replaces."""


def perform(engine: Engine, action: Fields) -> Outcome:
    kind = action.choice("kind", [*_STEPS, "skip", "unskip", "undo"])
    reviewer, key = (action.required(name, LONGEST_NAME) for name in ("reviewer", "key"))
    with writing(engine, PATIENCE) as connection:
        if kind in ("skip", "unskip"):
            set_skipped(connection, reviewer, action.id(), kind == "skip")
            return Outcome([], 0)
        # The lock comes before the look for the key, in case the first try is still running.
        advance_clock(connection)
        if kind == "undo":
            return _undo(connection, reviewer, action)
        step_id = _keyed_step(connection, key)
        if step_id is None:
            with stepping(connection, reviewer, _step_kind(kind, action), key) as step:
                _STEPS[kind](step, action)
            step_id = step.id
        ids, size = step_entries(connection, step_id)
        overruled = _overruled(connection, ids[0], step_id) if ids and kind != "bulk" else None
        return Outcome(rows_by_id(connection, ids), size, overruled)


def _step_kind(kind: str, action: Fields) -> str:
    """Every entry that a `sample` step judges is taken to have been drawn, which its family was not."""
    if kind == "bulk":
        return "bulk"
    return "sample" if action.flag("sample") and not action.ids("family") else "single"


def _undo(connection: Connection, reviewer: str, action: Fields) -> Outcome:
    """Names its step by the key of an action, or by its id in the history."""
    step_id = action.integer("step") if action.has("step") else _keyed_step(connection, action.required("of"))
    if step_id is None:
        return Outcome([], 0)
    undo(connection, step_id, reviewer)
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


def _verdict(action: Fields) -> str:
    return action.choice("verdict", (VERIFIED, REJECTED))


def _decide(step: Step, action: Fields) -> None:
    step.decide([action.id()], _verdict(action))
    if family := action.ids("family"):
        unjudged = among(step.connection, entries.c.id, family) & entries.c.verdict.is_(None)
        step.decide_all(unjudged & (entries.c.id != action.id()), _verdict(action))


def _edit(step: Step, action: Fields) -> None:
    new = step.edit(action.id(), action.text("latin"), action.text("native"))
    old_note, new_note = (
        step.connection.scalar(select(entries.c.note).where(entries.c.id == id)) for id in (action.id(), new)
    )
    if old_note and not new_note:
        step.note(new, old_note)


def _add(step: Step, action: Fields) -> None:
    step.add(action.text("latin"), action.text("native"), action.language())


def _note(step: Step, action: Fields) -> None:
    step.note(action.id(), action.text("note", LONGEST_NOTE))


def _mark(step: Step, action: Fields) -> None:
    usage = action.choice("usage", (PREFERRED, DEPRECATED)) if action.has("usage") else None
    step.set_usage(action.id(), usage, action.text("person"))


def _link(step: Step, action: Fields) -> None:
    step.link(action.id(), action.id("other"), not action.flag("remove"))


def _bulk(step: Step, action: Fields) -> None:
    counted = entries.c.changed_at <= (action.integer("as_of") or 0)
    step.decide_all(read_filter(step.connection, action).condition() & counted, _verdict(action))


_STEPS: dict[str, Callable[[Step, Fields], None]] = {
    "verdict": _decide,
    "edit": _edit,
    "add": _add,
    "note": _note,
    "usage": _mark,
    "link": _link,
    "bulk": _bulk,
}
