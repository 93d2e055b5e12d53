"""The record of each run: how it ended, and what it counted."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sqlalchemy import Connection, Engine, Row, insert, select, update

from yinyi.db.crawl.schema import runs
from yinyi.db.engine.locks import Locks, holding_locks
from yinyi.db.engine.transactions import patiently, writing
from yinyi.db.identity import storable
from yinyi.documents.urls import without_secrets
from yinyi.errors import YinyiError

_COUNTS = {
    **dict.fromkeys(("pages", "links", "drops", "mined", "counted"), Counter),
    **dict.fromkeys(("examples", "exported", "seconds"), dict),
    "overtakings": list,
}
"""The fields of a run that are stored together as JSON, each with its type."""


@dataclass(slots=True)
class Run:
    id: int
    command: str
    job: str
    started: float
    finished: float | None = None
    state: str = "running"
    """A run ends as `finished`, `failed`, `interrupted` or `killed`."""
    note: str = ""
    """Why it failed or stopped early."""
    pages: Counter[str] = field(default_factory=Counter)
    """The URLs that were due, by outcome."""
    links: Counter[str] = field(default_factory=Counter)
    """The links that were not followed, by reason."""
    examples: dict[str, str] = field(default_factory=dict)
    """The first URL of each outcome and reason."""
    drops: Counter[str] = field(default_factory=Counter)
    """The documents and candidates that mining dropped, by reason."""
    mined: Counter[str] = field(default_factory=Counter)
    counted: Counter[str] = field(default_factory=Counter)
    """The documents that were read for uses, and what was found or passed over."""
    overtakings: list[dict[str, Any]] = field(default_factory=list)
    """The spellings that are now used more than the one that led before."""
    exported: dict[str, int] = field(default_factory=dict)
    """The number of entries written to each file."""
    seconds: dict[str, float] = field(default_factory=dict)

    def end(self, error: BaseException | None = None) -> None:
        self.finished = time.time()
        if error is None:
            self.state = "finished"
        elif isinstance(error, KeyboardInterrupt):
            self.state, self.note = "interrupted", ""
        else:
            self.state, self.note = "failed", without_secrets(str(error))

    @contextmanager
    def timed(self, step: str) -> Iterator[None]:
        start = time.monotonic()
        try:
            yield
        finally:
            self.seconds[step] = self.seconds.get(step, 0.0) + time.monotonic() - start


@contextmanager
def recorded_run(engine: Engine, command: str, job: str, locks: Locks | None = None) -> Iterator[Run]:
    """Record a run. It holds a lock while it lives, which is how others tell that it was killed."""
    if locks is None:
        with holding_locks(engine) as locks, recorded_run(engine, command, job, locks) as run:
            yield run
        return
    run = Run(0, command, storable(without_secrets(job)), time.time())
    patiently(engine, partial(_begin, engine, run, locks))
    try:
        yield run
    except BaseException as error:
        run.end(error)
        # The database may be the very thing that failed.
        with suppress(YinyiError):
            _save(engine, run, patience=0.3)
        raise
    run.end()
    patiently(engine, partial(_save, engine, run))


def _begin(engine: Engine, run: Run, locks: Locks) -> None:
    with writing(engine) as connection:
        connection.execute(update(runs).where(runs.c.id.in_(_killed(connection, locks))).values(state="killed"))
        row = insert(runs).values(command=run.command, job=run.job, started=run.started, **_progress(run))
        run.id = connection.execute(row.returning(runs.c.id)).scalar_one()
        locks.acquire(f"run {run.id}")


def _save(engine: Engine, run: Run, patience: float | None = None) -> None:
    with writing(engine, patience) as connection:
        save_progress(connection, run)


def save_progress(connection: Connection, run: Run) -> None:
    connection.execute(update(runs).where(runs.c.id == run.id), _progress(run))


def latest_runs(engine: Engine, limit: int) -> list[Run]:
    """The latest runs, newest first."""
    with holding_locks(engine) as locks, engine.connect() as connection:
        killed = _killed(connection, locks)
        rows = connection.execute(select(runs).order_by(runs.c.id.desc()).limit(limit))
        return [_from_row(row, killed=row.id in killed and row.state == "running") for row in rows]


def _killed(connection: Connection, locks: Locks) -> list[int]:
    killed = []
    for id in connection.scalars(select(runs.c.id).where(runs.c.state == "running")).all():
        if locks.acquire(f"run {id}"):
            locks.release(f"run {id}")
            killed.append(id)
    # A run may have finished between the query and the probe.
    return list(connection.scalars(select(runs.c.id).where(runs.c.id.in_(killed), runs.c.state == "running")))


def _progress(run: Run) -> dict[str, Any]:
    counts = {name: getattr(run, name).copy() for name in _COUNTS}  # Another thread may be counting.
    return {"finished": run.finished, "state": run.state, "note": storable(run.note), "counts": counts}


def _from_row(row: Row[Any], *, killed: bool) -> Run:
    counts: dict[str, Any] = {name: kind(row.counts.get(name, ())) for name, kind in _COUNTS.items()}
    state = "killed" if killed else row.state
    return Run(row.id, row.command, row.job, row.started, row.finished, state, row.note, **counts)
