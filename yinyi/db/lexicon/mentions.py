"""Adding and removing mentions. Either marks their entries as stale, in the same transaction."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from sqlalchemy import Connection, delete, select

from yinyi.db.engine.bulk import among, insert_rows, upsert
from yinyi.db.lexicon.anchors import delete_anchors
from yinyi.db.schema import documents, mentions, stale_entries


def insert_mentions(connection: Connection, by_document: Mapping[int, Iterable[tuple[Any, ...]]]) -> None:
    rows = [(id, *row) for id, found in by_document.items() for row in found]
    insert_rows(connection, mentions, mentions.c.keys(), rows)
    stale = [(id,) for id in sorted({row[1] for row in rows})]
    insert_rows(connection, stale_entries, ["entry_id"], stale, on_conflict="DO NOTHING")


def mark_stale(connection: Connection, document_ids: Collection[int]) -> None:
    theirs = select(mentions.c.entry_id).where(among(connection, mentions.c.document_id, document_ids))
    connection.execute(upsert(connection, stale_entries).from_select(["entry_id"], theirs).on_conflict_do_nothing())


def delete_mentions(connection: Connection, document_ids: Collection[int]) -> None:
    mark_stale(connection, document_ids)
    connection.execute(delete(mentions).where(among(connection, mentions.c.document_id, document_ids)))


def delete_documents(connection: Connection, document_ids: Collection[int]) -> None:
    delete_mentions(connection, document_ids)
    delete_anchors(connection, document_ids)
    connection.execute(delete(documents).where(among(connection, documents.c.id, document_ids)))


def take_stale(connection: Connection, limit: int) -> list[int]:
    ids = list(connection.scalars(select(stale_entries.c.entry_id).order_by(stale_entries.c.entry_id).limit(limit)))
    if ids:
        connection.execute(delete(stale_entries).where(stale_entries.c.entry_id <= ids[-1]))
    return ids
