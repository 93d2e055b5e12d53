"""`yinyi count`."""

import click

from yinyi.cli.options import db_option, jobs_option, scheduler_option
from yinyi.jobs.config.job import Job


@click.command("count")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@db_option
@jobs_option
@scheduler_option
def command(files: tuple[str, ...], db: str, jobs: int, scheduler: str | None) -> None:
    """Count the documents that use each spelling of the lexicon as a name, glossed or not.

    It reads the stored pages, the local files that were mined or counted before, and each FILE, which need not have
    been mined. An archive at a URL is downloaded only if it is given. Running it again doubles nothing.
    """
    from yinyi.documents.streams.opening import is_piped_in
    from yinyi.jobs.runner import run_job

    files = files or (("-",) if is_piped_in() else ())
    run_job(Job(files=files, db=db, jobs=jobs, scheduler=scheduler), command="count")
