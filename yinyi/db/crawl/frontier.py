"""Every URL that a crawl has met, and when each is due. It lives in the database so that it survives a kill."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, bindparam, case, exists, func, literal_column, select, update

from yinyi.db.crawl.schema import frontier, hosts
from yinyi.db.engine.bulk import among, insert_rows, overwriting, stream_rows
from yinyi.db.engine.transactions import take_turns, writing
from yinyi.db.identity import page_id


class Link(NamedTuple):
    """A URL on its way into the frontier."""

    url: str
    host: str
    depth: int
    kind: str = "page"
    hops: int = 0
    due: float = 0.0
    """It applies only to a URL that the frontier does not hold yet."""
    changed: float | None = None
    """If the URL was last visited before this time, it is due at once."""
    twin_of: str | None = None


class Place(NamedTuple):
    """A row of the frontier."""

    url: str
    host: str
    depth: int
    kind: str
    hops: int
    due: float
    read_at_depth: int | None
    pause: float | None
    visited: float | None
    outcome: str | None
    etag: str | None
    last_modified: str | None
    redirects_to: str | None = None
    twin_of: str | None = None


@dataclass(frozen=True, slots=True)
class Reach:
    """The part of the frontier that one run works on."""

    hosts: Collection[str]
    broad: bool
    """Whether the run works on every host that a broad crawl has found."""
    max_depth: int
    started: float

    def covers(self, connection: Connection) -> ColumnElement[bool]:
        if self.broad:
            return frontier.c.host.in_(select(hosts.c.host).where(hosts.c.broad))
        return among(connection, frontier.c.host, self.hosts)

    def is_due(self) -> ColumnElement[bool]:
        return (frontier.c.depth <= self.max_depth) & (frontier.c.due < self.started)


HURRIED = -1.0
"""The `due` of a URL that may bring today's news, and so must not wait behind a site's whole archive."""
_IS_HURRIED = frontier.c.due < literal_column("0")  # A bound parameter would not match the partial index.
_READ_AGAIN = {"due": 0, "etag": None, "last_modified": None, "read_at_depth": None}
_KEEP_SHALLOWEST = "(url) DO UPDATE SET depth = excluded.depth WHERE frontier.depth > excluded.depth"
_OVERWRITE_VISIT = overwriting([name for name in Place._fields if name not in ("host", "depth", "twin_of")], key="url")
_QUEUED = ("url", "host", "depth", "kind", "hops", "due")
"""The fields of a link that are columns of its new row."""
_PLACES = select(*frontier.c[Place._fields])


@contextmanager
def writing_frontier(engine: Engine) -> Iterator[Connection]:
    """A crawler's transaction. Crawlers on one server write the same rows, so they take turns to avoid deadlocks."""
    with writing(engine) as connection:
        take_turns(connection, "frontier")
        yield connection


def add_links(connection: Connection, links: Sequence[Link], *, broad: bool) -> None:
    insert_rows(connection, frontier, _QUEUED, list(map(attrgetter(*_QUEUED), links)), on_conflict=_KEEP_SHALLOWEST)
    met = [(host, broad, 0.0) for host in {link.host for link in links}]
    widen = "(host) DO UPDATE SET broad = excluded.broad WHERE excluded.broad AND NOT hosts.broad"
    insert_rows(connection, hosts, ("host", "broad", "ready"), met, on_conflict=widen)
    if changed := [{"link": link.url, "changed": link.changed} for link in links if link.changed]:
        stale = (frontier.c.url == bindparam("link")) & (frontier.c.visited < bindparam("changed"))
        connection.execute(update(frontier).where(stale, frontier.c.due > 0).values(due=0), changed)
    if twins := [{"link": link.url, "page": link.twin_of} for link in links if link.twin_of]:
        # A twin that a pattern has turned away, in this run too, gets another turn.
        due = case((frontier.c.visited.is_(None) & (frontier.c.due > 0), 0), else_=frontier.c.due)
        mark = update(frontier).where(frontier.c.url == bindparam("link")).values(twin_of=bindparam("page"), due=due)
        connection.execute(mark, twins)


def known_urls(connection: Connection, urls: Collection[str]) -> set[str]:
    return set(connection.scalars(select(frontier.c.url).where(among(connection, frontier.c.url, urls))))


def save_places(connection: Connection, places: Sequence[Place]) -> None:
    insert_rows(connection, frontier, Place._fields, places, on_conflict=_OVERWRITE_VISIT)


def due_places(connection: Connection, reach: Reach, host: str, depth: int, limit: int) -> list[Place]:
    """A host's due URLs, all of one depth. Hurried ones go first, then the shallowest from `depth` on, then any."""
    within = _PLACES.where(frontier.c.host == host, frontier.c.depth <= reach.max_depth)
    due = within.where(frontier.c.due < reach.started).order_by(frontier.c.depth, frontier.c.due)
    for query in (within.where(_IS_HURRIED).order_by(frontier.c.depth), due.where(frontier.c.depth >= depth), due):
        if rows := connection.execute(query.limit(limit)).all():
            return [Place(*row) for row in rows if row.depth == rows[0].depth]
    return []


def places_at(connection: Connection, urls: Collection[str]) -> dict[str, Place]:
    return {place.url: place for place in _places(connection, among(connection, frontier.c.url, urls))}


def resting_places(connection: Connection, reach: Reach) -> Iterator[Place]:
    return _places(connection, reach.covers(connection) & (frontier.c.due >= reach.started))


def redirecting_places(connection: Connection, reach: Reach) -> Iterator[Place]:
    return _places(connection, reach.covers(connection) & frontier.c.redirects_to.is_not(None))


def due_hosts(connection: Connection, reach: Reach, other_than: Collection[str], limit: int) -> list[str]:
    """The hosts with work: those of the seeds first, and among equals the one that has rested longest."""
    seeded = among(connection, hosts.c.host, reach.hosts)
    query = select(hosts.c.host).where(
        hosts.c.broad if reach.broad else seeded,
        ~among(connection, hosts.c.host, other_than),
        exists().where(frontier.c.host == hosts.c.host, reach.is_due()),
    )
    return list(connection.scalars(query.order_by(seeded.desc(), hosts.c.ready).limit(limit)))


def count_due(connection: Connection, reach: Reach) -> int:
    return connection.scalar(select(func.count()).where(reach.covers(connection), reach.is_due())) or 0


def count_too_deep(connection: Connection, reach: Reach) -> int:
    beyond = (frontier.c.depth > reach.max_depth) & frontier.c.visited.is_(None)
    return connection.scalar(select(func.count()).where(reach.covers(connection), beyond)) or 0


def count_by_outcome(connection: Connection) -> dict[str, int]:
    """How many URLs had each outcome at their last visit."""
    counts = connection.execute(select(frontier.c.outcome, func.count()).group_by(frontier.c.outcome))
    return {outcome or "not yet asked for": count for outcome, count in counts}


def hurry_indexes(connection: Connection, reach: Reach, visited_before: float, limit: int) -> None:
    """Put due index pages, feeds and sitemaps ahead of the URLs that earlier runs have left waiting."""
    stale = (frontier.c.kind != "page") & (frontier.c.visited < visited_before)
    indexes = select(frontier.c.url).where(reach.covers(connection), reach.is_due(), stale)
    chosen = indexes.order_by(frontier.c.depth, frontier.c.visited).limit(limit).correlate(None)
    connection.execute(update(frontier).where(frontier.c.url.in_(chosen)).values(due=HURRIED))


def make_all_due(connection: Connection, reach: Reach) -> None:
    resting = (frontier.c.visited < reach.started) & (frontier.c.due >= reach.started)
    connection.execute(update(frontier).where(reach.covers(connection), resting).values(due=frontier.c.visited))


def make_due(connection: Connection, urls: Collection[str]) -> None:
    connection.execute(update(frontier).where(among(connection, frontier.c.url, urls)).values(due=0))


def forget_places(connection: Connection, page_ids: Collection[int]) -> None:
    """Have the next crawl that reaches these forgotten pages ask for them whole, and not be told 304."""
    ids, visited = set(page_ids), select(frontier.c.url).where(frontier.c.visited.is_not(None))
    urls = [url for url in connection.scalars(visited) if page_id(url) in ids] if ids else []
    connection.execute(update(frontier).where(among(connection, frontier.c.url, urls)).values(_READ_AGAIN))


def reread_for_external_links(connection: Connection, reach: Reach) -> None:
    """Have a first broad crawl read its hosts' pages again, since earlier ones kept no link that left them."""
    narrow = select(hosts.c.host).where(among(connection, hosts.c.host, reach.hosts), ~hosts.c.broad)
    connection.execute(update(frontier).where(frontier.c.host.in_(narrow)).values(_READ_AGAIN))


def reread_for_depth(connection: Connection, reach: Reach) -> int:
    """Make due the pages to which a shorter way is known, since their links may now be within the depth limit."""
    nearer = (frontier.c.depth < frontier.c.read_at_depth) & (frontier.c.depth < reach.max_depth)
    return connection.execute(update(frontier).where(reach.covers(connection), nearer).values(_READ_AGAIN)).rowcount


def _places(connection: Connection, condition: ColumnElement[bool]) -> Iterator[Place]:
    return map(Place._make, stream_rows(connection, _PLACES.where(condition)))
