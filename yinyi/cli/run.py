"""`yinyi run`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from yinyi.cli.job_options import crawl_options, job_from, stop_on_sigterm
from yinyi.cli.options import jobs_option, lang_option, model_option, scheduler_option
from yinyi.jobs.config.job import Export


@click.command("run")
@click.option(
    "--output",
    "--export",
    "-o",
    "outputs",
    multiple=True,
    type=click.Path(path_type=Path, allow_dash=True),
    metavar="FILE",
    help="Write the lexicon here, in the format of the extension. Repeatable.",
)
@click.option(
    "--format",
    type=str.lower,
    metavar="FORMAT",
    help="Any format of `yinyi export`.",
    show_default="table on a terminal, else tsv",
)
@crawl_options
@lang_option
@model_option
@jobs_option
@scheduler_option
def command(starts: tuple[str, ...], outputs: tuple[Path, ...], format: str | None, **options: Any) -> None:
    """Crawl, mine, count and export in one go. With no export named, print the lexicon.

    Running again goes on where the last run stopped, and fetches and mines only what is new or changed. The exit
    status is 1 if the run fails or fetches nothing. Options override those of a job file.
    """
    from yinyi.jobs.runner import run_job

    job = job_from(starts, options)
    printed = Export(None, format)
    named = tuple(printed if str(path) == "-" else Export(path, format) for path in outputs)
    stop_on_sigterm()
    own = (*job.exports, printed) if format or not job.exports else job.exports
    run_job(replace(job, exports=named or own))
