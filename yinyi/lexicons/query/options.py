"""Options that are declared once, as fields of a dataclass, for the command, job files, Python and the review page."""

import datetime
from collections.abc import Mapping
from dataclasses import Field, dataclass, fields, replace
from difflib import get_close_matches
from functools import cache
from typing import Any, Self, get_args, get_origin

from yinyi.errors import InputError

ALL = "all"
"""Stands for every choice of an option that takes several."""

_BLANKS: tuple[object, ...] = (None, "", (), [])
_EXPECTED = {
    str: "some text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    datetime.date: "a date such as 2024-11-30",
}


@dataclass(frozen=True, slots=True)
class Option:
    """Stands in a field's `Annotated` type, from which `declared` fills in the rest."""

    help: str = ""
    metavar: str | None = None
    key: str = ""
    """Its name in a job file and in the page's address, if not the field's. The command has it with hyphens."""
    choices: tuple[str, ...] = ()
    most: int = 10**9
    """The highest value of a number. The lowest is 0."""
    type: Any = str
    several: bool = False
    default: Any = None

    def read(self, written: object) -> Any:
        """A value from TOML, JSON, a form or the command line. Several may be one text with commas."""
        if not self.several:
            return self._read_one(written)
        items = [self._read_one(item) for item in (written if isinstance(written, list | tuple) else [written])]
        values = tuple(dict.fromkeys(value.strip() for item in items for value in item.split(",") if value.strip()))
        return self.choices if self.choices and ALL in values else values

    def check(self, value: Any) -> None:
        for each in value if self.several else [] if value is None else [value]:
            if self.choices and each not in self.choices:
                raise InputError(f"{self.key}: {each!r} is not one of {', '.join(self.choices)}")
            if self.type in (int, float) and not 0 <= each <= self.most:
                raise InputError(f"{self.key}: must be between 0 and {self.most:,}")

    def _read_one(self, written: object) -> Any:
        import msgspec

        try:
            if isinstance(written, str) and self.type is not str:
                # Forms and people write numbers that JSON does not have: .9, 007.
                written = float(written) if self.type in (int, float) else written.strip()
            value = msgspec.convert(written, self.type, strict=False)
        except (msgspec.ValidationError, ValueError):
            raise InputError(f"{self.key}: expected {_EXPECTED[self.type]}") from None
        return (value.lower() if self.choices else value).strip() if self.type is str else value


@dataclass(frozen=True, slots=True)
class Options:
    """The base of a dataclass whose fields are annotated with an `Option`."""

    def __post_init__(self) -> None:
        for name, option in self.declared().items():
            if option.several and isinstance(lone := getattr(self, name), str):
                object.__setattr__(self, name, option.read(lone))
            option.check(getattr(self, name))

    @classmethod
    @cache
    def declared(cls) -> dict[str, Option]:
        """The options, by the name of their field."""
        return {each.name: option for each in fields(cls) if (option := _option_of(each))}

    @classmethod
    def option_keys(cls) -> list[str]:
        return [option.key for option in cls.declared().values()]

    @classmethod
    def parse(cls, written: Mapping[str, object]) -> Self:
        """The options that a mapping gives by key. One that is blank keeps its default."""
        keys = cls.option_keys()
        if unknown := [key for key in written if key not in keys]:
            near = get_close_matches(unknown[0], keys, 1, 0.5)
            hint = f"did you mean {near[0]!r}?" if near else f"the keys here are {', '.join(keys)}"
            raise InputError(f"unknown key {unknown[0]!r}; {hint}")
        given = {name: option for name, option in cls.declared().items() if written.get(option.key) not in _BLANKS}
        return cls(**{name: option.read(written[option.key]) for name, option in given.items()})

    @classmethod
    def among(cls, written: Mapping[str, object]) -> Self:
        """As `parse`, from a mapping that has other keys too."""
        return cls.parse({key: written[key] for key in cls.option_keys() if key in written})

    def as_mapping(self) -> dict[str, Any]:
        """What `parse` takes to make these options again: those that differ from their defaults, by key."""
        values = ((option, getattr(self, name)) for name, option in self.declared().items())
        return {option.key: value for option, value in values if value != option.default}


def _option_of(field: Field[Any]) -> Option | None:
    match get_args(field.type):
        case (hint, Option() as option):
            item, several = (*get_args(hint), hint)[0], get_origin(hint) is tuple
            return replace(option, key=option.key or field.name, type=item, several=several, default=field.default)
    return None
