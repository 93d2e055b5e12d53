"""Reading a TOML table. msgspec checks its values, and a message says what to write instead."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any, get_args, get_origin

import msgspec

from yinyi.errors import InputError

_Text = Annotated[str, msgspec.Meta(pattern=r"\A(?!\s*\Z)[^\0]*\Z")]
_EXPECTED = {bool: "true or false, without quotes", int: "a whole number, without quotes", float: "a number"}


def read_keys(table: Mapping[str, Any], kinds: Mapping[str, Any], elsewhere: Mapping[str, str]) -> dict[str, Any]:
    """A table's values, each read as its kind. `elsewhere` tells where the keys of other tables belong."""
    values = {}
    for written, value in table.items():
        key = written.lower().replace("-", "_")
        if key not in kinds:
            raise InputError(f"unknown key {written!r}; {elsewhere.get(key) or _hint(key, value, kinds)}")
        if key in values:
            raise InputError(f"{key} is given twice")
        try:
            values[key] = read_value(value, kinds[key])
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    return values


def read_value(value: Any, kind: Any) -> Any:
    """A value as `kind`, which is a type (perhaps optional), a tuple type that one item may fill, or a parser."""
    if get_origin(kind) is tuple:
        return tuple(read_value(item, get_args(kind)[0]) for item in (value if isinstance(value, list) else [value]))
    if options := get_args(kind):  # `int | None` is read as `int`.
        kind = options[0]
    if not isinstance(kind, type):
        return kind(value)
    with suppress(msgspec.ValidationError):
        return msgspec.convert(value, _Text if kind is str else kind)
    raise InputError(f"expected {_EXPECTED.get(kind, 'some text in quotes')}")


def from_text(parse: Callable[[str], Any]) -> Callable[[Any], Any]:
    """The kind of a value that is written as text and then parsed."""
    return lambda value: parse(read_value(value, str))


def tables(read: Callable[[Mapping[str, Any]], Any]) -> Callable[[Any], tuple[Any, ...]]:
    """The kind of `[[name]]` tables, or of a single `[name]`."""

    def read_all(value: Any) -> tuple[Any, ...]:
        items, values = value if isinstance(value, list) else [value], []
        for position, item in enumerate(items, 1):
            if not isinstance(item, dict):
                raise InputError("expected a table: its name in [[double brackets]], then its keys on the lines below")
            try:
                values.append(read(item))
            except InputError as error:
                place = f"table {position} of {len(items)}: " if len(items) > 1 else ""
                raise InputError(f"{place}{error}") from None
        return tuple(values)

    return read_all


def _hint(key: str, value: Any, keys: Collection[str]) -> str:
    if isinstance(value, dict) and value.keys() & keys and not get_close_matches(key, keys, 1, 0.8):
        return f"remove the line [{key}], since these keys stand at the top of the file"
    near = get_close_matches(key, keys, 1, 0.5)
    return f"did you mean {near[0]!r}?" if near else f"the keys here are {', '.join(keys)}"
