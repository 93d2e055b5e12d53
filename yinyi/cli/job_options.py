"""The arguments and options of `run`, `crawl`, `mine` and `count`, and the job that they describe."""

import signal
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from yinyi.cli.options import db_option, is_job_file
from yinyi.crawler.plan import REVISITS, Plan
from yinyi.errors import InputError
from yinyi.jobs.config.job import Job
from yinyi.jobs.config.quantities import parse_duration, parse_size

Function = TypeVar("Function", bound=Callable[..., Any])

_PLAN = Plan()
_OPTIONS = (
    db_option,
    click.option("--max-pages", default=_PLAN.max_pages, metavar="N", help="New or changed pages in this run."),
    click.option("--max-depth", "--depth", default=_PLAN.max_depth, metavar="N", help="Links from a seed."),
    click.option(
        "--delay",
        type=parse_duration,
        default=str(_PLAN.delay),
        metavar="SECONDS",
        help="The least pause between requests to one host. 0 turns throttling off.",
    ),
    click.option("--time-budget", type=parse_duration, metavar="TIME", help="End cleanly after this long: 90m, 2h."),
    click.option(
        "--revisit", type=click.Choice(REVISITS), default=_PLAN.revisit, help="Which known pages to ask for again."
    ),
    click.option("--include", multiple=True, metavar="REGEX", help="Follow only links that match. Repeatable."),
    click.option("--exclude", multiple=True, metavar="REGEX", help="Follow no link that matches. Repeatable."),
    click.option("--follow-external", is_flag=True, help="Follow links to other hosts, never to private addresses."),
    click.option("--sitemaps/--no-sitemaps", default=_PLAN.sitemaps, help="Read the seed hosts' sitemaps."),
    click.option(
        "--max-body",
        type=parse_size,
        default=f"{_PLAN.max_body // 10**6}MB",
        metavar="SIZE",
        help="Skip larger pages.",
    ),
    click.option(
        "--timeout", type=parse_duration, default=f"{_PLAN.timeout:g}", metavar="SECONDS", help="For one request."
    ),
    click.option("--contact", metavar="ADDRESS", help="Your URL or e-mail address, for the User-Agent header."),
    click.option("--report", type=click.Path(path_type=Path), metavar="FILE", help="Also write the report as JSON."),
)


def crawl_options(function: Function) -> Function:
    for option in reversed(_OPTIONS):
        function = option(function)
    return click.argument("starts", nargs=-1, required=True, metavar="URL... | JOB.toml")(function)


def job_from(starts: Sequence[str], options: Mapping[str, Any]) -> Job:
    """The job of `run` or `crawl`: a job file, or seeds."""
    return _with_options(_job_file(starts) or _job_of_seeds(starts), options)


def job_of_files(files: Sequence[str], options: Mapping[str, Any]) -> Job:
    """The job of `mine` or `count`: a job file, or files, or whatever is piped in."""
    from yinyi.documents.streams.opening import is_piped_in

    if job := _job_file(files):
        # The report is that of the whole job, and a monitor may be reading it.
        return _with_options(replace(job, report=None), options)
    return _with_options(Job(files=tuple(files) or (("-",) if is_piped_in() else ())), options)


def _with_options(job: Job, options: Mapping[str, Any]) -> Job:
    """The job with the options that were typed, which override those of a job file."""
    context = click.get_current_context()
    typed = {name: options[name] for name in options if context.get_parameter_source(name) != ParameterSource.DEFAULT}
    plan = replace(job.crawl, **{field.name: typed.pop(field.name) for field in fields(Plan) if field.name in typed})
    return replace(job, crawl=plan, **typed)


def stop_on_sigterm() -> None:
    """Take a service manager's request to stop like Ctrl-C."""

    def stop(*_: object) -> None:
        # `yinyi schedule` passes on a signal that the whole group may have had. That must not break off the tidying.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)


def _job_file(arguments: Sequence[str]) -> Job | None:
    if not (job_files := list(filter(is_job_file, arguments))):
        return None
    if len(arguments) > 1:
        raise InputError(f"{job_files[0]}: a job file goes alone; put other seeds and files into it")
    from yinyi.jobs.config.job_file import load_job

    return load_job(job_files[0])


def _job_of_seeds(starts: Sequence[str]) -> Job:
    local = [start for start in starts if "://" not in start]
    if files := [start for start in local if Path(start).is_file()]:
        raise InputError(f"{files[0]}: a job file's name ends in .toml; to mine this file, use `yinyi mine`")
    if folders := [start for start in local if start and Path(start).is_dir()]:
        raise InputError(f"{folders[0]}: a folder; mine it with `yinyi mine`, or start a web address with https://")
    return Job(crawl=Plan(seeds=tuple(starts)))
