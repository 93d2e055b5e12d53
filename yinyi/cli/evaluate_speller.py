"""`yinyi evaluate speller`."""

from collections.abc import Sequence
from pathlib import Path

import click

from yinyi.cli.options import model_option
from yinyi.cli.output import format_option, print_records
from yinyi.documents.tables.reader import read_table
from yinyi.training.speller.evaluation import Measures, evaluate_speller
from yinyi.training.speller.examples import read_pairs


@click.command("speller")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--to", type=click.Choice(("zh", "latin")), default="zh", help="The direction to measure.")
@click.option("--region", type=str.lower, metavar="cn|tw|hk", help="The region of rows that name none.")
@click.option("--fast", is_flag=True, help="Measure the n-gram transducer alone.")
@click.option(
    "--act", metavar="FILE", help="For acc_act: a table whose column `characters` lists those that alternate."
)
@model_option
@format_option
def command(
    files: Sequence[str], to: str, region: str | None, fast: bool, act: str | None, model: Path | None, format: str
) -> None:
    """Measure a speller on tables with the columns latin and native, and perhaps references and region.

    acc: the first candidate is the first spelling listed. acc_plus: it is any listed. acc_act: it is one but for one
    or two alternating characters. top_10: one is among the first ten. mean_f: the mean F-score by characters.
    """
    rows = read_table(act, required=("characters",)).columns["characters"] if act else []
    names, measures = evaluate_speller(read_pairs(files or ["-"]), to, region, fast=fast, model=model, alternating=rows)
    print_records(("names", *Measures._fields), [(names, *measures)], format)
