"""Cron expressions as APScheduler triggers, with cron's own meaning.

APScheduler counts weekdays from Monday, and wants both the day and the weekday to match where cron takes either.
"""

from datetime import UTC, datetime

from apscheduler.triggers.base import BaseTrigger
from apscheduler.triggers.combining import OrTrigger
from apscheduler.triggers.cron import CronTrigger

from yinyi.errors import InputError

_WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun")
_SHORTHANDS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
}


def cron_trigger(expression: str) -> BaseTrigger:
    """In the machine's time zone."""
    fields = _SHORTHANDS.get(expression.strip().lower(), expression).lower().split()
    if len(fields) != 5:
        raise InputError(f'{expression!r} needs five fields (minute hour day month weekday), as in "30 2 * * *"')
    minute, hour, day, month, weekday = fields
    try:
        weekdays = _weekday_names(weekday)
        days = [(day, weekdays)] if "*" in (day[0], weekday[0]) else [(day, "*"), ("*", weekdays)]
        trigger = OrTrigger([CronTrigger(minute=minute, hour=hour, month=month, day=d, day_of_week=w) for d, w in days])
    except ValueError as error:
        raise InputError(f"{expression!r} is not a cron expression: {error}") from None
    if trigger.get_next_fire_time(None, datetime.now(UTC)) is None:
        raise InputError(f"{expression!r} names a date that never comes")
    return trigger


def _weekday_names(field: str) -> str:
    names: set[str] = set()
    for part in field.split(","):
        span, _, step = part.partition("/")
        first, _, last = ("0-6" if span == "*" else span).partition("-")
        start = _weekday_number(first)
        end = _weekday_number(last) if last else 7 if step else start
        end = 7 if end == 0 < start else end
        if start > end:
            raise ValueError(f"{span} runs backwards")
        names.update(_WEEKDAYS[start : end + 1 : int(step or 1)])
    return ",".join(sorted(names))


def _weekday_number(word: str) -> int:
    if word in _WEEKDAYS:
        return _WEEKDAYS.index(word)
    if word.isdecimal() and int(word) < len(_WEEKDAYS):
        return int(word)
    raise ValueError(f"{word!r} is not a weekday (0 to 7, or sun to sat)")
