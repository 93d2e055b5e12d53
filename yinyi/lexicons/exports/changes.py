"""`export --since`: how the selected entries differ from those that the same filters gave at an earlier moment."""

import datetime
from typing import Any

from sqlalchemy import Connection, Select, case, func, select

from yinyi.db.crawl.schema import runs
from yinyi.db.schema import clock, entries, former_states
from yinyi.errors import InputError
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.verdicts.history import from_time, to_time


def select_changes(query: Select[Any], selection: Selection, since: datetime.datetime) -> Select[Any]:
    """Narrow a query on `entries`, and add the column `change`: `added`, `changed` or `removed`."""
    moment = from_time(since)
    later, then = former_states.alias(), former_states.alias()
    first_change = select(func.min(later.c.until)).where(later.c.entry_id == entries.c.id, later.c.until > moment)
    at_the_time = (then.c.entry_id == entries.c.id) & (
        then.c.until == first_change.correlate(entries).scalar_subquery()
    )
    passed = selection.condition(then)
    was_in = (entries.c.added_at <= moment) & select(then.c.until).where(at_the_time, passed).correlate(
        entries
    ).exists()
    is_in = selection.condition()
    change = case((is_in & was_in, "changed"), (is_in, "added"), else_="removed")
    return query.add_columns(change.label("change")).where(entries.c.changed_at > moment, is_in | was_in)


def last_change(connection: Connection) -> datetime.datetime:
    """The moment to give as `since` next time, so that nothing is missed and nothing repeated."""
    return to_time(connection.execute(select(clock.c.at)).scalar_one())


def parse_since(connection: Connection, text: str) -> datetime.datetime:
    """A date or time in ISO 8601, the number of a run for its start, or `last` for the start of the latest run."""
    if text == "last" or (text.isdecimal() and len(text) < 8):
        latest = select(runs.c.started).order_by(runs.c.id.desc()).limit(1)
        started = connection.scalar(latest if text == "last" else latest.where(runs.c.id == int(text)))
        if started is None:
            raise InputError(f"--since {text}: there is no such run; `yinyi status` lists them")
        return datetime.datetime.fromtimestamp(started, datetime.UTC)
    try:
        return datetime.datetime.fromisoformat(text).astimezone(datetime.UTC)
    except (ValueError, OverflowError):
        raise InputError(
            f"--since {text}: give a date (2026-05-31), a time (2026-05-31T18:00Z), a run, or last"
        ) from None
