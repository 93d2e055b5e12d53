"""`yinyi extract`."""

from contextlib import closing
from pathlib import Path

import click

from yinyi.cli.options import jobs_option, lang_option, model_option, scheduler_option
from yinyi.cli.output import format_option, print_records
from yinyi.jobs.config.job import Job
from yinyi.mining.mention import ACCEPTED


@click.command("extract")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    default=ACCEPTED,
    metavar="SCORE",
    help="The least score to print. The miner gives up on a pair below 0.2.",
)
@click.option(
    "--all-names",
    is_flag=True,
    help="Print each name whole, by sound or by meaning, with its kind and type: Harvard University, not Harvard.",
)
@click.option("--anchors", is_flag=True, help="Also pair the link texts of HTML pages that point to the same URL.")
@format_option
@lang_option
@model_option
@jobs_option
@scheduler_option
def command(
    files: tuple[str, ...],
    threshold: float,
    all_names: bool,
    anchors: bool,
    format: str,
    language: str | None,
    model: Path | None,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Find the pairs in files, folders, URLs or standard input, and print one record for each name found.

    Reads text, Markdown, LaTeX, HTML, PDF, DOCX, ODT, EPUB, XLSX, subtitles, JSON Lines, Parquet, WARC, WET, WAT and
    MediaWiki dumps, compressed or not, also inside zip and tar archives.
    """
    from yinyi.jobs.steps.extraction import ALL_NAMES_FIELDS, FIELDS, extract_rows

    job = Job(files=files, model=model, language=language, jobs=jobs, scheduler=scheduler)
    with closing(extract_rows(job, threshold, anchors=anchors, all_names=all_names)) as rows:
        print_records(ALL_NAMES_FIELDS if all_names else FIELDS, rows, format)
