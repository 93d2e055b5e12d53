"""The history of verdicts, as the page lists it: that of one entry, and the latest steps of all reviewers."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from yinyi.db.schema import steps, verdicts
from yinyi.lexicons.verdicts.history import verdict_history
from yinyi.review.rows import Row, rows_by_id

STEPS = 50
_FIRST = 20


@dataclass(frozen=True, slots=True)
class Event:
    step: int
    reviewer: str
    at: str
    aspect: str
    value: str | None
    person: str | None
    other: Row | None
    """The entry that was linked, or edited from."""
    undone: bool


@dataclass(frozen=True, slots=True)
class StepSummary:
    kind: str
    size: int
    """How many entries it touched."""
    row: Row
    event: Event
    """The last thing that it said of `row`, which is its first entry."""


def entry_events(connection: Connection, id: int) -> list[Event]:
    """The newest first."""
    history = verdict_history(connection, id)[::-1]
    other_ids = list({each.other_id for each in history if each.other_id is not None})
    others = dict(zip(other_ids, rows_by_id(connection, other_ids), strict=True))
    return [
        Event(
            *(each.step, each.reviewer, each.at.isoformat(), each.aspect, each.value, each.person),
            other=None if each.other_id is None else others[each.other_id],
            undone=each.undone,
        )
        for each in history
    ]


def step_entries(connection: Connection, step: int) -> tuple[list[int], int]:
    """The first entries of a step, and how many it has."""
    theirs = verdicts.c.step_id == step
    first = connection.scalars(select(verdicts.c.entry_id).where(theirs).order_by(verdicts.c.id).limit(_FIRST)).all()
    if len(first) < _FIRST:
        return list(dict.fromkeys(first)), len(set(first))
    return list(dict.fromkeys(first)), connection.scalar(select(func.count()).where(theirs)) or 0


def latest_steps(connection: Connection, before: int | None = None) -> list[StepSummary]:
    """The newest first."""
    query = select(*steps.c["id", "kind"]).where(select(verdicts.c.id).where(verdicts.c.step_id == steps.c.id).exists())
    if before is not None:
        query = query.where(steps.c.id < before)
    summaries = []
    for step, kind in connection.execute(query.order_by(steps.c.id.desc()).limit(STEPS)).all():
        ids, size = step_entries(connection, step)
        event = next(each for each in entry_events(connection, ids[0]) if each.step == step)
        summaries.append(StepSummary(kind, size, rows_by_id(connection, ids[:1])[0], event))
    return summaries
