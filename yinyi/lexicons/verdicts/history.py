"""Reading the history of verdicts."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, select

from yinyi.db.engine.bulk import among
from yinyi.db.lexicon.history import not_undone
from yinyi.db.schema import steps, verdicts
from yinyi.text.folding import latin_form

_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
_TICK = datetime.timedelta(microseconds=1)


@dataclass(frozen=True, slots=True)
class Verdict:
    step: int
    reviewer: str
    at: datetime.datetime
    aspect: str
    value: str | None
    person: str | None
    other_id: int | None
    undone: bool


@dataclass(frozen=True, slots=True)
class PersonalUsage:
    """A spelling that is preferred or deprecated for one bearer of a name."""

    entry_id: int
    person: str
    usage: str


def to_time(stored: int) -> datetime.datetime:
    return _EPOCH + stored * _TICK


def from_time(time: datetime.datetime) -> int:
    """A time with no zone is local."""
    return (time.astimezone(datetime.UTC) - _EPOCH) // _TICK


def verdict_history(connection: Connection, entry_id: int) -> list[Verdict]:
    """The oldest first."""
    columns = (*steps.c["id", "reviewer", "at"], *verdicts.c["aspect", "value", "person", "other_id"])
    holds = not_undone(steps.c.id).label("holds")
    query = select(*columns, holds).join_from(verdicts, steps, verdicts.c.step_id == steps.c.id)
    rows = connection.execute(query.where(verdicts.c.entry_id == entry_id).order_by(verdicts.c.id))
    return [
        Verdict(row.id, row.reviewer, to_time(row.at), row.aspect, row.value, row.person, row.other_id, not row.holds)
        for row in rows
    ]


def personal_usages(
    connection: Connection, ids: Collection[int] | None = None, person: str | None = None
) -> list[PersonalUsage]:
    """Those that hold: all of them, or those of some entries, or those of one person."""
    query = select(*verdicts.c["id", "entry_id", "person", "value"]).where(not_undone(verdicts.c.step_id))
    query = query.where(verdicts.c.person > "")
    if ids is not None:
        query = query.where(among(connection, verdicts.c.entry_id, ids))
    latest = {(id, latin_form(name)): (name, usage) for _, id, name, usage in sorted(connection.execute(query))}
    return [
        PersonalUsage(id, name, usage)
        for (id, form), (name, usage) in latest.items()
        if usage and (person is None or form == latin_form(person))
    ]


def linked_ids(connection: Connection, ids: Collection[int] | None = None) -> list[tuple[int, int]]:
    """The links that hold, from these entries or from all. Each is there in both directions."""
    query = select(*verdicts.c["id", "entry_id", "other_id", "value"]).where(not_undone(verdicts.c.step_id))
    query = query.where(verdicts.c.aspect == "link")
    query = query.where(verdicts.c.other_id >= 0 if ids is None else among(connection, verdicts.c.entry_id, ids))
    latest = {(one, other): value for _, one, other, value in sorted(connection.execute(query))}
    return [pair for pair, value in latest.items() if value]
