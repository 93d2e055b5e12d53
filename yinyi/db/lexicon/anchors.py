"""Link texts, and the URLs that have them in both scripts."""

import re
import struct
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice

import orjson
from sqlalchemy import Connection, Integer, bindparam, cast, delete, func, select, update

from yinyi.db.engine.bulk import among, insert_rows, stream_rows
from yinyi.db.engine.transactions import take_turns
from yinyi.db.identity import links_id, stable_id, storable
from yinyi.db.lexicon.stale import ALL_KEYS, Partition
from yinyi.db.schema import anchor_lists, anchors
from yinyi.documents.document import LONGEST_LINK_TEXT, Anchor
from yinyi.text.characters import is_latin

AnchorRow = tuple[int, int, bool, str, str]
"""id, target_id, is_latin, url, text"""
PageLinks = tuple[str | None, Sequence[AnchorRow]]
"""A page's URL, and its anchors."""

_LETTER = re.compile(r"[^\W\d_]")
_LANES = 4096
_ADD_USES = "(id) DO UPDATE SET uses = anchors.uses + excluded.uses"


def anchor_rows(anchors: Iterable[Anchor]) -> list[AnchorRow]:
    return list(filter(None, map(_describe, dict.fromkeys(anchors))))


@lru_cache(1 << 14)  # A site's menus are on every page.
def _describe(anchor: Anchor) -> AnchorRow | None:
    if len(anchor.text) > LONGEST_LINK_TEXT or not _LETTER.search(anchor.text):
        return None
    url, text = storable(anchor.url), storable(anchor.text)
    return stable_id(url, text), links_id(url), is_latin(text), url, text


def replace_anchors(connection: Connection, by_page: Mapping[int, Sequence[AnchorRow]]) -> None:
    """Give these crawled pages these anchors, in place of any that they had."""
    old = _take_lists(connection, by_page)
    _store_lists(connection, {id: [(None, rows)] for id, rows in by_page.items()}, old)


def add_anchors(connection: Connection, by_shard: Mapping[int, Sequence[PageLinks]]) -> None:
    """Store the anchors of shards. A shard's pages share one list, so that a page with no mention costs no row."""
    _store_lists(connection, by_shard, Counter())


def delete_anchors(connection: Connection, owner_ids: Collection[int]) -> None:
    """Delete the link texts of these pages or shards."""
    _update_uses(connection, {}, Counter(), _take_lists(connection, owner_ids))


def shards_with_links(connection: Connection, is_wanted: Callable[[str], bool]) -> list[int]:
    """The shards that hold the link texts of a page with such a URL."""
    query = select(anchor_lists.c.id, anchor_lists.c.pages).where(anchor_lists.c.pages.is_not(None))
    rows = stream_rows(connection, query, 100)
    return [id for id, pages in rows if any(url and is_wanted(url) for url, _ in _unpack_pages(pages))]


def delete_page_anchors(connection: Connection, shard_id: int, is_unwanted: Callable[[str], bool]) -> None:
    """Take the link texts of some pages out of a shard's list."""
    theirs = delete(anchor_lists).where(anchor_lists.c.id == shard_id).returning(*anchor_lists.c["anchor_ids", "pages"])
    for packed, pages in connection.execute(theirs).all():
        ids, kept, lost = iter(_unpack_ids(packed, pages)), [], Counter[int]()
        for url, size in _unpack_pages(pages):
            if url and is_unwanted(url):
                lost.update(islice(ids, size))
            else:
                kept.append((url, list(islice(ids, size))))
        insert_rows(connection, anchor_lists, anchor_lists.c.keys(), [(shard_id, *_pack(kept))] if kept else [])
        _update_uses(connection, {}, Counter(), lost)


def bilingual_targets(connection: Connection, partition: Partition = ALL_KEYS) -> list[int]:
    """The targets with both a Latin link text and another."""
    latin = cast(anchors.c.is_latin, Integer)
    query = select(anchors.c.target_id).where(partition.holds(anchors.c.target_id)).group_by(anchors.c.target_id)
    return list(connection.scalars(query.having(func.min(latin) < func.max(latin))))


def link_texts(connection: Connection, target_ids: Collection[int]) -> dict[str, list[str]]:
    """The distinct texts that point to each URL, sorted."""
    query = select(anchors.c.url, anchors.c.text).where(among(connection, anchors.c.target_id, target_ids))
    texts = defaultdict(list)
    for url, text in sorted(set(connection.execute(query))):
        texts[url].append(text)
    return dict(texts)


def _store_lists(connection: Connection, by_owner: Mapping[int, Sequence[PageLinks]], old: Counter[int]) -> None:
    rows: dict[int, AnchorRow] = {}
    new: Counter[int] = Counter()
    lists = []
    for owner, pages in by_owner.items():
        listed = []
        for url, found in pages:
            if by_id := {row[0]: row for row in found}:
                rows.update(by_id)
                new.update(by_id.keys())
                listed.append((url, list(by_id)))
        if listed:
            lists.append((owner, *_pack(listed)))
    insert_rows(connection, anchor_lists, anchor_lists.c.keys(), lists)
    _update_uses(connection, rows, new - old if old else new, old - new if old else old)


def _take_lists(connection: Connection, owner_ids: Collection[int]) -> Counter[int]:
    theirs = delete(anchor_lists).where(among(connection, anchor_lists.c.id, owner_ids))
    lists = connection.execute(theirs.returning(*anchor_lists.c["anchor_ids", "pages"]))
    return Counter(chain.from_iterable(_unpack_ids(packed, pages) for packed, pages in lists))


def _pack(pages: Sequence[tuple[str | None, Sequence[int]]]) -> tuple[bytes, bytes | None]:
    packed = b"".join(struct.pack(f"<{len(ids)}q", *ids) for _, ids in pages)
    if not any(url for url, _ in pages):
        return packed, None
    return zlib.compress(packed, 1), zlib.compress(orjson.dumps([(url, len(ids)) for url, ids in pages]), 1)


def _unpack_ids(packed: bytes, pages: bytes | None) -> tuple[int, ...]:
    packed = zlib.decompress(packed) if pages else packed
    return struct.unpack(f"<{len(packed) // 8}q", packed)


def _unpack_pages(pages: bytes) -> list[tuple[str | None, int]]:
    return [(url, size) for url, size in orjson.loads(zlib.decompress(pages))]


def _update_uses(
    connection: Connection, rows: Mapping[int, AnchorRow], gained: Counter[int], lost: Counter[int]
) -> None:
    """Update the number of pages that have each anchor. Many writers may add at once, but only one may take away."""
    if not gained and not lost:
        return
    take_turns(connection, "anchors", shared=not lost)
    lane = _free_lane(connection)
    added = [(id + lane, *rows[id][1:], uses) for id, uses in sorted(gained.items())]
    insert_rows(connection, anchors, anchors.c.keys(), added, on_conflict=_ADD_USES)
    fewer = update(anchors).where(anchors.c.id == bindparam("anchor")).values(uses=anchors.c.uses - bindparam("by"))
    for lane in range(_LANES):
        if not lost:
            break
        these = among(connection, anchors.c.id, [id + lane for id in lost])
        stored = connection.execute(select(anchors.c.id, anchors.c.uses).where(these))
        if taken := {id - lane: min(uses, lost[id - lane]) for id, uses in stored}:
            connection.execute(fewer, [{"anchor": id + lane, "by": uses} for id, uses in taken.items()])
            connection.execute(delete(anchors).where(these, anchors.c.uses == 0))
            lost = lost - Counter(taken)


def _free_lane(connection: Connection) -> int:
    """The first lane in which no other transaction is counting. Every page's menu would make them wait in line."""
    if connection.dialect.name == "sqlite":
        return 0
    is_free = "pg_try_advisory_xact_lock(hashtext(current_schema()), lane)"
    lanes = f"SELECT lane FROM generate_series(0, {_LANES - 1}) AS lane WHERE {is_free} LIMIT 1"
    return int(connection.exec_driver_sql(lanes).scalar() or 0)
