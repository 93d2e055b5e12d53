"""`yinyi count`."""

from typing import Any

import click

from yinyi.cli.job_options import job_of_files
from yinyi.cli.options import db_option, jobs_option, scheduler_option


@click.command("count")
@click.argument("files", nargs=-1, metavar="[FILE... | JOB.toml]")
@db_option
@jobs_option
@scheduler_option
def command(files: tuple[str, ...], **options: Any) -> None:
    """Count the documents that use each spelling of the lexicon as a name, glossed or not.

    It reads the stored pages, the local files that were mined or counted before, and each FILE, which need not have
    been mined. An archive at a URL is downloaded only if it is given. Running it again doubles nothing.
    """
    from yinyi.jobs.runner import run_job

    run_job(job_of_files(files, options), "count")
