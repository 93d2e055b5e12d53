"""Running a job: crawl, mine, count and export, under a lock and on the record."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar, get_args

from sqlalchemy import Engine

from yinyi.db.engine.connection import open_database
from yinyi.db.engine.locks import Locks, holding_locks
from yinyi.db.engine.transactions import patiently
from yinyi.db.runs import Run, latest_runs, recorded_run
from yinyi.documents.encodings import files_in, given_encoding
from yinyi.documents.streams.opening import is_url
from yinyi.errors import InputError, YinyiError
from yinyi.jobs.config.checks import check_job, rehearse_export
from yinyi.jobs.config.job import Job
from yinyi.jobs.reports.diagnosis import why_it_went_nowhere, why_no_entries, why_nothing_fetched
from yinyi.jobs.reports.report import Report, count_trusted

Result = TypeVar("Result")
Command = Literal["run", "crawl", "mine", "count"]

LAST_MINING = 5.0
"""Seconds that mining gets even if the time budget is spent, so that every run makes some headway."""
log = logging.getLogger(__name__)


class OverlapError(YinyiError):
    """The job is already running."""


def run_job(job: Job | Path | str, command: Command = "run") -> Report:
    """Do what `yinyi run`, `crawl`, `mine` or `count` does, for a job or a job file.

    Raises `YinyiError` if the run fails or fetches nothing.
    """
    if command not in get_args(Command):
        raise InputError(f"there is no step {command!r}: choose from {', '.join(get_args(Command))}")
    if not isinstance(job, Job):
        from yinyi.jobs.config.job_file import load_job

        job = load_job(job)
    check_job(job)
    deadline = time.monotonic() + (job.time_budget or float("inf"))
    run, engine = Run(0, command, job.name, time.time()), None
    with files_in(job.encoding or given_encoding()), ExitStack() as resources:
        try:
            engine = open_database(job.db, create=command != "count")
            resources.callback(engine.dispose)
            locks = resources.enter_context(holding_locks(engine))
            if command == "run" and not locks.acquire(f"job {job.name}"):
                raise OverlapError(f"{job.name}: this job is already running, so a second run does not start")
            with recorded_run(engine, command, job.name, locks) as run:
                _Steps(job, engine, run, locks, deadline).take()
        except OverlapError:  # The report belongs to the run that is under way.
            raise
        except (Exception, KeyboardInterrupt) as error:
            run.end(error)
            with suppress(YinyiError, OSError):
                _publish(Report(run), job, is_shown=bool(run.pages or run.mined))
            raise
        report = patiently(engine, partial(_report, engine, run))
        _publish(report, job, is_shown=True)
        if stall := why_it_went_nowhere(run, len(job.crawl.seeds)):
            log.warning("%s", stall)
        if command in ("run", "mine") and not report.entries:
            log.warning("%s", why_no_entries(latest_runs(engine, 20)))
        if run.note:
            log.warning("%s Run the same command again to go on.", run.note)
    return report


def _report(engine: Engine, run: Run) -> Report:
    with engine.connect() as connection:
        return Report.of(connection, run)


def _publish(report: Report, job: Job, *, is_shown: bool) -> None:
    if is_shown:
        log.info("%s", "\n".join(report.lines()))
    if job.report:
        report.save(job.report)


@dataclass(frozen=True, slots=True)
class _Steps:
    """A run's steps. Each imports what it needs: a crawl loads no model, and mining loads no Scrapy."""

    job: Job
    engine: Engine
    run: Run
    locks: Locks
    deadline: float

    def take(self) -> None:
        command = self.run.command
        for export in self.job.exports if command == "run" else ():
            rehearse_export(self.engine, export)
        if command in ("run", "crawl") and self.job.crawl.seeds:
            self._crawl()
        failure = why_nothing_fetched(self.run)
        if command in ("run", "mine"):
            self._mine(self.job, max(self.deadline, time.monotonic() + LAST_MINING))
        if command in ("run", "count"):
            self._count()
        # A site that is down must not turn a good export into an empty one.
        if command == "run" and (not failure or self._patiently(self._has_entries)):
            self._export()
        if failure:
            raise YinyiError(failure)

    def _crawl(self) -> None:
        from yinyi.jobs.steps.crawling import crawl_while_mining

        plan, mines = self.job.crawl, self.run.command == "run"
        # One process is enough to keep up with a crawl, and starts no pool in each round.
        alone = replace(self.job, files=(), jobs=1, scheduler=None)
        mine = partial(self._mine, alone, self.deadline, progress=False) if mines else None
        deadline = self.deadline - (min((self.job.time_budget or 0) / 10, 60) if mines else 0)
        crawl_while_mining(plan, self.engine, self.run, self.locks, deadline, mine)

    def _mine(self, job: Job, deadline: float, *, progress: bool = True) -> None:
        from yinyi.jobs.steps.mining import mine_job

        with self.run.timed("mine"):
            mine_job(job, self.engine, self.run, deadline=deadline, progress=progress, locks=self.locks)
        if progress and time.monotonic() > deadline:
            self.run.note = self.run.note or "The time budget is spent, so some text may not be mined yet."

    def _count(self) -> None:
        from yinyi.jobs.steps.counting import count_job

        # Mining has read any pipe to its end, and has listed the local files for counting too.
        files = self.job.files if self.run.command == "count" else tuple(filter(is_url, self.job.files))
        with self.run.timed("count"):
            count_job(replace(self.job, files=files), self.engine, self.run, self.locks, deadline=self.deadline)

    def _has_entries(self) -> bool:
        with self.engine.connect() as connection:
            return count_trusted(connection) > 0

    def _export(self) -> None:
        from yinyi.lexicons.exports.export import export_lexicon
        from yinyi.lexicons.exports.overwriting import ShrunkExportError

        refusals = []
        with self.run.timed("export"):
            for export in self.job.exports:
                what = (export.path, export.format, export.selection, export.layout)
                write = partial(export_lexicon, self.engine, *what, unattended=True)
                try:
                    # What was printed before a server restart cannot be taken back.
                    written = self._patiently(write) if export.path else write()
                    self.run.exported[str(export.path or "standard output")] = written
                except ShrunkExportError as refusal:  # The other files are still written.
                    refusals.append(str(refusal))
        if refusals:
            raise ShrunkExportError("\n".join(refusals))

    def _patiently(self, step: Callable[[], Result]) -> Result:
        """Take a step, and start it over after an outage. Not for mining, which may have read half of a pipe."""

        def attempt() -> Result:
            self.locks.confirm()
            return step()

        return patiently(self.engine, attempt)
