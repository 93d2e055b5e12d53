"""`yinyi evaluate paper`."""

import logging
from collections.abc import Sequence
from pathlib import Path

import click

from yinyi.cli.options import model_option
from yinyi.cli.output import format_option, print_records
from yinyi.documents.sources import read_documents
from yinyi.mining.miner import load_miner
from yinyi.training.paper.answers import Answers
from yinyi.training.paper.experiment import Result, run_experiment
from yinyi.training.paper.method import THRESHOLD

log = logging.getLogger(__name__)


@click.command("paper")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option(
    "--right",
    multiple=True,
    metavar="FILE",
    help="The right pairs: labelled documents (.jsonl), or a table with the columns latin and native. Repeatable.",
)
@click.option("--threshold", default=THRESHOLD, metavar="LOG-ODDS", help="From which the paper's methods accept.")
@model_option
@format_option
def command(files: Sequence[str], right: Sequence[str], threshold: float, model: Path | None, format: str) -> None:
    """Rerun Kuo and Yang's experiment on the text and the links of any files that `extract` reads.

    Counts the distinct pairs, a word at a time, that the syllable matrix (CASCM), the phoneme matrix (CAPCM) and both
    (CACM) find, each also with romanisation (-MP), and those that yinyi finds.
    """
    answers = Answers.read(right) if right else None
    results = list(run_experiment(read_documents(files or ["-"], details=True), load_miner(model), answers, threshold))
    if not results:
        needs = "They need Latin words beside Chinese, or links to one URL in both scripts."
        log.warning("No method found a pair. %s", needs)
    elif not answers:
        log.warning("With no --right, a pair counts as right if yinyi finds it too.")
    print_records(Result._fields, results, format)
