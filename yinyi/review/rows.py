"""An entry as the page receives it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from yinyi.db.engine.bulk import among
from yinyi.db.schema import clock, entries
from yinyi.lexicons.entry import Entry, public_id, read_entries, select_entries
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


def read_clock(connection: Connection) -> int:
    return int(connection.execute(select(clock.c.at)).scalar_one())


def to_rows(found: Iterable[Entry], as_of: int) -> list[Row]:
    return [_to_row(entry, as_of) for entry in found]


def _to_row(entry: Entry, as_of: int) -> Row:
    tag = language_tag(entry.language, entry.native, next(iter(entry.regions), None))
    pair = (public_id(entry.id), entry.latin, entry.native, entry.language, tag, entry.status, entry.usage, entry.note)
    evidence = (entry.score, entry.origin, entry.count, entry.sites, list(entry.regions.items()))
    labels = (entry.kind, entry.type, entry.by_sound)
    return Row(*pair, *evidence, entry.first_seen, entry.last_seen, *labels, entry.uses, as_of)


def rows_by_id(connection: Connection, ids: Sequence[int]) -> list[Row]:
    """In the order given."""
    if not ids:
        return []
    as_of = read_clock(connection)
    return to_rows(entries_by_id(connection, ids), as_of)


def entries_by_id(connection: Connection, ids: Sequence[int]) -> list[Entry]:
    query = select_entries(among(connection, entries.c.id, ids))
    found = {entry.id: entry for entry in read_entries(connection, query)} if ids else {}
    return [found[id] for id in ids if id in found]


def language_tag(language: str, text: str, region: str | None = None) -> str:
    """Chinese is tagged by its characters, or by its region where they are the same in both scripts."""
    if language != "zh":
        return language
    traditional, simplified = (sum(map(str.__ne__, text, other(text))) for other in (fold_script, to_traditional))
    if traditional > simplified or (traditional == simplified and region in _TRADITIONAL_TAGS):
        return _TRADITIONAL_TAGS.get(region or "", "zh-Hant")
    return "zh-Hans"
