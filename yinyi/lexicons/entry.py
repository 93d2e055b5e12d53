"""A pair with its pooled evidence and its verdict."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from sqlalchemy import ColumnElement, Connection, Select, case, select

from yinyi.db.engine.bulk import among
from yinyi.db.identity import entry_id
from yinyi.db.schema import entries
from yinyi.errors import InputError
from yinyi.lexicons.regions import leading_region, parse_regions
from yinyi.text.folding import latin_form, native_form
from yinyi.text.scripts import han_script, script_in_region

VERIFIED, REJECTED = "verified", "rejected"
MINED, DOUBTFUL, SUGGESTED = "mined", "doubtful", "suggested"
STATUSES = (VERIFIED, MINED, DOUBTFUL, SUGGESTED, REJECTED)
ABSENT = "absent"
"""Of a row with neither evidence nor a verdict. It stays so that `export --since` can report it as removed."""
SURE = 0.8
"""Under this score, about one mined name in three has a wrong extent or is no name."""
TRUSTED = (VERIFIED, MINED)
"""What exports and look-ups give unless they are asked for more."""
PREFERRED, DEPRECATED = "preferred", "deprecated"

_ONLY_VERIFIED = (entries.c.pooled_score == 0) & (entries.c.status == VERIFIED)
_SCORE = case((_ONLY_VERIFIED, 1.0), else_=entries.c.score).label("score")
"""As users see it: a verified pair that the miner has never scored has 1, and not 0."""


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
    use_regions: Mapping[str, int] = field(default_factory=dict)
    for_regions: tuple[str, ...] = ()
    """The regions for which a glossary gives this spelling."""
    types: tuple[str, ...] = ()
    """What it is the name of, the commonest first."""
    kind: str = ""
    uses: int = 0
    """The documents that hold this spelling as this name, glossed or not."""
    by_sound: bool = True
    """False if it is known only as a whole name, such as 哈佛大學."""
    concept: str | None = None
    """What tells it from a namesake in the termbase that it came from."""

    @classmethod
    def unseen(cls, language: str, latin: str, native: str) -> Self:
        """A pair with no evidence and no verdict."""
        id, forms = entry_id(language, latin, native), (latin_form(latin), native_form(native))
        return cls(id, language, latin, native, 0.0, 0, 0, "", ABSENT, None, None, None, None, 0.0, True, *forms, {})

    @property
    def region(self) -> str | None:
        return leading_region(self.use_regions or self.regions)

    @property
    def type(self) -> str:
        return self.types[0] if self.types else ""

    @property
    def is_offered(self) -> bool:
        """Whether it is an established spelling that the lexicon's texts use and never gloss."""
        return self.status == SUGGESTED and not self.count

    @property
    def is_unwanted(self) -> bool:
        return self.status == REJECTED or self.usage == DEPRECATED

    def authority(self, region: str | None = None, *, by_script: bool = True) -> int:
        """Sorts by what people have said: below 0 if they vouch for it in this region, and 0 if it is merely mined.

        A verdict on 奥巴马 is for the readers of Simplified characters, and does not put 奧巴馬 first in Taiwan.
        """
        if self.is_unwanted:
            return 5 + (self.status == REJECTED)
        if region and self.for_regions and region not in self.for_regions:
            return 4
        if self.status != VERIFIED:
            return 0 if self.is_offered else (MINED, DOUBTFUL, SUGGESTED, ABSENT).index(self.status)
        if region in self.for_regions:
            return -4 if self.usage == PREFERRED else -2
        script = script_in_region(region) if region and by_script and self.language == "zh" else None
        if script and han_script(self.native) not in (None, script):
            return 0
        return -3 if self.usage == PREFERRED else -1

    def use_in(self, region: str | None) -> int:
        """Its documents in a region, or in all. Until they are counted, its glosses stand for them."""
        return (self.use_regions if self.uses else self.regions).get(region, 0) if region else self.uses or self.count

    def rank(self, region: str | None = None, *, by_script: bool = True) -> tuple[Any, ...]:
        """Sorts the best spelling first: by verdict, then by use, then by the evidence for the pair."""
        evidence = (-self.use_in(region), -self.use_in(None), -self.count, -self.score)
        return self.authority(region, by_script=by_script), *evidence, self.native, self.latin


_FIELDS = [each.name for each in fields(Entry)]
_LISTS = _FIELDS.index("regions")
"""Where the four fields start that are stored as lists in text."""


def select_entries(*conditions: ColumnElement[bool]) -> Select[Any]:
    """The query whose rows `to_entry` takes."""
    return select_columns(_FIELDS).where(*conditions)


def select_columns(names: Iterable[str]) -> Select[Any]:
    return select(*(_SCORE if name == "score" else entries.c[name] for name in names))


def to_entry(row: Sequence[Any]) -> Entry:
    regions, use_regions, for_regions, types, *rest = row[_LISTS:]
    lists = parse_regions(regions), parse_regions(use_regions), tuple((for_regions or "").split()), tuple(types.split())
    values: list[Any] = [*row[:_LISTS], *lists, *rest]
    return Entry(*values)


def read_entries(connection: Connection, query: Select[Any]) -> list[Entry]:
    return [to_entry(row) for row in connection.execute(query)]


def entries_by_id(connection: Connection, ids: Collection[int]) -> list[Entry]:
    """The entries that exist of these ids, in the order given."""
    if not ids:
        return []
    found = {
        entry.id: entry for entry in read_entries(connection, select_entries(among(connection, entries.c.id, ids)))
    }
    return [found[id] for id in ids if id in found]


def read_entry(connection: Connection, id: int) -> Entry:
    row = connection.execute(select_entries(entries.c.id == id)).first()
    if row is None:
        raise InputError(f"there is no entry {public_id(id)}")
    return to_entry(row)


def public_id(id: int) -> str:
    """The id as exports give it. The letter keeps spreadsheets and JavaScript from rounding it."""
    return "y" + id.to_bytes(8).hex()


def parse_public_id(text: str) -> int | None:
    return int(text[1:], 16) if re.fullmatch("y[0-7][0-9a-f]{15}", text) else None
