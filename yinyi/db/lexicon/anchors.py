"""Link texts, and the URLs that have them in both scripts."""

import re
import struct
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from sqlalchemy import Connection, Integer, bindparam, cast, delete, func, select, update

from yinyi.db.engine.bulk import among, insert_rows
from yinyi.db.engine.transactions import take_turns
from yinyi.db.identity import links_id, stable_id, storable
from yinyi.db.schema import anchor_lists, anchors
from yinyi.documents.document import LONGEST_LINK_TEXT, Anchor
from yinyi.text.characters import is_latin

AnchorRow = tuple[int, int, bool, str, str]
"""id, target_id, is_latin, url, text"""

_LETTER = re.compile(r"[^\W\d_]")
_ADD_USES = "(id) DO UPDATE SET uses = anchors.uses + excluded.uses"


def anchor_rows(anchors: Iterable[Anchor]) -> list[AnchorRow]:
    return list(filter(None, map(_describe, dict.fromkeys(anchors))))


@lru_cache(1 << 14)  # A site's menus are on every page.
def _describe(anchor: Anchor) -> AnchorRow | None:
    if len(anchor.text) > LONGEST_LINK_TEXT or not _LETTER.search(anchor.text):
        return None
    url, text = storable(anchor.url), storable(anchor.text)
    return stable_id(url, text), links_id(url), is_latin(text), url, text


def replace_anchors(connection: Connection, by_document: Mapping[int, Sequence[AnchorRow]]) -> None:
    """Give these documents these anchors, in place of any that they had."""
    if not by_document:
        return
    take_turns(connection, "anchors")
    theirs = delete(anchor_lists).where(among(connection, anchor_lists.c.id, by_document))
    old: Counter[int] = Counter()
    for packed in connection.scalars(theirs.returning(anchor_lists.c.anchor_ids)):
        old.update(id for (id,) in struct.iter_unpack("<q", packed))
    new: Counter[int] = Counter()
    rows, lists = {}, []
    for document, found in by_document.items():
        if by_id := {row[0]: row for row in found}:
            rows.update(by_id)
            new.update(by_id.keys())
            lists.append((document, struct.pack(f"<{len(by_id)}q", *by_id)))
    insert_rows(connection, anchor_lists, anchor_lists.c.keys(), lists)
    gained = [(*rows[id], uses) for id, uses in sorted((new - old).items())]
    insert_rows(connection, anchors, anchors.c.keys(), gained, on_conflict=_ADD_USES)
    if lost := old - new:
        fewer = update(anchors).where(anchors.c.id == bindparam("anchor")).values(uses=anchors.c.uses - bindparam("by"))
        connection.execute(fewer, [{"anchor": id, "by": uses} for id, uses in lost.items()])
        connection.execute(delete(anchors).where(among(connection, anchors.c.id, lost), anchors.c.uses == 0))


def delete_anchors(connection: Connection, document_ids: Collection[int]) -> None:
    replace_anchors(connection, dict.fromkeys(document_ids, ()))


def bilingual_targets(connection: Connection) -> list[int]:
    """The targets with both a Latin link text and another."""
    latin = cast(anchors.c.is_latin, Integer)
    query = select(anchors.c.target_id).group_by(anchors.c.target_id).having(func.min(latin) < func.max(latin))
    return list(connection.scalars(query))


def link_texts(connection: Connection, target_ids: Collection[int]) -> dict[str, list[str]]:
    """The distinct texts that point to each URL, sorted."""
    query = select(anchors.c.url, anchors.c.text).where(among(connection, anchors.c.target_id, target_ids))
    texts = defaultdict(list)
    for url, text in sorted(connection.execute(query)):
        texts[url].append(text)
    return dict(texts)
