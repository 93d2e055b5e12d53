"""The stored uses: for each source, the documents that have each spelling, by region, site and month."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Engine, delete, exists, func, select

from yinyi.db.engine.bulk import among, chunks, insert_rows
from yinyi.db.identity import stable_id
from yinyi.db.schema import documents, entries, use_sources, uses
from yinyi.documents.streams.files import hash_of

PAGES = ""
"""The source of all crawled pages."""
_PAGES_A_BATCH = 1000

Provenance = tuple[str, str, str]
"""A region, a site and a month, each empty if it is not known."""
UseRow = tuple[str, str, str, str, int]
"""A spelling without its dots, its provenance, and its documents."""


class CountedSource(NamedTuple):
    source: str
    content: str
    """A hash of what was read."""
    state: str
    """A hash of all else that its counts depend on."""

    @property
    def id(self) -> int:
        return stable_id(self.source, self.content)


class CountedPage(NamedTuple):
    url: str
    site: str
    region: str | None
    date: str | None
    text: bytes


def counted_sources(connection: Connection) -> list[CountedSource]:
    rows = connection.execute(select(use_sources.c.source, use_sources.c.state))
    return sorted(CountedSource(source, *state.split()) for source, state in rows)


def counted_documents(connection: Connection, sources: Collection[CountedSource]) -> Iterator[bytes]:
    """The 8-byte keys of the documents that each source has had counted."""
    ids = [source.id for source in sources]
    return iter(connection.scalars(select(use_sources.c.documents).where(among(connection, use_sources.c.id, ids))))


def drop_sources(connection: Connection, sources: Collection[CountedSource]) -> None:
    ids = [source.id for source in sources]
    connection.execute(delete(use_sources).where(among(connection, use_sources.c.id, ids)))
    connection.execute(delete(uses).where(among(connection, uses.c.source_id, ids)))


def drop_sites(connection: Connection, is_dropped: Callable[[str], bool]) -> None:
    sites = list(filter(is_dropped, connection.scalars(select(uses.c.site).distinct())))
    connection.execute(delete(uses).where(among(connection, uses.c.site, sites)))


def has_uses(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().where(entries.c.uses > 0))))


def save_sources(connection: Connection, counted: Sequence[tuple[CountedSource, bytes, list[UseRow]]]) -> None:
    """Each with the keys of its documents, and its counts."""
    drop_sources(connection, [source for source, _, _ in counted])
    heads = [(source.id, source.source, f"{source.content} {source.state}", keys) for source, keys, _ in counted]
    insert_rows(connection, use_sources, use_sources.c.keys(), heads)
    rows = [(id, *row) for (id, *_), (_, _, found) in zip(heads, counted, strict=True) for row in found]
    insert_rows(connection, uses, uses.c.keys(), rows)


def uses_by_region(connection: Connection) -> Iterator[tuple[str, str, int]]:
    """Each spelling's documents in each region."""
    keys = uses.c.spelling, uses.c.region
    for spelling, region, total in connection.execute(select(*keys, func.sum(uses.c.documents)).group_by(*keys)):
        yield spelling, region, int(total)


def uses_by_month(connection: Connection, spelling: str) -> list[tuple[str, str, int]]:
    """A spelling's documents by month and region, in order."""
    keys = uses.c.month, uses.c.region
    query = select(*keys, func.sum(uses.c.documents)).where(uses.c.spelling == spelling).group_by(*keys)
    return sorted((month, region, int(total)) for month, region, total in connection.execute(query))


def pages_hash(connection: Connection) -> str | None:
    """What tells that the stored pages have changed. None if there are none."""
    query = select(*documents.c["id", "content_hash", "site", "region", "date"]).where(_IS_PAGE)
    rows = connection.execute(query.order_by(documents.c.id), execution_options={"yield_per": 5000})
    digest = hash_of(repr(tuple(row)).encode() for row in rows)
    return digest if digest != hash_of([]) else None


def stored_pages(engine: Engine) -> Iterator[list[CountedPage]]:
    """Each batch is read when it is asked for, and no transaction stays open in between."""
    with engine.connect() as connection:
        ids = sorted(connection.scalars(select(documents.c.id).where(_IS_PAGE)))
    for batch in chunks(ids, _PAGES_A_BATCH):
        with engine.connect() as connection:
            query = select(*documents.c["name", "site", "region", "date", "text"])
            rows = connection.execute(query.where(_IS_PAGE, among(connection, documents.c.id, batch)).order_by("id"))
            pages = list(map(CountedPage._make, rows))
        yield pages


_IS_PAGE = (documents.c.kind == "page") & documents.c.text.is_not(None)
