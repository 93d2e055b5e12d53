"""The one writer of mining results."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self

from sqlalchemy import Connection, Engine, delete, select

from yinyi.db.crawl.page_batch import PageBatch
from yinyi.db.crawl.pages import mark_mined
from yinyi.db.engine.bulk import among, chunks, insert_rows
from yinyi.db.engine.transactions import POLL, advance_clock, writing
from yinyi.db.identity import links_id, text_hash
from yinyi.db.lexicon.anchors import bilingual_targets, link_texts, replace_anchors
from yinyi.db.lexicon.mentions import delete_documents, delete_mentions, insert_mentions, take_stale
from yinyi.db.lexicon.provenance import file_provenance, url_provenance
from yinyi.db.lexicon.shards import ShardKey, finished_shards, mark_finished, superseded_shards
from yinyi.db.schema import documents, shards
from yinyi.documents.document import Document
from yinyi.lexicons.build.evidence import Evidence, MinedDocument, pack_evidence
from yinyi.lexicons.build.pooling import pool_entries
from yinyi.mining.mention import Mention

ENTRIES_A_TRANSACTION = 5000
POOL_EVERY = 10.0
"""Seconds, at the least. A common name is tallied anew each time, so pooling also keeps to a fifth of the time."""

_RECORD = ("id", "kind", "name", "url", "shard_id", "site", "region", "date", "content_hash", "mined_with", "run_id")

MinedShard = tuple[ShardKey, Iterable[Evidence]]
AnchorMiner = Callable[[Mapping[str, Collection[str]]], Iterable[Mention]]


class Recorder:
    """Stores mentions as they come, and pools their entries now and then and when its `with` block ends well.

    The entries still to be pooled are listed in the transaction that stores their mentions. Whatever a killed run
    leaves undone, the next one finishes.
    """

    def __init__(self, engine: Engine, model: str, run_id: int | None = None) -> None:
        self.engine, self.model, self.run_id = engine, model, run_id
        self._pool_at = time.monotonic() + POOL_EVERY

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            self.pool()

    def record_shard(self, key: ShardKey, batches: Iterable[Evidence]) -> None:
        self.record_shards([(key, batches)])

    def record_shards(self, mined: Sequence[MinedShard]) -> None:
        """The shards' mentions and their done markers, in one transaction. A finished shard is passed over."""
        with self._transaction() as connection:
            finished = finished_shards(connection, [key for key, _ in mined])
            new = {key.id: (key, batches) for key, batches in reversed(mined) if key not in finished}
            self._insert_shards(connection, new.values())

    def retire_shards(self, current: Collection[ShardKey]) -> None:
        """Drop what these shards' files gave when their contents, or the model, were different."""
        with self.engine.connect() as connection:
            superseded = superseded_shards(connection, current)
        batch, started = 1, time.monotonic()
        while superseded:
            with self._transaction() as connection:
                _delete_shards(connection, superseded[:batch])
            del superseded[:batch]
            # A shard may be one small page or megabytes of text.
            batch = 2 * batch if time.monotonic() - started < 0.1 else max(batch // 2, 1)
            started = time.monotonic()

    def replace_file(self, key: ShardKey, batches: Iterable[Evidence]) -> None:
        """One shard that takes the place of everything from its file, in one transaction."""
        with self._transaction() as connection:
            _delete_shards(connection, [key.id, *superseded_shards(connection, [key])])
            self._insert_shards(connection, [(key, batches)])

    def record_pages(self, batch: PageBatch, evidence: Evidence) -> None:
        found = {batch.pages[document.position].id: document.mentions for document in evidence.documents}
        with self._transaction() as connection:
            mined = mark_mined(connection, batch, self.model)
            delete_mentions(connection, mined)
            insert_mentions(connection, {id: found.get(id, ()) for id in mined})

    def record_anchors(self, mine: AnchorMiner) -> int:
        """Mine the URLs whose link texts, or the model, have changed. Returns how many mentions are accepted."""
        with self.engine.connect() as connection:
            targets = bilingual_targets(connection)
            stored = select(*documents.c["id", "content_hash", "mined_with"]).where(documents.c.kind == "links")
            known = {id: (digest, model) for id, digest, model in connection.execute(stored)}
        for gone in chunks(known.keys() - set(targets)):
            with self._transaction() as connection:
                delete_documents(connection, gone)
        pairs = 0
        for ids in chunks(targets):
            with self.engine.connect() as connection:
                texts = link_texts(connection, ids)
            changed = {
                url: each for url, each in texts.items() if known.get(links_id(url)) != (_hash(each), self.model)
            }
            if changed:
                pairs += self._record_links(changed, mine(changed))
        return pairs

    def pool(self) -> None:
        """Bring every stale entry up to date, in transactions that are short enough for reviewers to keep working."""
        started = time.monotonic()
        while True:
            with writing(self.engine, durable=False) as connection:
                now = advance_clock(connection)
                if not (ids := take_stale(connection, ENTRIES_A_TRANSACTION)):
                    break
                pool_entries(connection, ids, now, self.run_id)
            time.sleep(2 * POLL)
        self._pool_at = time.monotonic() + max(POOL_EVERY, 4 * (time.monotonic() - started))

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with writing(self.engine, durable=False) as connection:
            advance_clock(connection)
            yield connection
        if time.monotonic() > self._pool_at:
            self.pool()

    def _insert_shards(self, connection: Connection, mined: Collection[MinedShard]) -> None:
        rows, by_id = [], {}
        for key, batches in mined:
            # Consecutive ids keep a shard's rows together in every index.
            for id, document in enumerate((each for batch in batches for each in batch.documents), key.id >> 1):
                by_id[id] = document
                rows.append(self._record_row(id, document, key))
        insert_rows(connection, documents, _RECORD, rows)
        insert_mentions(connection, {id: document.mentions for id, document in by_id.items()})
        replace_anchors(connection, {id: document.anchors for id, document in by_id.items() if document.anchors})
        mark_finished(connection, [key for key, _ in mined])

    def _record_row(self, id: int, document: MinedDocument, key: ShardKey) -> tuple[Any, ...]:
        site, region = url_provenance(document.url) if document.url else ("", None)
        file, file_region = file_provenance(key.stored_file, document.name)
        place = (site or file, region or file_region)
        return id, "record", document.name, document.url, key.id, *place, document.date, None, key.model, self.run_id

    def _record_links(self, texts: Mapping[str, list[str]], mentions: Iterable[Mention]) -> int:
        by_url = defaultdict(list)
        for mention in mentions:
            by_url[mention.doc].append(mention)
        evidence = pack_evidence([Document(url, "") for url in by_url], list(by_url.values()))
        rows = [
            (links_id(url), "links", url, url, None, *url_provenance(url), None, _hash(each), self.model, self.run_id)
            for url, each in texts.items()
        ]
        with self._transaction() as connection:
            delete_documents(connection, [row[0] for row in rows])
            insert_rows(connection, documents, _RECORD, rows)
            insert_mentions(connection, {links_id(document.name): document.mentions for document in evidence.documents})
        return evidence.pairs


def record_alignment(
    engine: Engine, corpora: str, model: str, mentions_by_document: Iterable[tuple[Document, Sequence[Mention]]]
) -> None:
    """Store the pairs of two comparable corpora, in place of those that the same corpora gave before."""
    batches = [pack_evidence(*zip(*chunk, strict=True)) for chunk in chunks(mentions_by_document)]
    with Recorder(engine, model) as recorder:
        recorder.replace_file(ShardKey(corpora, text_hash(corpora), "aligned", model), batches)


def _hash(texts: list[str]) -> str:
    return text_hash("\n".join(texts))


def _delete_shards(connection: Connection, ids: list[int]) -> None:
    theirs = select(documents.c.id).where(among(connection, documents.c.shard_id, ids))
    delete_documents(connection, connection.scalars(theirs).all())
    connection.execute(delete(shards).where(among(connection, shards.c.id, ids)))
