"""Dates as pages and records write them. One that could be either of two days, such as 01/02/2024, is not read."""

import datetime
import re

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = r"(?P<year>(?:1[89]|20)\d\d)"
_DAY = r"(?P<day>\d\d?)"
_MONTH = r"(?P<month>\d\d?)"
_MONTH_NAME = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_PAST_TWELVE = r"(?P<day>1[3-9]|[23]\d)"
_FORMS = (
    rf"{_YEAR}\s?[-/.年년]\s?{_MONTH}\s?[-/.月월]\s?{_DAY}",
    rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
    rf"{_DAY}(?:st|nd|rd|th)?[ -]{_MONTH_NAME},?[ -]{_YEAR}",
    rf"{_MONTH_NAME} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
    rf"{_DAY}\.{_MONTH}\.{_YEAR}",
    rf"{_PAST_TWELVE}[-/]{_MONTH}[-/]{_YEAR}",
    rf"{_MONTH}[-/]{_PAST_TWELVE}[-/]{_YEAR}",
)
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3})?(?:\.\d*)?")


def find_date(value: object) -> datetime.date | None:
    """The date in a string, or the day of a date, a time, or a Unix time in seconds or milliseconds."""
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    if not isinstance(value, str | int | float):
        return None
    text = str(value)
    try:
        return datetime.date.fromisoformat(text[:10]) if text[4:5] == "-" else _spelt_date(text)
    except ValueError:
        return _spelt_date(text)


def _spelt_date(text: str) -> datetime.date | None:
    if match := _UNIX_TIME.fullmatch(text):
        return datetime.datetime.fromtimestamp(int(match[1]), datetime.UTC).date()
    for form in _FORMS:
        if match := re.search(rf"(?<!\d){form}(?!\d)", text[:500].lower()):
            month = _MONTHS.index(match["month"]) + 1 if match["month"] in _MONTHS else int(match["month"])
            try:
                return datetime.date(int(match["year"]), month, int(match["day"]))
            except ValueError:
                return None
    return None
