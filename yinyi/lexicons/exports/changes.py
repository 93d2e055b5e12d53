"""`export --since`: how the selected entries differ from those that the same filters gave at an earlier moment."""

import datetime
import json
import re
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Engine, case, exists, func, select

from yinyi.db.crawl.schema import runs
from yinyi.db.engine.bulk import upsert
from yinyi.db.engine.transactions import writing
from yinyi.db.identity import storable
from yinyi.db.schema import bookmarks, entries, former_states
from yinyi.errors import InputError
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.verdicts.history import from_time

LAST = "last"


@dataclass(frozen=True, slots=True)
class Changes:
    """The changes to a selection after a moment of the lexicon's clock."""

    selection: Selection
    since: int
    overlaps: bool = False
    """Whether the reader's copy may be from any later moment. What came and went since then is then removed too."""

    def condition(self) -> ColumnElement[bool]:
        was_in = self._passed_since() if self.overlaps else self.passed_then()
        return (entries.c.changed_at > self.since) & (self.selection.condition() | was_in)

    def label(self) -> ColumnElement[str]:
        """For an entry that meets the condition: `added`, `changed` or `removed`."""
        is_in = self.selection.condition()
        return case((is_in & self.passed_then(), "changed"), (is_in, "added"), else_="removed").label("change")

    def passed_then(self) -> ColumnElement[bool]:
        """The test for entries that have changed since the moment, and were selected at it."""
        later = former_states.alias()
        first = select(func.min(later.c.until)).where(later.c.entry_id == entries.c.id, later.c.until > self.since)
        at_the_time = former_states.c.until == first.correlate(entries).scalar_subquery()
        return (entries.c.added_at <= self.since) & self._passed_since(at_the_time)

    def _passed_since(self, *when: ColumnElement[bool]) -> ColumnElement[bool]:
        own = (former_states.c.entry_id == entries.c.id) & (former_states.c.until > self.since)
        return exists().where(own, self.selection.condition(former_states), *when).correlate(entries)


def changes_since(
    connection: Connection, selection: Selection, since: datetime.datetime | str, destination: str = ""
) -> Changes:
    """`since` is a moment, or a text: a date or time in ISO 8601, the number of a run for its start, or `last`."""
    if isinstance(since, datetime.datetime):
        return Changes(selection, from_time(since))
    if since == LAST:
        return Changes(selection, _since_last(connection, selection, destination), overlaps=True)
    if since.isdecimal() and len(since) < 8:
        started = connection.scalar(select(runs.c.started).where(runs.c.id == int(since)))
        if started is None:
            raise InputError(f"--since {since}: there is no such run; `yinyi status` lists them")
        return Changes(selection, _microseconds(started))
    try:
        return Changes(selection, from_time(datetime.datetime.fromisoformat(since)))
    except (ValueError, OverflowError):
        raise InputError(
            f"--since {since}: give a date (2026-05-31), a time (2026-05-31T18:00Z), a run, or last"
        ) from None


def set_bookmark(
    engine: Engine, selection: Selection, destination: str, at: int, patience: float | None = None
) -> None:
    """Record that the lexicon was delivered as of a moment."""
    with writing(engine, patience) as connection:
        row = upsert(connection, bookmarks).values(destination=storable(destination), filters=_key(selection), at=at)
        connection.execute(row.on_conflict_do_update(index_elements=["destination", "filters"], set_={"at": at}))


def _since_last(connection: Connection, selection: Selection, destination: str) -> int:
    """Where the last such export ended, but early enough to hold the latest run: to ask twice must lose nothing.

    The first time, it is early enough to hold the latest run of every job.
    """
    before_each_job = _before_latest_runs(connection)
    same_filters = select(*bookmarks.c["at", "destination"]).where(bookmarks.c.filters == _key(selection))
    name = storable(destination)
    # A file with the date in its name goes on from the one before it.
    delivered = [
        (other == name, _undated(other) == _undated(name), at) for at, other in connection.execute(same_filters)
    ]
    return min([max(delivered)[-1], *before_each_job[:1]]) if delivered else min(before_each_job, default=0)


def _before_latest_runs(connection: Connection) -> list[int]:
    """For each job, the latest first, the end of its finished run before its latest, or else of any run before."""
    ended: dict[str, int] = {}
    before: dict[str, int] = {}
    any_ended = 0
    for job, state, finished in connection.execute(select(*runs.c["job", "state", "finished"]).order_by(runs.c.id)):
        before.pop(job, None)
        before[job] = ended.get(job, any_ended)
        if state == "finished":
            ended[job] = any_ended = _microseconds(finished)
    return list(reversed(before.values()))


def _key(selection: Selection) -> str:
    return json.dumps(selection.as_mapping(), default=str, sort_keys=True)


def _undated(name: str) -> str:
    return re.sub(r"\d+", "", name)


def _microseconds(seconds: float) -> int:
    return int(seconds * 1e6)
