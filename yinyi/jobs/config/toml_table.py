"""Reading a TOML table against the keys that it may have, with messages that say what to write instead."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any

from yinyi.errors import InputError

Reader = Callable[[Any], Any]
"""Turns a TOML value into what the program wants, or raises `InputError`."""


def read_table(table: Mapping[str, Any], readers: Mapping[str, Reader], elsewhere: Mapping[str, str]) -> dict[str, Any]:
    """`elsewhere` tells, for keys that other tables have, where they belong."""
    values = {}
    for written, value in table.items():
        key = written.lower().replace("-", "_")
        if key not in readers:
            raise InputError(f"unknown key {written!r}; {_hint(key, value, readers, elsewhere)}")
        if key in values:
            raise InputError(f"{key} is given twice")
        try:
            values[key] = readers[key](value)
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    return values


def _hint(key: str, value: Any, readers: Mapping[str, Reader], elsewhere: Mapping[str, str]) -> str:
    if key in elsewhere:
        return elsewhere[key]
    if isinstance(value, dict) and value.keys() & readers.keys() and not get_close_matches(key, readers, 1, 0.8):
        return f"remove the line [{key}], since these keys stand at the top of the file"
    if near := get_close_matches(key, readers, 1, 0.5):
        return f"did you mean {near[0]!r}?"
    return f"the keys here are {', '.join(readers)}"


def text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise InputError("expected some text in quotes")
    return value


def texts(value: Any) -> tuple[str, ...]:
    """A list, or its only item."""
    return tuple(map(text, value if isinstance(value, list) else [value]))


def word(value: Any) -> str:
    """One of a few choices, in any letter case."""
    return text(value).strip().lower()


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError("expected true or false, without quotes")
    return value


def whole_number(value: Any) -> int:
    if type(value) is not int:
        raise InputError("expected a whole number, without quotes")
    return value


def number(value: Any) -> float:
    if type(value) not in (int, float):
        raise InputError("expected a number, without quotes")
    return float(value)


def tables(read: Callable[[Mapping[str, Any]], Any]) -> Reader:
    """Reads `[[name]]` tables, or a single `[name]`."""

    def read_all(value: Any) -> tuple[Any, ...]:
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, dict) for item in items):
            raise InputError("expected a table: its name in [[double brackets]], then its keys on the lines below")
        values = []
        for position, item in enumerate(items, 1):
            try:
                values.append(read(item))
            except InputError as error:
                raise InputError(f"table {position} of {len(items)}: {error}" if items[1:] else str(error)) from None
        return tuple(values)

    return read_all
