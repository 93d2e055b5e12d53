"""`yinyi train aligner`."""

import logging
from collections.abc import Sequence
from pathlib import Path

import click

from yinyi.cli.options import lang_option, model_output_option

log = logging.getLogger(__name__)


@click.command("aligner")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@model_output_option
@lang_option
def command(files: Sequence[str], output: Path, language: str | None) -> None:
    """Train an aligner on tables with the columns latin and native. Give it to align, extract or score as --model.

    The rows need no labels. They may be names of several words, or titles of which many are translations: training
    finds the words that are transliterations, and learns from those.
    """
    from yinyi.training.aligner.user_pairs import train_aligner

    model = train_aligner(files or ["-"], language)
    model.save(output)
    log.info("Wrote %s, a model of %s in the %s script.", output, model.language, model.script.title())
