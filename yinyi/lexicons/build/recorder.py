"""Writing what was mined. Any number of recorders may write to a server at once, each shard exactly once."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from sqlalchemy import Connection, Engine, select

from yinyi.db.crawl.pages import PageBatch, mark_mined
from yinyi.db.engine.bulk import chunks, insert_rows
from yinyi.db.engine.transactions import writing_evidence
from yinyi.db.identity import links_id, storable, text_hash
from yinyi.db.lexicon.anchors import add_anchors, bilingual_targets, link_texts
from yinyi.db.lexicon.bitexts import StoredBitext, add_bitexts, add_editions, bitext_id, stored_documents
from yinyi.db.lexicon.files import STREAM, KnownFile, move_files, related_files, remember_files
from yinyi.db.lexicon.mentions import delete_bitexts, delete_documents, delete_mentions, insert_mentions
from yinyi.db.lexicon.provenance import record_provenance, url_provenance
from yinyi.db.lexicon.shards import ShardKey, claim_shards, delete_shards, mark_incomplete, shards_of
from yinyi.db.lexicon.stale import ALL_KEYS, Partition
from yinyi.db.schema import documents
from yinyi.documents.document import Document
from yinyi.documents.urls import without_secrets
from yinyi.lexicons.build.evidence import Evidence, MinedDocument, pack_evidence
from yinyi.lexicons.build.pooling import pool_alone
from yinyi.mining.mention import Mention

_RECORD = ("id", "kind", "name", "url", "shard_id", "site", "region", "date", "content_hash", "mined_with", "run_id")

MinedShard = tuple[ShardKey, Sequence[MinedDocument]]
AnchorMiner = Callable[[Mapping[str, Collection[str]]], Iterable[Mention]]


@dataclass(frozen=True, slots=True)
class Recorder:
    """Stores mentions as they come, and pools their entries when its `with` block ends well.

    The entries still to be pooled are listed in the transaction that stores their mentions. Whatever a killed run
    leaves undone, the next one finishes, and each method can be called again at no loss.
    """

    engine: Engine
    model: str
    run_id: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            pool_alone(self.engine, self.run_id)

    def record_shards(self, mined: Sequence[MinedShard]) -> None:
        """Store the shards' mentions and done markers in one transaction. A finished shard is passed over."""
        with writing_evidence(self.engine) as connection:
            self._insert_shards(connection, mined)

    def replace_shard(self, key: ShardKey, mined: Sequence[MinedDocument]) -> None:
        """Store a shard in place of everything from its content, in one transaction."""
        with writing_evidence(self.engine) as connection:
            delete_shards(connection, shards_of(connection, [key.known_file.content_id]))
            self._insert_shards(connection, [(key, mined)])

    def retire_shards(self, finished: Collection[ShardKey], missing: Collection[KnownFile] = ()) -> None:
        """Drop what these files gave when their contents, or the model, were different.

        A `missing` file is dropped too if one of these has its content, which then keeps the evidence.
        """
        current = {key.known_file for key in finished}
        versions, contents = {each.version for each in current}, {each.content_id for each in current}
        paths = {each.path for each in current} - {STREAM}
        with self.engine.connect() as connection:
            related = related_files(connection, current)
            by_other_models = shards_of(connection, contents, other_than=self.model)
        if new := current - set(related):
            with writing_evidence(self.engine) as connection:
                remember_files(connection, new, restamp=True)
        self._delete_shards(by_other_models)
        outdated = [each for each in related if each.path in paths and each.version not in versions]
        self.drop_files([*outdated, *(each for each in missing if each.content_id in contents)])

    def drop_files(self, dropped: Collection[KnownFile]) -> None:
        """Forget files, and the evidence of each content that no other known file has."""
        if not dropped:
            return
        with writing_evidence(self.engine) as connection:
            successors = successors_of(dropped, related_files(connection, dropped))
            lost = shards_of(connection, {each.content_id for each, heir in successors.items() if not heir})
            mark_incomplete(connection, lost)  # A kill may leave some, and the file may come back.
        self._delete_shards(lost)
        with writing_evidence(self.engine) as connection:
            move_files(connection, successors)

    def record_pages(self, batch: PageBatch, evidence: Evidence) -> None:
        found = {batch.pages[document.position].id: document.mentions for document in evidence.documents}
        with writing_evidence(self.engine) as connection:
            mined = mark_mined(connection, batch, self.model)
            delete_mentions(connection, mined)
            insert_mentions(connection, {id: found.get(id, ()) for id in mined})
            delete_bitexts(connection, mined)
            add_editions(connection, {page.id: page.url for page in batch.pages})
            texts = {batch.pages[each.position].id: each.bitext for each in evidence.documents if each.bitext}
            if pages := texts and stored_documents(connection, texts.keys() & mined):
                own = [page._replace(id=bitext_id(id), text=texts[id], sources=(id,)) for id, page in pages.items()]
                add_bitexts(connection, own, self.run_id)

    def record_anchors(self, mine: AnchorMiner, partition: Partition = ALL_KEYS, *, any_model: bool = False) -> None:
        """Mine the URLs whose link texts have changed, and those that another model mined, unless `any_model`."""
        stored = select(*documents.c["id", "content_hash", "mined_with"]).where(documents.c.kind == "links")
        with self.engine.connect() as connection:
            targets = bilingual_targets(connection, partition)
            rows = connection.execute(stored.where(partition.holds(documents.c.id)))
            known = {id: digest if any_model or model == self.model else None for id, digest, model in rows}
        for gone in chunks(known.keys() - set(targets)):
            with writing_evidence(self.engine) as connection:
                partition.lock(connection, "links")
                delete_documents(connection, gone)
        for ids in chunks(targets):
            with self.engine.connect() as connection:
                texts = link_texts(connection, ids)
            if changed := {url: each for url, each in texts.items() if known.get(links_id(url)) != _hash(each)}:
                self._record_links(changed, mine(changed), partition)

    def _insert_shards(self, connection: Connection, mined: Sequence[MinedShard]) -> None:
        claimed = claim_shards(connection, [key for key, _ in mined])
        rows, found, links, bitexts = [], {}, {}, []
        for key, read in mined:
            if key.id not in claimed:
                continue
            claimed.remove(key.id)
            links[key.id] = [(each.url, each.anchors) for each in read]
            # Consecutive ids keep a shard's rows together in every index.
            for id, each in enumerate((each for each in read if each.mentions), key.id >> 1):
                found[id] = each.mentions
                rows.append((id, "record", *_source(each, key), None, key.model, self.run_id))
            for number, each in enumerate(each for each in read if each.bitext):
                bitexts.append(StoredBitext(bitext_id(key.id, number), *_source(each, key), each.bitext))
        insert_rows(connection, documents, _RECORD, rows)
        add_bitexts(connection, bitexts, self.run_id)
        insert_mentions(connection, found)
        add_anchors(connection, links)
        remember_files(connection, [key.known_file for key, _ in mined])

    def _delete_shards(self, ids: Sequence[int]) -> None:
        done, batch = 0, 1
        while done < len(ids):
            started = time.monotonic()
            with writing_evidence(self.engine) as connection:
                delete_shards(connection, ids[done : done + batch])
            done += batch
            # A shard may be one small page or megabytes of text.
            batch = 2 * batch if time.monotonic() - started < 0.1 else max(batch // 2, 1)

    def _record_links(self, texts: Mapping[str, list[str]], mentions: Iterable[Mention], partition: Partition) -> None:
        by_url = defaultdict(list)
        for mention in mentions:
            by_url[mention.doc].append(mention)
        evidence = pack_evidence([Document(url, "") for url in by_url], list(by_url.values()))
        rows = [
            (links_id(url), "links", url, url, None, *url_provenance(url), None, _hash(each), self.model, self.run_id)
            for url, each in texts.items()
        ]
        with writing_evidence(self.engine) as connection:
            partition.lock(connection, "links")
            delete_documents(connection, list(map(links_id, texts)))
            insert_rows(connection, documents, _RECORD, rows)
            insert_mentions(connection, {links_id(document.name): document.mentions for document in evidence.documents})


def successors_of(dropped: Collection[KnownFile], known: Iterable[KnownFile]) -> dict[KnownFile, KnownFile | None]:
    """For each file that is to be dropped, another known file that has its content."""
    gone = {each.version for each in dropped}
    others = sorted((each for each in known if each.version not in gone), key=attrgetter("path"), reverse=True)
    copies = {each.content_id: each for each in others}
    return {each: copies.get(each.content_id) for each in dropped}


def record_alignment(
    engine: Engine, corpora: str, model: str, mentions_by_document: Iterable[tuple[Document, Sequence[Mention]]]
) -> None:
    """Store the pairs of two comparable corpora, in place of those that the same corpora gave before."""
    batches = (pack_evidence(*zip(*chunk, strict=True)) for chunk in chunks(mentions_by_document))
    key = ShardKey(storable(without_secrets(corpora)), text_hash(corpora), "aligned", model)
    with Recorder(engine, model) as recorder:
        recorder.replace_shard(key, [document for batch in batches for document in batch.documents])


def _source(document: MinedDocument, key: ShardKey) -> tuple[str, str | None, int, str, str | None, str | None]:
    """The name, URL, shard, site, region and date of a file's document."""
    return document.name, document.url, key.id, *record_provenance(key.file, document.name, document.url), document.date


def _hash(texts: list[str]) -> str:
    return text_hash("\n".join(texts))
