"""The arguments and options of `crawl` and `run`, and the job that they describe."""

import signal
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from yinyi.cli.options import db_option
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
    """The options that were typed override those of a job file."""
    context = click.get_current_context()
    typed = {name: options[name] for name in options if context.get_parameter_source(name) != ParameterSource.DEFAULT}
    job = _untuned_job(starts)
    plan = replace(job.crawl, **{field.name: typed.pop(field.name) for field in fields(Plan) if field.name in typed})
    return replace(job, crawl=plan, **typed)


def stop_on_sigterm() -> None:
    """A service manager's request to stop is taken like Ctrl-C."""

    def stop(*_: object) -> None:
        # `yinyi schedule` passes on a signal that the whole group may have had. That must not break off the tidying.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)


def _untuned_job(starts: Sequence[str]) -> Job:
    local = [start for start in starts if "://" not in start]
    if job_files := [start for start in local if start.lower().endswith(".toml")]:
        if len(starts) > 1:
            raise InputError(f"{job_files[0]}: a job file goes alone; put other seeds and files into it")
        from yinyi.jobs.config.job_file import load_job

        return load_job(job_files[0])
    if files := [start for start in local if Path(start).is_file()]:
        raise InputError(f"{files[0]}: a job file's name ends in .toml; to mine this file, use `yinyi mine`")
    if folders := [start for start in local if start and Path(start).is_dir()]:
        raise InputError(f"{folders[0]}: a folder; mine it with `yinyi mine`, or start a web address with https://")
    return Job(crawl=Plan(seeds=tuple(starts)))
