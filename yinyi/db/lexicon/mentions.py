"""Adding and removing mentions. Either marks their entries as stale, in the same transaction."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, delete, select, tuple_

from yinyi.db.engine.bulk import among, insert_rows, stream_rows
from yinyi.db.lexicon.anchors import delete_anchors
from yinyi.db.lexicon.stale import mark_entries
from yinyi.db.schema import bitext_sources, documents, mentions, twins

SAMPLED_PASSAGES = 100
"""An entry with more mentions than this keeps the sentences of so many passages, the best."""
SAMPLED_SITES = 20
"""Such an entry also keeps the best sentence of each of so many sites."""


def insert_mentions(connection: Connection, by_document: Mapping[int, Iterable[tuple[Any, ...]]]) -> None:
    rows = [(id, *row) for id, found in by_document.items() for row in found]
    insert_rows(connection, mentions, mentions.c.keys(), rows)
    mark_entries(connection, (row[1] for row in rows))


def mark_stale(connection: Connection, document_ids: Collection[int]) -> None:
    theirs = select(mentions.c.entry_id).where(among(connection, mentions.c.document_id, document_ids))
    mark_entries(connection, connection.scalars(theirs))


def delete_mentions(connection: Connection, document_ids: Collection[int]) -> None:
    theirs = delete(mentions).where(among(connection, mentions.c.document_id, document_ids))
    mark_entries(connection, connection.scalars(theirs.returning(mentions.c.entry_id)))


def delete_bitexts(connection: Connection, source_ids: Collection[int]) -> None:
    """Delete the bitexts that were aligned from these pages or shards."""
    theirs = select(bitext_sources.c.document_id).where(among(connection, bitext_sources.c.source_id, source_ids))
    if ids := connection.scalars(theirs).all():
        delete_documents(connection, ids)


def delete_documents(connection: Connection, document_ids: Collection[int]) -> None:
    delete_anchors(connection, document_ids)
    connection.execute(delete(documents).where(among(connection, documents.c.id, document_ids)))
    connection.execute(delete(twins).where(among(connection, twins.c.document_id, document_ids)))
    connection.execute(delete(bitext_sources).where(among(connection, bitext_sources.c.document_id, document_ids)))
    delete_mentions(connection, document_ids)
    delete_bitexts(connection, document_ids)


def trim_sentences(connection: Connection, entry_ids: Collection[int]) -> None:
    """Keep the sentences of only a sample of these entries' mentions. The mentions stay, and so do all counts.

    More mentions can only push a sentence out of the sample, so it does not depend on the order in which they came.
    """
    has_sentence = mentions.c.context != ""
    query = (
        select(*mentions.c["entry_id", "document_id", "passage"], documents.c.site)
        .join_from(mentions, documents, mentions.c.document_id == documents.c.id)
        .where(among(connection, mentions.c.entry_id, entry_ids), has_sentence)
        .order_by(mentions.c.entry_id, mentions.c.score.desc(), mentions.c.passage, mentions.c.document_id)
    )
    samples = {}
    for id, ranked in groupby(stream_rows(connection, query), attrgetter("entry_id")):
        by_passage: dict[int, tuple[int, int]] = {}
        by_site: dict[str, tuple[int, int]] = {}
        for row in ranked:
            if len(by_passage) < SAMPLED_PASSAGES:
                by_passage.setdefault(row.passage, (row.document_id, row.passage))
            if len(by_site) < SAMPLED_SITES:
                by_site.setdefault(row.site, (row.document_id, row.passage))
        samples[id] = sorted({*by_passage.values(), *by_site.values()})
    kept = [column for column in mentions.c if column.name not in ("context", "latin_context")]
    for id, sample in samples.items():
        beyond = tuple_(mentions.c.document_id, mentions.c.passage).not_in(sample)
        # SQLite uses the room of a deleted row again, but not what a row leaves over when it shrinks.
        trimmed = delete(mentions).where(mentions.c.entry_id == id, has_sentence, beyond).returning(*kept)
        bare = [(*row, "") for row in connection.execute(trimmed)]
        insert_rows(connection, mentions, [*(column.name for column in kept), "context"], bare)
