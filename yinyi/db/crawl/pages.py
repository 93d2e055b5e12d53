"""Crawled pages. Their text is kept, so that a better model can mine them again with no new crawl."""

import datetime
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, bindparam, func, or_, select, update

from yinyi.db.engine.bulk import among, insert_rows, overwriting, stream_rows
from yinyi.db.engine.transactions import advance_clock
from yinyi.db.identity import page_id, storable, text_hash
from yinyi.db.lexicon.anchors import anchor_rows, delete_anchors, replace_anchors
from yinyi.db.lexicon.mentions import mark_stale
from yinyi.db.lexicon.provenance import url_provenance
from yinyi.db.schema import documents
from yinyi.documents.document import Document

BATCH_PAGES = 500
BATCH_BYTES = 1_000_000
"""A batch's compressed text: about 700,000 characters of Chinese."""

_COLUMNS = ("id", "kind", "name", "url", "site", "region", "date", "content_hash", "mined_with", "run_id", "text")


class StoredPage(NamedTuple):
    id: int
    url: str
    content_hash: str | None
    text: bytes | None


@dataclass(frozen=True, slots=True)
class PageBatch:
    """Stored pages on their way to a worker."""

    pages: tuple[StoredPage, ...]

    def __len__(self) -> int:
        return len(self.pages)

    def documents(self) -> list[Document]:
        return [
            Document(page.url, zlib.decompress(page.text).decode() if page.text else "", page.url)
            for page in self.pages
        ]


@dataclass(frozen=True, slots=True)
class FetchedPage:
    document: Document
    source: str | None = None
    """The outlet, where the host does not name it."""
    region: str | None = None
    address: str | None = None
    """The URL that was fetched. It tells apart pages whose URLs differ only in what a document may not show."""

    @property
    def id(self) -> int:
        return page_id(self.address or self.url)

    @property
    def url(self) -> str:
        return storable(self.document.url or self.document.id)


def store_pages(connection: Connection, pages: Sequence[FetchedPage], run_id: int | None = None) -> list[str]:
    """Store pages with their anchors, and say of each whether it is `new`, `changed` or `unchanged`."""
    ids = [page.id for page in pages]
    stored = select(documents.c.id, documents.c.content_hash).where(among(connection, documents.c.id, ids))
    known = dict(connection.execute(stored).all())
    latest = dict(zip(ids, pages, strict=True))
    outcomes, written = {}, []
    for id, page in sorted(latest.items()):
        digest = text_hash(page.document.text)
        if known.get(id) == digest:
            outcomes[id] = "unchanged"
            continue
        outcomes[id] = "changed" if id in known else "new"
        day = (page.document.date or datetime.date.today()).isoformat()
        text = zlib.compress(page.document.text.encode(errors="replace"), 1)
        site, region = url_provenance(page.url, page.source, page.region)
        written.append((id, "page", page.url, page.url, site, region, day, digest, None, run_id, text))
    insert_rows(connection, documents, _COLUMNS, written, on_conflict=overwriting(_COLUMNS))
    replace_anchors(connection, {id: anchor_rows(page.document.anchors) for id, page in latest.items()})
    return [outcomes[id] for id in ids]


def relabel_pages(connection: Connection, labels: Callable[[str], tuple[str | None, str | None] | None]) -> int:
    """Give the stored pages the source and region that `labels` now gives their URLs; None leaves a page as it is."""
    stored = select(*documents.c["id", "url", "site", "region"]).where(documents.c.kind == "page")
    changes = {}
    for id, url, *old in stream_rows(connection, stored):
        if label := labels(url):
            site, region = url_provenance(url, *label)
            if [site, region] != old:
                changes[id] = {"page": id, "site": site, "region": region}
    if changes:
        advance_clock(connection)
        connection.execute(update(documents).where(documents.c.id == bindparam("page")), list(changes.values()))
        mark_stale(connection, changes)
    return len(changes)


def stored_texts(connection: Connection, urls: Collection[str]) -> dict[str, str]:
    """The text of each of these URLs that has one."""
    by_id = {page_id(url): url for url in urls}
    query = select(documents.c.id, documents.c.text).where(among(connection, documents.c.id, by_id))
    return {by_id[id]: zlib.decompress(text).decode() for id, text in connection.execute(query) if text} if urls else {}


def mark_missing(connection: Connection, urls: Collection[str], since: float | None) -> list[str]:
    """Mark stored pages as not crawled `since` a time, or with None as crawled again. Returns the URLs marked."""
    if not (by_id := {page_id(url): url for url in urls}):
        return []
    applies = (documents.c.content_hash if since else documents.c.missing_since).is_not(None)
    marked = update(documents).where(among(connection, documents.c.id, by_id), applies)
    marked = marked.values(missing_since=since and func.coalesce(documents.c.missing_since, since))
    return [by_id[id] for id in connection.scalars(marked.returning(documents.c.id))]


def forget_pages(connection: Connection, urls: Collection[str]) -> None:
    """Empty pages that are gone. They count as unmined, so that the next mining drops their mentions."""
    if not (ids := [page_id(url) for url in urls]):
        return
    emptied = dict.fromkeys(("text", "content_hash", "mined_with", "missing_since"))
    present = among(connection, documents.c.id, ids) & documents.c.content_hash.is_not(None)
    connection.execute(update(documents).where(present).values(emptied))
    delete_anchors(connection, ids)


def count_unmined(connection: Connection, model: str | None = None) -> int:
    """How many pages `model` has not mined in their present form. With no model: how many were never mined."""
    return connection.scalar(select(func.count()).where(_unmined(model))) or 0


def unmined_pages(engine: Engine, model: str) -> Iterator[PageBatch]:
    """The pages that `model` has not mined. Each batch is read on demand, with no transaction open in between."""
    with engine.connect() as connection:
        waiting = sorted(connection.scalars(select(documents.c.id).where(_unmined(model))))
    start = 0
    while ids := waiting[start : start + BATCH_PAGES]:
        pages, size = [], 0
        with engine.connect() as connection:
            query = select(*documents.c[StoredPage._fields]).where(among(connection, documents.c.id, ids))
            with stream_rows(connection, query.order_by(documents.c.id), 20) as rows:
                for row in rows:
                    pages.append(StoredPage(*row))
                    size += len(row.text or b"")
                    if size >= BATCH_BYTES:
                        break
        start += len(pages)
        yield PageBatch(tuple(pages))


def mark_mined(connection: Connection, batch: PageBatch, model: str) -> list[int]:
    """Mark the pages that have not changed since the batch was read, and return their ids."""
    read = {page.id: page.content_hash for page in batch.pages}
    now = select(documents.c.id, documents.c.content_hash).where(among(connection, documents.c.id, read))
    locked = connection.execute(now.order_by(documents.c.id).with_for_update())
    same = [id for id, digest in locked if read[id] == digest]
    connection.execute(update(documents).where(among(connection, documents.c.id, same)).values(mined_with=model))
    return same


def _unmined(model: str | None) -> ColumnElement[bool]:
    mined_with = documents.c.mined_with
    by_another = () if model is None else (mined_with < model, mined_with > model)  # Unlike !=, these use the index.
    return (documents.c.kind == "page") & or_(mined_with.is_(None), *by_another)
