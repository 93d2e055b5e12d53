"""Twins, and the sentence pairs of bilingual text. These are kept, so that a work is paired as a whole as it grows."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from yinyi.db.engine.bulk import among, chunks, insert_rows, overwriting
from yinyi.db.identity import page_id, stable_id, storable
from yinyi.db.lexicon.mentions import delete_mentions, insert_mentions
from yinyi.db.schema import bitext_sources, documents, files, shards, twins
from yinyi.documents.document import Document
from yinyi.documents.editions import declared_twins, edition_of, likely_twins

BITEXT = "bitext"
WORK_BYTES = 1_600_000
"""Of compressed text: about four million characters, which are paired together."""

_MOST_NAMING = 2
_IGNORE = "DO NOTHING"
_COLUMNS = ("id", "kind", "name", "url", "shard_id", "site", "region", "date", "run_id", "text")


class StoredBitext(NamedTuple):
    id: int
    name: str
    url: str | None
    shard_id: int | None
    site: str
    region: str | None
    date: str | None
    text: str
    """Empty for twins that turned out not to be, so that they are not compared again."""
    sources: tuple[int, ...] = ()
    """The pages, or the other file's shard, that it goes with."""


def bitext_id(*sources: int) -> int:
    return stable_id(BITEXT, *map(str, sources))


def add_bitexts(connection: Connection, bitexts: Sequence[StoredBitext], run_id: int | None) -> None:
    if not bitexts:
        return
    rows = [
        (id, BITEXT, storable(name), *place, run_id, zlib.compress(text.encode(errors="replace"), 1) if text else None)
        for id, name, *place, text, _ in bitexts
    ]
    insert_rows(connection, documents, _COLUMNS, rows, on_conflict=overwriting(_COLUMNS))
    sources = [(source, each.id) for each in bitexts for source in each.sources]
    insert_rows(connection, bitext_sources, ("source_id", "document_id"), sources, on_conflict=_IGNORE)


def add_editions(connection: Connection, urls: Mapping[int, str]) -> None:
    """File each page whose URL names a language with the page that may be at the URL without it."""
    rows = set()
    for id, url in urls.items():
        if edition := edition_of(url):
            # One edition may be linked as about/ and another as about/index.html.
            key = page_id(edition.neutral.removesuffix("index.html"))
            rows |= {(id, key, edition.language), (key, key, ""), (page_id(edition.neutral), key, "")}
    insert_rows(connection, twins, twins.c.keys(), sorted(rows), on_conflict=_IGNORE)


def add_declared_twins(connection: Connection, declared: Mapping[str, Mapping[str, str]]) -> None:
    """File each page with those that it names as itself in other languages."""
    rows = []
    for url, named in declared.items():
        for twin, language in declared_twins(url, named):
            key = stable_id(url, twin)
            rows += [(page_id(url), key, ""), (page_id(twin), key, language)]
    insert_rows(connection, twins, twins.c.keys(), sorted(rows), on_conflict=_IGNORE)


def new_twin_pages(connection: Connection, model: str) -> list[tuple[int, int]]:
    """The ids of mined pages that may translate each other, and have not been compared as they now are."""
    is_mined = (documents.c.mined_with == model) & documents.c.content_hash.is_not(None)
    query = select(twins, is_mined).outerjoin(documents, documents.c.id == twins.c.document_id)
    groups: dict[int, list[tuple[int, str]]] = defaultdict(list)
    by_address: set[int] = set()
    for id, key, language, mined in connection.execute(query):
        by_address.update([key] if id == key else ())
        groups[key] += [(id, language)] if mined else []
    # Each as the page that names a twin, and that twin.
    named = {key: tuple(id for id, _ in sorted(group, key=itemgetter(1))) for key, group in groups.items()}
    links = {link for key, link in named.items() if key not in by_address and len(link) == 2}
    naming = Counter(twin for _, twin in links)
    # What many pages name, and that names none of them back, is a front page.
    trusted = {link for link in links if link[::-1] in links or naming[link[1]] <= _MOST_NAMING}
    likely = (group for key, group in groups.items() if key in by_address or named[key] in trusted)
    return uncompared(connection, {(min(pair), max(pair)) for group in likely for pair in likely_twins(group)})


def uncompared(connection: Connection, pairs: Collection[tuple[int, int]]) -> list[tuple[int, int]]:
    by_id = {bitext_id(*pair): pair for pair in pairs}
    for ids in chunks(list(by_id)):
        for id in connection.scalars(select(documents.c.id).where(among(connection, documents.c.id, ids))):
            del by_id[id]
    return sorted(by_id.values())


def file_shards(connection: Connection, model: str) -> dict[str, int]:
    """By path, the shard that marks each file as mined."""
    query = select(files.c.path, shards.c.id).join(shards, shards.c.content_id == files.c.content_id)
    return dict(connection.execute(query.where(shards.c.span == "all", shards.c.model == model)).all())


def stored_documents(connection: Connection, ids: Collection[int]) -> dict[int, StoredBitext]:
    """Pages or bitexts, with their text."""
    query = select(*documents.c[StoredBitext._fields[:-1]]).where(among(connection, documents.c.id, ids))
    rows = (StoredBitext(*row) for row in connection.execute(query))
    return {row.id: row._replace(text=zlib.decompress(row.text).decode() if row.text else "") for row in rows}  # type: ignore[arg-type]


def as_document(stored: StoredBitext) -> Document:
    return Document(stored.name, stored.text, stored.url)


def unpaired_works(connection: Connection, model: str) -> Iterator[list[int]]:
    """The bitexts of each work that has a new one, in parts if it is long. A site is a work, and so are all files."""
    is_bitext = (documents.c.kind == BITEXT) & documents.c.text.is_not(None)
    is_new = documents.c.mined_with.is_distinct_from(model)
    if connection.scalar(select(documents.c.id).where(is_bitext, is_new).limit(1)) is None:
        return
    own = documents.c
    query = select(own.url, own.site, own.name, own.id, func.length(own.text), is_new).where(is_bitext)
    rows = connection.execute(query)
    listed = sorted((site if url else "", name, id, length, new) for url, site, name, id, length, new in rows)
    for _, work in groupby(listed, lambda row: row[0]):
        parts, size = defaultdict(list), 0
        for _, _, id, length, new in work:
            parts[size // WORK_BYTES].append((id, new))
            size += length
        yield from ([id for id, _ in part] for part in parts.values() if any(new for _, new in part))


def replace_names(
    connection: Connection, ids: Iterable[int], found: Mapping[int, Iterable[tuple[object, ...]]], model: str
) -> None:
    """Give those of these bitexts that are still there their mentions, and mark them as paired."""
    marked = update(documents).where(among(connection, documents.c.id, list(ids))).values(mined_with=model)
    present = connection.scalars(marked.returning(documents.c.id)).all()
    delete_mentions(connection, present)
    insert_mentions(connection, {id: found.get(id, ()) for id in present})
