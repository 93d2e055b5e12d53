"""`yinyi schedule`."""

import logging
from pathlib import Path

import click

from yinyi.cli.job_options import stop_on_sigterm
from yinyi.errors import InputError

log = logging.getLogger(__name__)


@click.command("schedule")
@click.argument("file", type=click.Path(path_type=Path), metavar="JOB.toml")
@click.option("--now", is_flag=True, help="Also run once at the start.")
def command(file: Path, now: bool) -> None:
    """Run a job file each time that its `schedule` falls due, until stopped. A run that fails stops no later one."""
    from yinyi.jobs.config.checks import check_job
    from yinyi.jobs.config.job_file import load_job
    from yinyi.jobs.schedule import run_on_schedule

    job = load_job(file)
    if job.schedule is None:
        raise InputError(f'{file}: has no schedule; add a line such as schedule = "30 2 * * *"')
    check_job(job)
    stop_on_sigterm()
    try:
        run_on_schedule(file, job.schedule, now=now)
    except KeyboardInterrupt:
        log.info("The schedule is stopped. Run the same command again to go on.")
