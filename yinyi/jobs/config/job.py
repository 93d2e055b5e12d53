"""The one description of work that `run`, `crawl`, `mine` and `extract` share. Light to import."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from yinyi.crawler.plan import Plan
from yinyi.documents.urls import without_secrets
from yinyi.errors import InputError

if TYPE_CHECKING:
    from yinyi.lexicons.exports.layout import Layout
    from yinyi.lexicons.query.selection import Selection


@dataclass(frozen=True, slots=True)
class Export:
    path: Path | None
    """The file to write, or None for standard output."""
    format: str | None = None
    """The format's name, or None to go by the path's extension."""
    selection: Selection | None = None
    layout: Layout | None = None

    def __post_init__(self) -> None:
        _as_paths(self, "path")


@dataclass(frozen=True, slots=True)
class Job:
    crawl: Plan = field(default_factory=Plan)
    files: tuple[str, ...] = field(default=(), repr=False)
    db: str = field(default="yinyi.db", repr=False)
    model: Path | None = None
    language: str | None = None
    jobs: int | None = None
    """The number of worker processes, or None for one on each core."""
    scheduler: str | None = None
    """The address of a Dask scheduler."""
    exports: tuple[Export, ...] = ()
    time_budget: float | None = None
    """Seconds after which a run takes on no more work."""
    schedule: str | None = None
    """A cron expression."""
    report: Path | None = None
    """Where each run leaves its report, as JSON."""
    file: Path | None = None
    """The job file that this was read from."""
    encoding: str | None = None
    """The encoding of its `files`, where the guess is wrong."""

    def __post_init__(self) -> None:
        _as_paths(self, "model", "report", "file")
        files = (self.files,) if isinstance(self.files, str | os.PathLike) else self.files
        object.__setattr__(self, "files", tuple(map(os.fspath, files)))
        object.__setattr__(self, "db", os.fspath(self.db))
        for name in ("jobs", "time_budget"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise InputError(f"{name}: must be more than 0")

    @property
    def name(self) -> str:
        """What `status` calls the job, and what tells two runs of it from runs of another."""
        return str(self.file or " ".join([*map(_seed_url, self.crawl.seeds), *map(without_secrets, self.files)]))


def _as_paths(record: Export | Job, *names: str) -> None:
    for name in names:
        if (given := getattr(record, name)) is not None:
            object.__setattr__(record, name, Path(given))


def _seed_url(seed: str) -> str:
    from yinyi.crawler.seeds import parse_seed

    return without_secrets(parse_seed(seed).url)
