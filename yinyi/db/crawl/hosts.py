"""What politeness must remember between runs: when a host may next be asked, and its robots.txt."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from yinyi.db.crawl.schema import hosts, robots


class RobotsFile(NamedTuple):
    url: str
    text: str
    etag: str | None
    last_modified: str | None


def host_ready(connection: Connection, host: str) -> float:
    return connection.scalar(select(hosts.c.ready).where(hosts.c.host == host)) or 0.0


def save_ready(connection: Connection, ready: Mapping[str, float]) -> None:
    if rows := [{"name": host, "ready": at} for host, at in ready.items()]:
        connection.execute(update(hosts).where(hosts.c.host == bindparam("name")), rows)


def stored_robots(connection: Connection, url: str) -> RobotsFile | None:
    row = connection.execute(select(*robots.c[RobotsFile._fields]).where(robots.c.url == url)).first()
    return RobotsFile(*row) if row else None


def save_robots(connection: Connection, file: RobotsFile) -> None:
    connection.execute(delete(robots).where(robots.c.url == file.url))
    connection.execute(insert(robots), file._asdict())
