"""`yinyi mine`."""

from typing import Any

import click

from yinyi.cli.job_options import job_of_files
from yinyi.cli.options import db_option, jobs_option, lang_option, model_option, scheduler_option


@click.command("mine")
@click.argument("files", nargs=-1, metavar="[FILE... | JOB.toml]")
@db_option
@lang_option
@model_option
@jobs_option
@scheduler_option
def command(files: tuple[str, ...], **options: Any) -> None:
    """Mine files into the lexicon, and the stored pages that are new, changed or mined by another model.

    FILE is whatever `extract` reads; `-` is standard input. What is finished is never mined twice, so the same
    command goes on where a stopped run left off.
    """
    from yinyi.jobs.runner import run_job

    run_job(job_of_files(files, options), "mine")
