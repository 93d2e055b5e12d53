"""An entry as the page receives it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from yinyi.db.engine.transactions import read_clock
from yinyi.lexicons.entry import Entry, entries_by_id, public_id
from yinyi.text.folding import fold_script, to_traditional

_TRADITIONAL_TAGS = {"tw": "zh-Hant", "hk": "zh-Hant-HK", "mo": "zh-Hant-HK"}


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    """Text, because JavaScript would round the number."""
    latin: str
    native: str
    language: str
    lang: str
    """The tag by which a browser picks the right shapes of the characters."""
    status: str
    usage: str | None
    note: str | None
    score: float
    origin: str
    count: int
    sites: int
    regions: list[tuple[str, int]]
    first_seen: str | None
    last_seen: str | None
    kind: str
    type: str
    by_sound: bool
    uses: int
    as_of: int
    """The lexicon's clock when this was read."""


def to_rows(found: Iterable[Entry], as_of: int) -> list[Row]:
    return [_to_row(entry, as_of) for entry in found]


def _to_row(entry: Entry, as_of: int) -> Row:
    """An entry's row. Most fields are copied as they are."""
    tag = language_tag(entry.language, entry.native, next(iter(entry.regions), None))
    own: dict[str, Any] = {"id": public_id(entry.id), "lang": tag, "regions": [*entry.regions.items()], "as_of": as_of}
    return Row(**own, **{name: getattr(entry, name) for name in Row.__annotations__.keys() - own})


def rows_by_id(connection: Connection, ids: Sequence[int]) -> list[Row]:
    """The rows of these entries, in the order given."""
    as_of = read_clock(connection) if ids else 0
    return to_rows(entries_by_id(connection, ids), as_of)


def language_tag(language: str, text: str, region: str | None = None) -> str:
    """A text's `lang`. Chinese is tagged by its characters, or by its region where both scripts have them."""
    if language != "zh":
        return language
    traditional, simplified = (sum(map(str.__ne__, text, other(text))) for other in (fold_script, to_traditional))
    if traditional > simplified or (traditional == simplified and region in _TRADITIONAL_TAGS):
        return _TRADITIONAL_TAGS.get(region or "", "zh-Hant")
    return "zh-Hans"
