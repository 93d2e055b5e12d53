"""The history of verdicts, as the page lists it: that of one entry, and the latest steps of all reviewers."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, case, func, select

from yinyi.db.lexicon.verdicts import HAS_VERDICTS, undone_by
from yinyi.db.schema import steps, verdicts
from yinyi.lexicons.verdicts.history import to_time
from yinyi.review.rows import Row, rows_by_id

STEPS = 50
_FIRST = 20
_BY_WEIGHT = ("edit", "usage", "type", "kind", "link", "note", "spelling", "verdict")
"""A step may say many things. It is known by the first of these: a correction also carries the note and the mark."""


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that a step said of one entry."""

    id: int
    step: int
    reviewer: str
    at: str
    aspect: str
    value: str | None
    person: str | None
    undone_by: str | None
    row: Row
    other: Row | None
    """The entry that was linked, or edited from."""


@dataclass(frozen=True, slots=True)
class StepSummary:
    kind: str
    size: int
    """How many entries it touched."""
    event: Event


@dataclass(frozen=True, slots=True)
class History:
    steps: list[StepSummary]
    next: int | None
    """The step before which the next page starts."""


def read_events(connection: Connection, wanted: ColumnElement[bool]) -> list[Event]:
    """The rows of `verdicts` that pass a test, the newest first."""
    said = (*steps.c["id", "reviewer", "at"], *verdicts.c["aspect", "value", "person"], undone_by(steps.c.id))
    query = select(verdicts.c.id, *said, *verdicts.c["entry_id", "other_id"]).where(wanted)
    found = connection.execute(query.join(steps, verdicts.c.step_id == steps.c.id).order_by(verdicts.c.id.desc())).all()
    ids = list({id for each in found for id in (each.entry_id, each.other_id) if id is not None})
    rows = dict(zip(ids, rows_by_id(connection, ids), strict=True))
    return [
        Event(id, step, reviewer, to_time(at).isoformat(), aspect, value, person, undoer, rows[of], rows.get(other))
        for id, step, reviewer, at, aspect, value, person, undoer, of, other in found
    ]


def step_entries(connection: Connection, step: int) -> tuple[list[int], int]:
    """The first entries of a step, and how many it has."""
    theirs = verdicts.c.step_id == step
    first = connection.scalars(select(verdicts.c.entry_id).where(theirs).order_by(verdicts.c.id).limit(_FIRST)).all()
    ids = list(dict.fromkeys(first))
    if len(first) < _FIRST:
        return ids, len(ids)
    return ids, connection.scalar(select(func.count(verdicts.c.entry_id.distinct())).where(theirs)) or 0


def main_event(connection: Connection, step: int) -> int:
    """The row of `verdicts` by which a step is known."""
    first = select(verdicts).where(verdicts.c.step_id == step).order_by(verdicts.c.id).limit(5 * _FIRST).subquery()
    places = {aspect: place for place, aspect in enumerate(_BY_WEIGHT)}
    weight = case(places, value=first.c.aspect, else_=len(places))
    # A new mark comes with the removal of the one before it, and a rejection with that of its own.
    only_removes = (first.c.aspect != "edit") & first.c.value.is_(None)
    return int(connection.execute(select(first.c.id).order_by(only_removes, weight, first.c.id).limit(1)).scalar_one())


def latest_steps(connection: Connection, before: int | None = None) -> History:
    """A page of steps, the newest first. A step that was redone is listed once, at its redoing."""
    redone = select(steps.c.redoes).where(steps.c.redoes.is_not(None)).correlate(None)
    query = select(*steps.c["id", "kind"]).where(HAS_VERDICTS, steps.c.id.not_in(redone))
    if before is not None:
        query = query.where(steps.c.id < before)
    found = connection.execute(query.order_by(steps.c.id.desc()).limit(STEPS + 1)).all()
    kinds = {each.id: each.kind for each in found[:STEPS]}
    events = read_events(connection, verdicts.c.id.in_([main_event(connection, step) for step in kinds]))
    summaries = [StepSummary(kinds[each.step], step_entries(connection, each.step)[1], each) for each in events]
    return History(summaries, min(kinds) if len(found) > STEPS else None)
