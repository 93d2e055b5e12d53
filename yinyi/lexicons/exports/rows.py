"""The rows of a tabular export, built a column at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from yinyi.db.schema import entries
from yinyi.lexicons.entry import DEPRECATED, PREFERRED, REJECTED, VERIFIED, public_id, select_columns
from yinyi.lexicons.exports.changes import select_changes
from yinyi.lexicons.exports.source import Source
from yinyi.lexicons.query.citations import best_citations
from yinyi.lexicons.regions import leading_region, parse_regions
from yinyi.lexicons.verdicts.history import personal_usages

FIELDS = (
    *("language", "score", "count", "origin", "status", "usage", "region", "regions", "sites"),
    *("first_seen", "last_seen", "note", "preferred_for", "deprecated_for", "id"),
)
"""What follows the two sides."""
EVIDENCE = ("context", "latin_context", "url", "model")
BRIEF = ("score", "count", "origin", "status", "usage", "region")
"""What fits a terminal."""

Columns = dict[str, Sequence[Any]]


def table_fields(source: Source, *, sheet: bool = False, brief: bool = False) -> list[str]:
    """A sheet has a `verdict` column for a person to fill."""
    return [
        *(["change"] if source.layout.since else []),
        *source.sides,
        *(["verdict"] if sheet else []),
        *(BRIEF if brief else FIELDS),
        *(EVIDENCE if source.layout.evidence else ()),
    ]


def table_columns(source: Source, fields: Sequence[str], blank: str | None = None) -> Iterator[list[Sequence[Any]]]:
    """Batches of columns. `blank` stands for a missing value."""
    stored = dict.fromkeys(["id", "regions", *(name for name in fields if name in entries.c and name != "verdict")])
    query = select_columns(stored)
    since = source.layout.since
    assert not isinstance(since, str)
    query = select_changes(query, source.selection, since) if since else query.where(source.selection.condition())
    people = _people(source)
    for batch in source.batches(query):
        columns: Columns = dict(zip(batch[0]._fields, zip(*batch, strict=True), strict=True))
        ids = columns["id"]
        columns["id"] = list(map(public_id, ids))
        columns["region"] = list(map(_region, columns["regions"]))
        for usage, names in people.items():
            columns[f"{usage}_for"] = list(map(names.get, ids))
        if "verdict" in fields:
            columns["verdict"] = [status if status in (VERIFIED, REJECTED) else None for status in columns["status"]]
        if source.layout.evidence:
            cited = best_citations(source.connection, ids)
            columns |= zip(
                EVIDENCE, zip(*(cited.get(id, ("",) * len(EVIDENCE)) for id in ids), strict=True), strict=True
            )
        yield [_with_blanks(name, columns[name], blank) for name in fields]


def _people(source: Source) -> dict[str, dict[int, str]]:
    """By usage and entry, the persons for whom it holds."""
    people: dict[str, dict[int, str]] = {PREFERRED: {}, DEPRECATED: {}}
    for each in sorted(personal_usages(source.connection), key=attrgetter("person")):
        names = people[each.usage]
        names[each.entry_id] = "|".join(filter(None, [names.get(each.entry_id), each.person]))
    return people


def _with_blanks(name: str, column: Sequence[Any], blank: str | None) -> Sequence[Any]:
    if blank is None or (name in entries.c and not entries.c[name].nullable):
        return column
    return [cell or blank for cell in column] if any(column) else [blank] * len(column)


@lru_cache(4096)
def _region(regions: str) -> str | None:
    return leading_region(parse_regions(regions))
