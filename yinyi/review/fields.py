"""Reading the JSON object of a request. A field of the wrong kind is an `InputError` that names it."""

import datetime
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from yinyi.db.identity import storable
from yinyi.errors import InputError
from yinyi.lexicons.entry import parse_public_id

LONGEST_TEXT = 1000
MOST_IDS = 5000

_LANGUAGE = re.compile("[a-z]{2,3}")
_LARGEST = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Fields:
    """A field that is missing, null or empty has its default. Numbers may come as text, as forms give them."""

    values: Mapping[str, Any]

    def __post_init__(self) -> None:
        if not isinstance(self.values, Mapping):
            raise InputError("expected a JSON object")

    def has(self, name: str) -> bool:
        return self.values.get(name) not in (None, "")

    def section(self, name: str) -> "Fields":
        return Fields(self.values[name] if self.has(name) else {})

    def flag(self, name: str) -> bool:
        return self.values.get(name) is True

    def text(self, name: str, longest: int = LONGEST_TEXT) -> str:
        value = self.values[name] if self.has(name) else ""
        if not isinstance(value, str) or len(value) > longest:
            raise InputError(f"{name} must be a text of up to {longest:,} characters")
        return storable(value).strip()

    def required(self, name: str, longest: int = LONGEST_TEXT) -> str:
        if value := self.text(name, longest):
            return value
        raise InputError(f"{name} is missing")

    def words(self, name: str) -> tuple[str, ...]:
        """Several values, with commas between them."""
        return tuple(filter(None, map(str.strip, self.text(name).split(","))))

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(name) or default
        if value is None or value not in choices:
            raise InputError(f"{name} must be one of {', '.join(choices)}")
        return value

    def number(self, name: str, most: float = _LARGEST) -> float | None:
        return self._bounded(name, float, most)

    def integer(self, name: str, most: int = _LARGEST) -> int | None:
        value = self._bounded(name, int, most)
        return None if value is None else int(value)

    def date(self, name: str) -> datetime.date | None:
        text = self.text(name)
        try:
            return datetime.date.fromisoformat(text) if text else None
        except ValueError:
            raise InputError(f"{name} must be a date such as 2024-12-31") from None

    def language(self) -> str:
        code = self.text("language") or "zh"
        if not _LANGUAGE.fullmatch(code):
            raise InputError("language must be a code such as zh, ko or ru")
        return code

    def id(self, name: str = "id") -> int:
        return _entry_id(name, self.values.get(name))

    def ids(self, name: str) -> list[int]:
        values = self.values[name] if self.has(name) else []
        if not isinstance(values, list) or len(values) > MOST_IDS:
            raise InputError(f"{name} must be a list of up to {MOST_IDS:,} ids")
        return [_entry_id(name, value) for value in values]

    def _bounded(self, name: str, kind: type[int] | type[float], most: float) -> float | None:
        if not self.has(name):
            return None
        try:
            value = kind(str(self.values[name]))
        except ValueError:
            value = -1
        if not 0 <= value <= most:
            raise InputError(f"{name} must be a {'whole ' if kind is int else ''}number from 0 to {most:,}")
        return value


def _entry_id(name: str, value: object) -> int:
    if not isinstance(value, str) or (id := parse_public_id(value)) is None:
        raise InputError(f"{name} must be the id of an entry")
    return id
