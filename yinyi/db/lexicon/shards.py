"""The markers of finished shards. A shard belongs to a file's content, whatever the file is called."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Connection, delete, select, update

from yinyi.db.engine.bulk import among, chunks, upsert
from yinyi.db.identity import stable_id
from yinyi.db.lexicon.anchors import delete_anchors
from yinyi.db.lexicon.files import KnownFile
from yinyi.db.lexicon.mentions import delete_bitexts, delete_documents
from yinyi.db.schema import documents, files, shards

_INCOMPLETE = ""
"""The model of a shard that has lost some of its documents, and so counts as unmined."""


@dataclass(frozen=True)
class ShardKey:
    file: str
    """The file's name, as `files.place_of` gives it."""
    content_hash: str
    span: str
    model: str
    machine: str | None = None
    stamp: str | None = None

    @cached_property
    def id(self) -> int:
        """The shard's id. It leaves out the file's name, so a file that is moved or copied is not mined again."""
        return stable_id(self.content_hash, self.span, self.model)

    @cached_property
    def known_file(self) -> KnownFile:
        return KnownFile(self.file, stable_id(self.content_hash), self.machine, self.stamp)


def finished_shards(connection: Connection, content_ids: Collection[int], model: str) -> set[int]:
    theirs = among(connection, shards.c.content_id, content_ids)
    return set(connection.scalars(select(shards.c.id).where(theirs, shards.c.model == model)))


def claim_shards(connection: Connection, keys: Collection[ShardKey]) -> set[int]:
    """Mark the shards as finished, and return the ids of those that were not. Of two claimants, one waits and loses."""
    these = among(connection, shards.c.id, [key.id for key in keys])
    if incomplete := connection.scalars(select(shards.c.id).where(these, shards.c.model == _INCOMPLETE)).all():
        delete_shards(connection, incomplete)
    rows = {key.id: (key.id, key.known_file.content_id, key.span, key.model) for key in keys}
    claim = upsert(connection, shards).on_conflict_do_nothing().returning(shards.c.id)
    values = [dict(zip(shards.c.keys(), row, strict=True)) for _, row in sorted(rows.items())]
    return set(connection.scalars(claim, values)) if values else set()


def shards_of(connection: Connection, content_ids: Collection[int], other_than: str | None = None) -> list[int]:
    """The shards of these contents, apart from those that the model `other_than` has mined."""
    query = select(shards.c.id).where(among(connection, shards.c.content_id, content_ids))
    return sorted(connection.scalars(query.where(shards.c.model != other_than) if other_than else query))


def mark_incomplete(connection: Connection, ids: Collection[int]) -> None:
    """Have these shards mined again when their files are next given. Those files no longer count as finished."""
    contents = select(shards.c.content_id).where(among(connection, shards.c.id, ids)).correlate(None)
    wholes = shards.c.content_id.in_(contents) & (shards.c.span == "all")
    connection.execute(update(shards).where(among(connection, shards.c.id, ids)).values(model=_INCOMPLETE))
    connection.execute(update(shards).where(wholes).values(model=_INCOMPLETE))


def partly_forgotten(connection: Connection) -> set[str]:
    """The paths of the files that have lost some of their documents, and have not been mined since."""
    contents = select(shards.c.content_id).where(shards.c.model == _INCOMPLETE)
    return set(connection.scalars(select(files.c.path).where(files.c.content_id.in_(contents))))


def delete_shards(connection: Connection, ids: Collection[int]) -> None:
    """Delete shards with their documents, mentions and link texts."""
    connection.execute(delete(shards).where(among(connection, shards.c.id, ids)))
    delete_anchors(connection, ids)
    delete_bitexts(connection, ids)
    theirs = select(documents.c.id).where(among(connection, documents.c.shard_id, ids))
    for document_ids in chunks(connection.scalars(theirs).all()):
        delete_documents(connection, document_ids)
