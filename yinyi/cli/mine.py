"""`yinyi mine`."""

import logging
import os
import select
import stat
import sys
from pathlib import Path

import click

from yinyi.cli.options import db_option, jobs_option, lang_option, model_option, scheduler_option
from yinyi.jobs.config.job import Job

log = logging.getLogger(__name__)


@click.command("mine")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@db_option
@lang_option
@model_option
@jobs_option
@scheduler_option
def command(
    files: tuple[str, ...], db: str, language: str | None, model: Path | None, jobs: int, scheduler: str | None
) -> None:
    """Mine files into the lexicon, and the stored pages that are new, changed or mined by another model.

    FILE is whatever `extract` reads; `-` is standard input. What is finished is never mined twice, so the same
    command goes on where a stopped run left off.
    """
    from yinyi.documents.streams.files import list_files
    from yinyi.jobs.runner import run_job

    if files:
        list_files(files)  # A mistyped name should not leave an empty database behind.
    elif _input_is_waiting():
        files = ("-",)
    job = Job(files=files, db=db, model=model, language=language, jobs=jobs, scheduler=scheduler)
    run_job(job, command="mine")


def _input_is_waiting() -> bool:
    """Whether text was piped in. A scheduler may leave standard input open for ever, so this never waits for it."""
    if os.name != "posix":
        return False
    mode = os.fstat(sys.stdin.fileno()).st_mode
    if not (stat.S_ISREG(mode) or stat.S_ISFIFO(mode)):
        return False
    if select.select([sys.stdin], [], [], 0)[0]:
        return bool(sys.stdin.buffer.peek(1))  # type: ignore[union-attr]
    log.info("Nothing has come on standard input, so only stored pages are mined. `yinyi mine -` waits for it.")
    return False
