"""A pair with its pooled evidence and its verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, select

from yinyi.db.schema import entries

VERIFIED, REJECTED = "verified", "rejected"
MINED, DOUBTFUL, SUGGESTED = "mined", "doubtful", "suggested"
STATUSES = (VERIFIED, MINED, DOUBTFUL, SUGGESTED, REJECTED)
ABSENT = "absent"
"""Of a row with neither evidence nor a verdict. It stays so that `export --since` can report it as removed."""
TRUSTED = (VERIFIED, MINED)
"""What exports and look-ups give unless they are asked for more."""
PREFERRED, DEPRECATED = "preferred", "deprecated"

_REGIONAL = 2 / 3


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    language: str
    latin: str
    native: str
    score: float
    count: int
    """The number of distinct passages."""
    sites: int
    origin: str
    status: str
    usage: str | None
    note: str | None
    first_seen: str | None
    last_seen: str | None
    best_score: float
    """The miner's highest score for one mention, before any pooling."""
    whole: bool
    """False if it was only ever seen as a word of a longer name."""
    latin_form: str
    native_form: str
    regions: Mapping[str, int]
    """Passages by region, the most first."""

    @property
    def region(self) -> str | None:
        return leading_region(self.regions)

    def authority(self) -> tuple[bool, bool, bool, int]:
        """Sorts by what people have said: the preferred spelling first, the deprecated and the rejected last."""
        usage = (self.status == REJECTED, self.usage == DEPRECATED, self.usage != PREFERRED)
        return *usage, (*STATUSES, ABSENT).index(self.status)

    def rank(self, region: str | None = None) -> tuple[Any, ...]:
        """Sorts the best spelling first: the preferred one, then by verdict, then by evidence."""
        evidence = (-self.regions.get(region or "", 0), -self.count, -self.score)
        return self.authority(), *evidence, self.native, self.latin


def select_entries(*conditions: ColumnElement[bool]) -> Select[Any]:
    """The query whose rows `to_entry` takes."""
    return select(*(entries.c[field.name] for field in fields(Entry))).where(*conditions)


def to_entry(row: Row[Any]) -> Entry:
    *plain, regions = row
    return Entry(*plain, parse_regions(regions))  # type: ignore[call-arg]


def read_entries(connection: Connection, query: Select[Any]) -> list[Entry]:
    return [to_entry(row) for row in connection.execute(query)]


def parse_regions(stored: str) -> dict[str, int]:
    return {region: int(count) for region, _, count in (item.rpartition(":") for item in stored.split())}


def leading_region(regions: Mapping[str, int]) -> str | None:
    """The region that has two thirds of the passages whose region is known."""
    return next((region for region, count in regions.items() if count >= _REGIONAL * sum(regions.values())), None)


def public_id(id: int) -> str:
    """The id as exports give it. The letter keeps spreadsheets and JavaScript from rounding it."""
    return f"y{id:016x}"
