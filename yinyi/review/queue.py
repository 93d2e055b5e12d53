"""Handing out pairs so that no two reviewers get the same one.

A browser tab leases the pairs that it lists, and renews the leases while someone uses it. Those of a tab that has gone
quiet run out, and the pairs go to whoever asks next. Leases are in the database, so several servers can share it.
"""

import time
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, Engine, delete, func, select

from yinyi.db.engine.bulk import among, insert_rows
from yinyi.db.engine.transactions import writing
from yinyi.db.schema import entries, leases, skips
from yinyi.errors import InputError
from yinyi.review.filters import Filter
from yinyi.review.rows import Row, rows_by_id

LEASE_SECONDS = 300
PATIENCE = 5.0
"""Seconds to wait for another writer. After that the page says so, and tries again."""


@dataclass(frozen=True, slots=True)
class Batch:
    rows: list[Row]
    taken: list[Row]
    """Pairs that the tab held, which have since been judged or leased elsewhere."""
    elsewhere: int
    """How many more pairs of this filter other tabs hold. Counted only when the queue runs short."""


def take_pairs(engine: Engine, wanted: Filter, tab: str, held: list[int], count: int) -> Batch:
    """Renew the leases on `held`, give up the tab's others, and lease up to `count` more pairs."""
    if not wanted.is_queue():
        raise InputError(f"a queue holds pairs without a verdict, so its status cannot be {wanted.status}")
    now = _now()
    theirs = select(leases.c.entry_id).where(leases.c.reviewer != tab, leases.c.expires_at > now)
    unjudged = select(entries.c.id).where(wanted.wants_verdict())
    new: list[int] = []
    while True:
        # The search may be long, so it is done before taking the lock. What it loses to a rival is made up.
        with engine.connect() as connection:
            found = _first_free(connection, wanted, {*held, *new, *connection.scalars(theirs)}, count - len(new))
        with writing(engine, PATIENCE) as connection:
            leased = _lease(connection, tab, {*held, *new, *found}, now)
            ours = set(connection.scalars(unjudged.where(among(connection, entries.c.id, leased))))
        new = [id for id in (*new, *found) if id in ours]
        if ours.issuperset(found):
            break
    with engine.connect() as connection:
        waiting = select(func.count()).where(entries.c.id.in_(theirs), wanted.condition(first_few=True))
        elsewhere = connection.execute(waiting).scalar_one() if len(new) < count else 0
        taken = [id for id in held if id not in ours]
        return Batch(rows_by_id(connection, new), rows_by_id(connection, taken), elsewhere)


def set_skipped(connection: Connection, reviewer: str, id: int, skipped: bool) -> None:
    """A skipped pair leaves this reviewer's queue, and stays in everyone else's."""
    if skipped:
        insert_rows(connection, skips, skips.c.keys(), [(reviewer, id, _now())], on_conflict="DO NOTHING")
    else:
        connection.execute(delete(skips).where(skips.c.reviewer == reviewer, skips.c.entry_id == id))


def _first_free(connection: Connection, wanted: Filter, taken: set[int], count: int) -> list[int]:
    """The taken are left out here and not in the query, which would test them against every entry that it passes."""
    if not count:
        return []
    first = wanted.ordered_ids().limit(count + len(taken))
    return [id for id in connection.scalars(first) if id not in taken][:count]


def _lease(connection: Connection, tab: str, ids: Collection[int], now: int) -> list[int]:
    """Make these the tab's leases, and return those that no other tab has."""
    connection.execute(delete(leases).where((leases.c.reviewer == tab) | (leases.c.expires_at <= now)))
    rows = [(id, tab, now + LEASE_SECONDS * 10**6) for id in sorted(ids)]
    insert_rows(connection, leases, leases.c.keys(), rows, on_conflict="DO NOTHING")
    return list(connection.scalars(select(leases.c.entry_id).where(leases.c.reviewer == tab)))


def _now() -> int:
    return time.time_ns() // 1000
