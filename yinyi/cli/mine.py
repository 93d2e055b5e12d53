"""`yinyi mine`."""

from pathlib import Path

import click

from yinyi.cli.options import db_option, jobs_option, lang_option, model_option, scheduler_option
from yinyi.jobs.config.job import Job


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
    from yinyi.documents.streams.opening import is_piped_in
    from yinyi.jobs.runner import run_job

    if files:
        list_files(files)  # A mistyped name should not leave an empty database behind.
    elif is_piped_in():
        files = ("-",)
    job = Job(files=files, db=db, model=model, language=language, jobs=jobs, scheduler=scheduler)
    run_job(job, command="mine")
