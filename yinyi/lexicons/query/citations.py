"""The passages behind an entry."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, func, select

from yinyi.db.engine.bulk import among, stream_rows
from yinyi.db.lexicon.verdicts import edit_sources
from yinyi.db.schema import documents, mentions

_EXAMINED = 500
"""Of a name with more mentions than this, the first stand for the rest."""


@dataclass(frozen=True, slots=True)
class Citation:
    context: str
    latin: str
    """As it stands in the context. After an edit, that is the side before the edit."""
    native: str
    latin_start: int
    native_start: int
    score: float
    term: str
    document: str
    url: str | None
    site: str
    date: str | None
    model: str | None
    latin_context: str = ""
    """The sentence that holds `latin`, where that is not `context`."""


def citations(connection: Connection, entry_id: int, limit: int = 5) -> list[Citation]:
    """An entry's distinct passages: the best of each site, then the rest by score."""
    own = mentions.c["context", "latin", "native", "latin_start", "native_start", "score", "term"]
    query = (
        select(
            mentions.c.passage,
            *own,
            *documents.c["name", "url", "site", "date", "mined_with"],
            mentions.c.latin_context,
        )
        .join_from(mentions, documents, mentions.c.document_id == documents.c.id)
        .where(_behind(connection, entry_id), mentions.c.context != "")
        .limit(max(limit, _EXAMINED))
    )
    rows = sorted(connection.execute(query), key=lambda row: (-row.score, row.context, row.name))
    passages: dict[int, Citation] = {}
    for passage, *fields in rows:
        passages.setdefault(passage, Citation(*fields))
    first_of_site = {citation.site: citation for citation in reversed(passages.values())}
    return sorted(passages.values(), key=lambda citation: citation is not first_of_site[citation.site])[:limit]


def whole_names(connection: Connection, entry_id: int, limit: int = 10) -> list[tuple[str, int]]:
    """The whole Latin names that an entry stood beside, with their numbers of passages, the commonest first."""
    seen = select(mentions.c.term, mentions.c.passage).where(_behind(connection, entry_id)).limit(20 * _EXAMINED)
    counted = seen.subquery()
    rows = connection.execute(select(counted.c.term, func.count(counted.c.passage.distinct())).group_by(counted.c.term))
    return sorted(((term, count) for term, count in rows), key=lambda row: (-row[1], row[0]))[:limit]


def _behind(connection: Connection, entry_id: int) -> ColumnElement[bool]:
    return mentions.c.entry_id.in_([entry_id, *edit_sources(connection, [entry_id]).get(entry_id, ())])


def best_citations(connection: Connection, ids: Collection[int]) -> dict[int, tuple[str, str, str, str]]:
    """For each of many entries: its best context, the Latin side's own, the document's URL or name, and the model."""
    heirs = defaultdict(list)
    for heir, sources in edit_sources(connection, ids).items():
        for source in sources:
            heirs[source].append(heir)
    place, model = func.coalesce(documents.c.url, documents.c.name), func.coalesce(documents.c.mined_with, "")
    query = (
        select(mentions.c.entry_id, -mentions.c.score, mentions.c.context, mentions.c.latin_context, place, model)
        .join_from(mentions, documents, mentions.c.document_id == documents.c.id)
        .where(among(connection, mentions.c.entry_id, {*ids, *heirs}), mentions.c.context != "")
    )
    best: dict[int, tuple[float, str, str, str, str]] = {}
    for row in stream_rows(connection, query):
        candidate = row[1:]
        for owner in (row[0], *heirs.get(row[0], ())):
            best[owner] = min(best.get(owner, candidate), candidate)
    return {id: found[1:] for id, found in best.items()}
