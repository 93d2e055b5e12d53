"""Reading the history of verdicts."""

import datetime
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlalchemy import Connection, exists, select

from yinyi.db.engine.bulk import among
from yinyi.db.lexicon.verdicts import holding, not_undone, undone_by
from yinyi.db.schema import entries, steps, verdicts
from yinyi.lexicons.entry import select_entries, to_entry
from yinyi.lexicons.verdicts.usages import Mark, holding_marks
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
    undone_by: str | None

    @property
    def undone(self) -> bool:
        return self.undone_by is not None


@dataclass(frozen=True, slots=True)
class PersonalUsage:
    """A spelling that is preferred or deprecated for one bearer of a name."""

    entry_id: int
    person: str
    usage: str


def to_time(stored: int) -> datetime.datetime:
    return _EPOCH + stored * _TICK


def from_time(time: datetime.datetime) -> int:
    """A time as it is stored. One with no zone is local."""
    return (time.astimezone(datetime.UTC) - _EPOCH) // _TICK


def verdict_history(connection: Connection, entry_id: int) -> list[Verdict]:
    """An entry's verdicts, the oldest first."""
    columns = (*steps.c["id", "reviewer", "at"], *verdicts.c["aspect", "value", "person", "other_id"])
    query = select(*columns, undone_by(steps.c.id)).join_from(verdicts, steps, verdicts.c.step_id == steps.c.id)
    rows = connection.execute(query.where(verdicts.c.entry_id == entry_id).order_by(verdicts.c.id))
    return [Verdict(step, reviewer, to_time(at), *said) for step, reviewer, at, *said in rows]


def personal_usages(
    connection: Connection, ids: Collection[int] | None = None, person: str | None = None
) -> list[PersonalUsage]:
    """The usages for persons that hold: all of them, or those of some entries, or those of one person."""
    personal = (verdicts.c.person > "") & not_undone(verdicts.c.step_id)
    if ids is not None:
        if not connection.scalar(select(exists().where(personal, among(connection, verdicts.c.entry_id, ids)))):
            return []
        ids = set(ids)
    query = select_entries(personal, verdicts.c.entry_id == entries.c.id)
    query = query.add_columns(*verdicts.c["person", "value", "step_id"], holding("verdict")).order_by(verdicts.c.id)
    by_person: defaultdict[str, dict[int, Mark]] = defaultdict(dict)
    names = {}
    for row in connection.execute(query):
        *columns, name, usage, step, verdict = list(row)
        # Within an open step, the entry's own columns are not yet up to date.
        entry, form = replace(to_entry(columns), status=verdict), latin_form(name)
        by_person[form][entry.id], names[form, entry.id] = Mark(entry, usage, step), name
    return [
        PersonalUsage(entry.id, names[form, entry.id], usage)
        for form, marks in by_person.items()
        if person is None or form == latin_form(person)
        for entry, usage, _ in holding_marks(marks.values())
        if usage and (ids is None or entry.id in ids)
    ]


def linked_ids(connection: Connection, ids: Collection[int] | None = None) -> list[tuple[int, int]]:
    """The links that hold, from these entries or from all. Each is there in both directions."""
    query = select(*verdicts.c["id", "entry_id", "other_id", "value"]).where(not_undone(verdicts.c.step_id))
    query = query.where(verdicts.c.aspect == "link")
    query = query.where(verdicts.c.other_id >= 0 if ids is None else among(connection, verdicts.c.entry_id, ids))
    latest = {(one, other): value for _, one, other, value in sorted(connection.execute(query))}
    return [pair for pair, value in latest.items() if value]
