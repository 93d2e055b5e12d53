"""Link texts, and the URLs that have them in both scripts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Connection, Integer, cast, delete, func, select

from yinyi.db.anchor_rows import AnchorRow
from yinyi.db.bulk import among, insert_rows
from yinyi.db.schema import anchors


def insert_anchors(connection: Connection, by_document: Mapping[int, Iterable[AnchorRow]]) -> None:
    rows = [(id, *row) for id, found in by_document.items() for row in found]
    insert_rows(connection, anchors, anchors.c.keys(), rows)


def delete_anchors(connection: Connection, document_ids: Collection[int]) -> None:
    if document_ids:
        connection.execute(delete(anchors).where(among(connection, anchors.c.document_id, document_ids)))


def bilingual_targets(connection: Connection) -> list[int]:
    """The targets with both a Latin link text and another."""
    latin = cast(anchors.c.is_latin, Integer)
    query = select(anchors.c.target_id).group_by(anchors.c.target_id).having(func.min(latin) < func.max(latin))
    return list(connection.scalars(query))


def link_texts(connection: Connection, target_ids: Collection[int]) -> dict[str, list[str]]:
    """The distinct texts that point to each URL, sorted."""
    query = select(anchors.c.url, anchors.c.text).where(among(connection, anchors.c.target_id, target_ids)).distinct()
    texts = defaultdict(list)
    for url, text in sorted(connection.execute(query)):
        texts[url].append(text)
    return dict(texts)
