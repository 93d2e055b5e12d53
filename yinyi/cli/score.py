"""`yinyi score`."""

import logging
from pathlib import Path

import click

from yinyi.cli.options import jobs_option, lang_option, model_option
from yinyi.cli.output import format_option, print_records
from yinyi.documents.tables.reader import read_table
from yinyi.mining.api import judge
from yinyi.text.scripts import LATIN, script_of

log = logging.getLogger(__name__)


@click.command()
@click.argument("file", default="-")
@format_option
@lang_option
@model_option
@jobs_option
def command(file: str, format: str, language: str | None, model: Path | None, jobs: int) -> None:
    """Judge each row of a table with the columns latin and native.

    The score is the probability that one whole side renders the other by sound. At 0.5 a pair is accepted.
    """
    table = read_table(file, required=("latin", "native"))
    latins, natives = table.columns["latin"], table.columns["native"]
    scores, origins = judge(latins, natives, language=language, model=model, jobs=jobs)
    rows = zip(latins, natives, scores.tolist(), origins.tolist(), strict=True)
    print_records(("latin", "native", "score", "origin"), rows, format)
    pairs = zip(latins, natives, strict=True)
    if swapped := sum(1 for latin, native in pairs if native.isascii() and native and script_of(latin) != LATIN):
        log.warning("In %d of the rows the Latin name is in the column native. Swap the two sides there.", swapped)
