"""The markers of finished shards."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Connection, select

from yinyi.db.engine.bulk import among, insert_rows
from yinyi.db.engine.location import without_password
from yinyi.db.identity import stable_id, storable
from yinyi.db.schema import shards


@dataclass(frozen=True)
class ShardKey:
    file: str
    content_hash: str
    span: str
    model: str

    @cached_property
    def id(self) -> int:
        """The file's name is no part of it: a file that is moved or copied is not mined again."""
        return stable_id(self.content_hash, self.span, self.model)

    @cached_property
    def stored_file(self) -> str:
        return storable(without_password(self.file))


def finished_shards(connection: Connection, keys: Collection[ShardKey]) -> set[ShardKey]:
    ids = [key.id for key in keys]
    done = set(connection.scalars(select(shards.c.id).where(among(connection, shards.c.id, ids))))
    return {key for key in keys if key.id in done}


def mark_finished(connection: Connection, keys: Collection[ShardKey]) -> None:
    rows = [(key.id, key.stored_file, key.content_hash, key.span, key.model) for key in keys]
    insert_rows(connection, shards, shards.c.keys(), rows)


def superseded_shards(connection: Connection, current: Collection[ShardKey]) -> list[int]:
    """What the same files left when their contents, or the model, were different. One key a file is enough."""
    versions = {(key.content_hash, key.model) for key in current}
    same_file = among(connection, shards.c.file, {key.stored_file for key in current})
    same_content = among(connection, shards.c.content_hash, {key.content_hash for key in current})
    related = connection.execute(select(*shards.c["id", "content_hash", "model"]).where(same_file | same_content))
    return sorted(id for id, content_hash, model in related if (content_hash, model) not in versions)
