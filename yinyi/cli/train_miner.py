"""`yinyi train miner`."""

import logging
from collections.abc import Sequence
from pathlib import Path

import click

from yinyi.cli.options import any_db_option, files_or_pipe, model_option, model_output_option
from yinyi.mining.miner import load_miner
from yinyi.training.miner.adaptation import adapt
from yinyi.training.miner.user_data import lessons_of

log = logging.getLogger(__name__)


@click.command("miner")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@any_db_option(help="Learn from this lexicon's verdicts and its surest entries.")
@model_output_option
@model_option
def command(files: Sequence[str], db: str | None, output: Path, model: Path | None) -> None:
    """Add your pairs to what the miner knows: those of a lexicon, or of tables with the columns latin and native.

    Nothing is written if the new model would reject usual names or accept shuffled ones more often.
    `yinyi mine --model OUTPUT` then mines the stored pages again, without a crawl.
    """
    lessons = lessons_of(files_or_pipe(files, db), db)
    adapted = adapt(load_miner(model).model, lessons)
    adapted.model.save(output)
    log.info("Learnt from %d word pairs; %d more do not match by sound.", adapted.learnt, adapted.set_aside)
    for kind, before, after in zip(("Your", "Usual", "Shuffled"), adapted.before, adapted.after, strict=True):
        log.info("%s pairs accepted: %.1f%% before, %.1f%% now.", kind, 100 * before, 100 * after)
    log.info("Wrote %s.", output)
