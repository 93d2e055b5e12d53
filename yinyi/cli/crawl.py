"""`yinyi crawl`."""

from typing import Any

import click

from yinyi.cli.job_options import crawl_options, job_from, stop_on_sigterm
from yinyi.errors import InputError


@click.command("crawl")
@crawl_options
def command(starts: tuple[str, ...], **options: Any) -> None:
    """Collect pages and anchor texts, for `yinyi mine` to mine.

    The crawl stays on the hosts given and obeys robots.txt. It goes on where an earlier one stopped, and asks again
    for the pages that are due. Several crawlers may share a database: each host is worked by one at a time.
    """
    from yinyi.jobs.runner import run_job

    job = job_from(starts, options)
    if not job.crawl.seeds:
        raise InputError(f"{starts[0]}: has no seeds to crawl")
    stop_on_sigterm()
    run_job(job, "crawl")
