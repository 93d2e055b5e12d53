"""Handing out pairs so that no two reviewers get the same one.

A browser tab leases the pairs that it lists, and renews the leases while someone uses it. Those of a tab that has gone
quiet run out, and the pairs go to whoever asks next. Leases are in the database, so several servers can share it.

No lease can be renewed during an outage, and the tabs then hold verdicts that they could not send. So after a silence
of all tabs, the leases that ran out in it get a little longer.
"""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, select, update

from yinyi.db.engine.bulk import among, insert_rows, overwriting
from yinyi.db.schema import entries, leases, skips
from yinyi.errors import InputError
from yinyi.lexicons.entry import public_id
from yinyi.review.database import Database
from yinyi.review.filters import Filter
from yinyi.review.rows import Row, rows_by_id

LEASE_SECONDS = 300
GRACE_SECONDS = 90
"""How much longer a lease lasts after an outage: more than a browser lets a tab in the background sleep."""
OTHERS_SHOWN = 50

_LAST_HEARD = -1
"""The id of a row of `leases` that is no entry's. Its `expires_at` is when any tab last asked."""


@dataclass(frozen=True, slots=True)
class Batch:
    rows: list[Row]
    taken: list[Row]
    """Pairs that the tab held, which have since been judged or leased elsewhere."""
    others: list[str]
    """The ids of those `rows` that are only for showing, since other tabs hold them."""
    elsewhere: int
    """How many more pairs of this filter other tabs hold. Counted only when the queue runs short."""


def take_pairs(database: Database, wanted: Filter, tab: str, held: Sequence[int], count: int, opening: bool) -> Batch:
    """Renew the leases on `held`, give up the tab's others, and lease up to `count` more pairs.

    A list that is `opening` also gets the pairs that were passed over, each in its place.
    """
    if not wanted.is_queue():
        raise InputError(f"a queue holds pairs without a verdict, so its status cannot be {wanted.status}")
    now = _now()
    theirs = select(leases.c.entry_id).where(leases.c.reviewer.not_in([tab, ""]), leases.c.expires_at > now)
    unjudged = select(entries.c.id).where(wanted.wants_verdict())
    new: list[int] = []
    while True:
        # The search may be long, so it is done before taking the lock. What it loses to a rival is made up.
        with database.engine.connect() as connection:
            elsewhere = set(connection.scalars(theirs))
            taken = {*held, *new, *elsewhere}
            # The taken are left out here and not in the query, which would test them against each entry that it passes.
            first = list(connection.scalars(wanted.ordered_ids().limit(count + len(taken)))) if count else []
        found = [id for id in first if id not in taken][: count - len(new)]
        with database.writing() as connection:
            leased = _lease(connection, tab, {*held, *new, *found}, now)
            ours = set(connection.scalars(unjudged.where(among(connection, entries.c.id, leased))))
        new = [id for id in (*new, *found) if id in ours]
        if ours.issuperset(found):
            break
    others = [id for id in first if id in elsewhere][:OTHERS_SHOWN] if opening else []
    places = {id: place for place, id in enumerate(first)}
    listed = sorted(new + others, key=lambda id: places.get(id, 0))
    with database.engine.connect() as connection:
        waiting = select(func.count()).where(entries.c.id.in_(theirs), wanted.condition(first_few=True))
        more = connection.execute(waiting).scalar_one() if len(new) < count else 0
        lost = rows_by_id(connection, [id for id in held if id not in ours])
        return Batch(rows_by_id(connection, listed), lost, list(map(public_id, others)), more)


def lease_again(connection: Connection, tab: str, id: int) -> None:
    """Keep for a tab the pair whose verdict it undoes, unless another tab has it."""
    _insert_leases(connection, tab, [id], _now())


def set_skipped(connection: Connection, reviewer: str, id: int, skipped: bool) -> None:
    """A skipped pair leaves this reviewer's queue, and stays in everyone else's."""
    if skipped:
        insert_rows(connection, skips, skips.c.keys(), [(reviewer, id, _now())], on_conflict="DO NOTHING")
    else:
        connection.execute(delete(skips).where(skips.c.reviewer == reviewer, skips.c.entry_id == id))


def _lease(connection: Connection, tab: str, ids: Collection[int], now: int) -> list[int]:
    """Make these the tab's leases, and return those that no other tab has."""
    _allow_for_outage(connection, now)
    connection.execute(delete(leases).where((leases.c.reviewer == tab) | (leases.c.expires_at < now)))
    _insert_leases(connection, tab, ids, now)
    return list(connection.scalars(select(leases.c.entry_id).where(leases.c.reviewer == tab)))


def _allow_for_outage(connection: Connection, now: int) -> None:
    is_marker, grace = leases.c.entry_id == _LAST_HEARD, GRACE_SECONDS * 10**6
    heard_at = connection.scalar(select(leases.c.expires_at).where(is_marker)) or now
    moved_on = overwriting(["expires_at"], key="entry_id")
    insert_rows(connection, leases, leases.c.keys(), [(_LAST_HEARD, "", now)], on_conflict=moved_on)
    if now - heard_at > grace:
        ending = ~is_marker & (leases.c.expires_at < now + grace)
        connection.execute(update(leases).where(ending).values(expires_at=now + grace))


def _insert_leases(connection: Connection, tab: str, ids: Collection[int], now: int) -> None:
    rows = [(id, tab, now + LEASE_SECONDS * 10**6) for id in sorted(ids)]
    insert_rows(connection, leases, leases.c.keys(), rows, on_conflict="DO NOTHING")


def _now() -> int:
    return time.time_ns() // 1000
