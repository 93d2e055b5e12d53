"""`yinyi evaluate aligner`."""

from collections.abc import Sequence
from pathlib import Path

import click

from yinyi.cli.options import lang_option, model_option
from yinyi.cli.output import format_option, print_records


@click.command("aligner")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--shuffles", type=click.IntRange(1, 100), default=10, help="How many false pairs to each true one.")
@lang_option
@model_option
@format_option
def command(files: Sequence[str], shuffles: int, language: str | None, model: Path | None, format: str) -> None:
    """Measure an aligner on tables of true pairs, with the columns latin and native.

    Each Latin name is judged with its own native name and with those of other rows. A score of 0.5 accepts a pair.
    """
    from yinyi.training.aligner.user_pairs import evaluate_aligner

    tally = evaluate_aligner(files or ["-"], language, model, shuffles)
    figures = (tally.found + tally.missed, tally.precision, tally.recall, tally.f1)
    print_records(("pairs", "precision", "recall", "f1"), [figures], format)
