"""Dates as pages and records write them. Only year-first forms are read: 01/02/2024 could be either of two days."""

import datetime
import re

_YEAR_FIRST = re.compile(
    r"(?<!\d)((?:1[89]|20)\d\d)(?:\s?[-/.年년]\s?(\d\d?)\s?[-/.月월]\s?(\d\d?)(?!\d)|(\d\d)(\d\d)(?!\d))"
)


def find_date(value: object) -> datetime.date | None:
    """The first date in a string, or the day of a date or a time."""
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    if not isinstance(value, str | int):
        return None
    try:
        return datetime.date.fromisoformat(str(value)[:10]) if str(value)[4:5] == "-" else _spelt_date(str(value))
    except ValueError:
        return _spelt_date(str(value))


def _spelt_date(text: str) -> datetime.date | None:
    match = _YEAR_FIRST.search(text)
    try:
        return datetime.date(*map(int, filter(None, match.groups()))) if match else None
    except ValueError:
        return None
