"""What is still to be pooled, and the partitions of the key by which workers share that work."""

import secrets
from collections.abc import Collection, Iterable
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, func, literal, select

from yinyi.db.engine.bulk import insert_rows
from yinyi.db.engine.transactions import take_turns
from yinyi.db.identity import stable_id
from yinyi.db.schema import stale

BUCKETS = 256
"""Keys are hashes, and their first bits are their bucket. This is the most workers that can pool at once."""
_KEYS_A_BUCKET = (1 << 63) // BUCKETS


class Round(IntEnum):
    """What is stale of an entry: its tally, or its place among those that share its Latin or its native side."""

    TALLY = 0
    LATIN_FORM = 1
    NATIVE_FORM = 2


class Partition(NamedTuple):
    """A range of buckets, which is one worker's share of the keys."""

    start: int = 0
    stop: int = BUCKETS

    def holds(self, key: ColumnElement[int]) -> ColumnElement[bool]:
        return key.between(self.start * _KEYS_A_BUCKET, self.stop * _KEYS_A_BUCKET - 1)

    def lock(self, connection: Connection, work: str) -> None:
        """Keep other runs from doing this work on these keys, until the transaction ends."""
        take_turns(connection, *(f"{work} {bucket}" for bucket in range(*self)))


ALL_KEYS = Partition()


def partitions(count: int) -> list[Partition]:
    """All keys, in so many even partitions, but at least one and at most `BUCKETS`."""
    count = min(max(count, 1), BUCKETS)
    return [Partition(*ends) for ends in pairwise(BUCKETS * number // count for number in range(count + 1))]


def count_up_to(connection: Connection, limit: int, table: Table, *conditions: ColumnElement[bool]) -> int:
    """The number of a table's rows, counting no further than `limit`."""
    rows = select(literal(1)).select_from(table).where(*conditions).limit(limit).subquery()
    return connection.scalar(select(func.count()).select_from(rows)) or 0


def mark_entries(connection: Connection, ids: Iterable[int]) -> None:
    """Say that the mentions of these entries have changed."""
    # Writers to a server would wait for each other on a row that they share, and all of them mention Obama.
    is_file = connection.dialect.name == "sqlite"
    writer = 0 if is_file else secrets.randbits(63)
    rows = [(Round.TALLY.value, id, writer) for id in sorted(set(ids))]
    insert_rows(connection, stale, stale.c.keys(), rows, on_conflict="DO NOTHING" if is_file else "")


def mark_forms(connection: Connection, round: Round, forms: Iterable[tuple[str, int]]) -> None:
    """Say that the entries with these forms, each given with its id, have new tallies."""
    rows = sorted((round.value, stable_id(form), id) for form, id in forms)
    insert_rows(connection, stale, stale.c.keys(), rows, on_conflict="DO NOTHING")


def take_stale(connection: Connection, round: Round, partition: Partition, limit: int) -> Collection[int]:
    """Remove up to `limit` keys from the list, and return the ids of their entries."""
    listed = (stale.c.round == round.value) & partition.holds(stale.c.key)
    first = select(stale.c.key).where(listed).distinct().order_by(stale.c.key).limit(limit).subquery()
    if (last := connection.scalar(select(func.max(first.c.key)))) is None:
        return ()
    entry = stale.c.key if round is Round.TALLY else stale.c.source
    return set(connection.scalars(delete(stale).where(listed, stale.c.key <= last).returning(entry)).all())
