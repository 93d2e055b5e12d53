"""The files that were mined. Evidence belongs to a content, and stays while any known file has that content."""

import os
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from yinyi.db.engine.bulk import among, insert_rows
from yinyi.db.engine.location import without_password
from yinyi.db.identity import stable_id, storable
from yinyi.db.lexicon.mentions import mark_stale
from yinyi.db.lexicon.provenance import record_provenance
from yinyi.db.schema import documents, files, shards, use_sources, uses
from yinyi.documents.streams.opening import STANDARD_INPUT, is_url, public_name

STREAM = STANDARD_INPUT
"""The path of everything that was piped in. Piped input adds to what came before, and never replaces it."""


class KnownFile(NamedTuple):
    """A row of `files`. While a changed file is being mined, its path has two."""

    path: str
    content_id: int
    machine: str | None = None
    stamp: str | None = None

    @property
    def version(self) -> tuple[str, int]:
        """The file with this content, whichever machine last saw it."""
        return self.path, self.content_id


_KNOWN_FILES = select(*files.c[KnownFile._fields])


def place_of(source: str) -> str:
    """How a file's name is stored: an absolute path, or a URL without its secrets."""
    is_path = source != STREAM and not is_url(source)
    return storable(without_password(public_name(os.path.abspath(source) if is_path else source)))  # noqa: PTH100


def known_files(connection: Connection) -> list[KnownFile]:
    return list(map(KnownFile._make, connection.execute(_KNOWN_FILES)))


def related_files(connection: Connection, found: Collection[KnownFile]) -> list[KnownFile]:
    """The known files that share a path or a content with one of these."""
    paths = among(connection, files.c.path_id, {stable_id(each.path) for each in found if each.path != STREAM})
    contents = among(connection, files.c.content_id, {each.content_id for each in found})
    return list(map(KnownFile._make, connection.execute(_KNOWN_FILES.where(paths | contents))))


def remember_files(connection: Connection, found: Iterable[KnownFile], *, restamp: bool = False) -> None:
    by_key = {(stable_id(each.path), each.content_id): each for each in found}
    rows = [(path_id, *each) for (path_id, _), each in sorted(by_key.items())]
    again = "UPDATE SET machine = excluded.machine, stamp = excluded.stamp" if restamp else "NOTHING"
    insert_rows(
        connection, files, ("path_id", *KnownFile._fields), rows, on_conflict=f"(path_id, content_id) DO {again}"
    )


def move_files(connection: Connection, successors: Mapping[KnownFile, KnownFile | None]) -> None:
    """Drop known files. Where another has taken over the content, its documents are named after that one."""
    if not successors:
        return
    row = (files.c.path_id == bindparam("place")) & (files.c.content_id == bindparam("content"))
    keys = [{"place": stable_id(each.path), "content": each.content_id} for each in successors]
    connection.execute(delete(files).where(row), keys)
    moves = {old.content_id: (old.path, new.path) for old, new in successors.items() if new}
    remember_files(connection, filter(None, successors.values()), restamp=True)
    _rename_documents(connection, moves)
    left = {each.path for each in related_files(connection, successors)}
    delete_uses(connection, {each.path for each in successors} - left)


def delete_uses(connection: Connection, sources: Collection[str]) -> None:
    theirs = delete(use_sources).where(among(connection, use_sources.c.source, sources))
    ids = connection.scalars(theirs.returning(use_sources.c.id)).all()
    connection.execute(delete(uses).where(among(connection, uses.c.source_id, ids)))


def _rename_documents(connection: Connection, moves: Mapping[int, tuple[str, str]]) -> None:
    """Give the documents of each content the name, site and region that mining its new path would."""
    query = select(shards.c.content_id, *documents.c["id", "name", "url", "site", "region"])
    query = query.where(documents.c.shard_id == shards.c.id, among(connection, shards.c.content_id, moves))
    changes, relabelled = [], []
    for content, id, name, url, *label in connection.execute(query):
        old, new = moves[content]
        new_name = name if url else _renamed(name, old, new)
        is_from_old = record_provenance(old, name, url) == tuple(label)
        site, region = record_provenance(new, new_name, url) if is_from_old else label
        if [site, region] != label:
            relabelled.append(id)
        if [new_name, site, region] != [name, *label]:
            changes.append({"document": id, "name": new_name, "site": site, "region": region})
    if changes:
        connection.execute(update(documents).where(documents.c.id == bindparam("document")), changes)
        mark_stale(connection, relabelled)


def _renamed(name: str, old: str, new: str) -> str:
    """A document's name after its file has moved. It starts with the file's name as typed: `notes/news.jsonl:17`."""
    folder, found, rest = name.rpartition(os.path.basename(old))  # noqa: PTH119
    typed = os.path.normpath(folder + found)
    if not found or rest[:1].isalnum() or not (old.endswith(typed) or typed.startswith(os.pardir)):
        return name
    if new.endswith(os.sep + typed):
        return name
    return (new.removeprefix(old.removesuffix(typed)) if old.endswith(typed) else new) + rest
