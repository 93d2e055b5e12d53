"""What a step replaces, and the conflicts: steps that replaced something which their reviewer had not seen.

Such a step is stored like any other, since a verdict is never lost. Both reviewers then have it listed, until it is
undone or each has chosen to keep it.
"""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, exists, func, select

from yinyi.db.engine.bulk import insert_rows
from yinyi.db.lexicon.verdicts import not_undone
from yinyi.db.schema import conflicts, entries, steps, verdicts
from yinyi.lexicons.entry import VERIFIED
from yinyi.review.events import Event, main_event, read_events

LISTED = 100

_TOUCHED = select(verdicts.c.entry_id).where(verdicts.c.step_id == bindparam("step")).correlate(None)
_HAS_PAST = select(exists().where(verdicts.c.entry_id.in_(_TOUCHED), verdicts.c.step_id < bindparam("step")))
"""Whether anything was said of a step's entries before it. Where nothing was, the costlier query is not needed."""


@dataclass(frozen=True, slots=True)
class Conflict:
    later: Event
    earlier: Event


def replaced_by(connection: Connection, step: int) -> list[Event]:
    """What held before a step and was changed by it, with one event for each earlier step."""
    if not connection.scalar(_HAS_PAST, {"step": step}):
        return []
    said, earlier = verdicts.alias(), verdicts.alias()
    held = (earlier.c.step_id < step) & not_undone(earlier.c.step_id) & (earlier.c.aspect == said.c.aspect)
    same = (earlier.c[name].is_not_distinct_from(said.c[name]) for name in ("person", "other_id"))
    before = select(func.max(earlier.c.id)).where(held, earlier.c.entry_id == said.c.entry_id, *same)
    changed = select(verdicts.c.id).join_from(said, verdicts, verdicts.c.id == before.correlate(said).scalar_subquery())
    changed = changed.where(verdicts.c.value.is_not(None), verdicts.c.value.is_distinct_from(said.c.value))
    # Two corrections of one pair agree in rejecting it, and would both stand.
    rival = (earlier.c.other_id == said.c.other_id) & (earlier.c.entry_id != said.c.entry_id) & held
    rivals = select(earlier.c.id).join_from(said, earlier, rival).join(entries, entries.c.id == earlier.c.entry_id)
    rivals = rivals.where(said.c.aspect == "edit", entries.c.status == VERIFIED)
    ids = connection.scalars(changed.where(said.c.step_id == step).union(rivals.where(said.c.step_id == step))).all()
    events = read_events(connection, verdicts.c.id.in_(ids)) if ids else []
    return list({event.step: event for event in reversed(events)}.values())


def note_conflicts(connection: Connection, step: int, reviewer: str, tab: str, seen: int) -> None:
    """Record what a step replaced unseen: what other tabs said after `seen`, the clock when the page read the pair."""
    rows = []
    for event in replaced_by(connection, step):
        at, key = connection.execute(select(*steps.c["at", "key"]).where(steps.c.id == event.step)).one()
        if at > seen and not (key or "").startswith(f"{tab} "):
            rows += [(name, step, event.id) for name in {reviewer, event.reviewer}]
    insert_rows(connection, conflicts, conflicts.c.keys(), rows)


def keep_step(connection: Connection, reviewer: str, step: int) -> None:
    connection.execute(delete(conflicts).where(conflicts.c.reviewer == reviewer, conflicts.c.step_id == step))


def conflicts_of(connection: Connection, reviewer: str) -> list[Conflict]:
    """A reviewer's conflicts in which both steps still hold, the newest first."""
    query = select(conflicts.c.step_id, func.min(verdicts.c.id)).join(verdicts, verdicts.c.id == conflicts.c.verdict_id)
    both_hold = not_undone(conflicts.c.step_id) & not_undone(verdicts.c.step_id)
    query = query.where(conflicts.c.reviewer == reviewer, both_hold)
    found = connection.execute(query.group_by(conflicts.c.step_id).order_by(conflicts.c.step_id.desc()).limit(LISTED))
    pairs = [(main_event(connection, step), earlier) for step, earlier in found.all()]
    ids = [id for pair in pairs for id in pair]
    events = {each.id: each for each in read_events(connection, verdicts.c.id.in_(ids))}
    return [Conflict(events[later], events[earlier]) for later, earlier in pairs]
