"""`yinyi evaluate miner`."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from yinyi.cli.options import any_db_option, files_or_pipe, model_option
from yinyi.cli.output import format_option, print_records
from yinyi.documents.document import Document
from yinyi.errors import InputError
from yinyi.mining.mention import ACCEPTED
from yinyi.mining.miner import load_miner
from yinyi.training.miner.evaluation import Outcomes, judged_mentions
from yinyi.training.miner.user_data import judged_by_verdicts, labelled_documents

PICTURE = click.Path(dir_okay=False, path_type=Path)
log = logging.getLogger(__name__)


@click.command("miner")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@any_db_option(help="Measure on this lexicon's verdicts, in place of labelled documents.")
@click.option("--precision", type=click.FloatRange(0, 1), default=0.99, help="Find the threshold that gives this.")
@click.option("--plot", type=PICTURE, help="Draw precision, recall and calibration in this PNG, SVG or PDF file.")
@click.option("--heat-map", type=PICTURE, help="Draw a confusion matrix in this file.")
@click.option("--matrix", type=click.Choice(("phoneme", "syllable")), default="phoneme", help="Which one to draw.")
@model_option
@format_option
def command(
    files: Sequence[str],
    db: str | None,
    precision: float,
    plot: Path | None,
    heat_map: Path | None,
    matrix: str,
    model: Path | None,
    format: str,
) -> None:
    """Measure the miner on labelled documents in JSON Lines, or on your verdicts.

    \b
    A labelled document lists all its names, a part for each word:
    {"text": "總統歐巴馬（Barack Obama）", "names": [{"parts": [["Obama", "歐巴馬"]]}]}
    """
    if files and db:
        raise click.UsageError("Give labelled documents or --db, not both.")
    if db:
        outcomes = judged_by_verdicts(db, load_miner(model) if model else None)
    elif labelled := list(labelled_documents(files_or_pipe(files, db))):
        found = load_miner(model).mine([Document(each.id, each.text) for each in labelled])
        outcomes = judged_mentions(labelled, found.mentions)
    else:
        raise InputError(f"{', '.join(files) or 'standard input'}: there is no labelled document")
    if plot or heat_map:
        from yinyi.training.miner.plots import plot_matrix, plot_outcomes

        if plot:
            plot_outcomes(outcomes, plot)
        if heat_map:
            plot_matrix(getattr(load_miner(model).model.matrices, matrix).grid(), heat_map)
    print_records(("measure", "value"), _measures(outcomes, precision), format)
    _warn_if_too_few(outcomes, precision)


def _warn_if_too_few(outcomes: Outcomes, wanted: float) -> None:
    """Warn of a threshold that rests on too few pairs: no error in n pairs only bounds the rate by 3 / n, at 95%."""
    if wanted < 1 and (precise := outcomes.for_precision(wanted)):
        passing, needed = int((outcomes.scores.round(4) >= precise.threshold).sum()), round(3 / (1 - wanted))
        if passing < needed:
            rough = "The threshold for precision %g is rough: it rests on %d of the %d or more pairs that it needs."
            log.warning(rough, wanted, passing, needed)


def _measures(outcomes: Outcomes, wanted: float) -> Iterator[tuple[str, float | None]]:
    usual, best, precise = outcomes.at(ACCEPTED), outcomes.best(), outcomes.for_precision(wanted)
    yield "true pairs", int(outcomes.is_right.sum())
    yield from {"precision": usual.precision, "recall": usual.recall, "f1": usual.f1}.items()
    if outcomes.origin_accuracy is not None:
        yield "origin right", outcomes.origin_accuracy
    yield from {"best f1": best.f1, "threshold for best f1": best.threshold}.items()
    yield f"threshold for precision {wanted}", precise and precise.threshold
    yield f"recall at precision {wanted}", precise and precise.recall
    for band in outcomes.calibration():
        for measure, value in (("pairs", band.size), ("mean score", band.score), ("share right", band.right)):
            yield f"scores from {band.least}: {measure}", value
