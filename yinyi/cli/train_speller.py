"""`yinyi train speller`."""

import logging
from collections.abc import Sequence
from pathlib import Path

import click

from yinyi.cli.options import model_output_option
from yinyi.errors import InputError
from yinyi.generation.speller_file import save_speller
from yinyi.training.speller.assembly import knowing, train_speller
from yinyi.training.speller.examples import pair_examples, read_pairs, set_aside
from yinyi.training.speller.recipe import Recipe

log = logging.getLogger(__name__)

FEWEST_WORDS = 20
HELD_OUT_ONE_IN = 16


@click.command("speller")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@model_output_option
@click.option("--valid", metavar="FILE", help="Pairs on which to weigh the parts.  [default: one word in 16]")
@click.option("--region", type=str.lower, default="cn", metavar="NAME", help="The region of rows that name none.")
@click.option(
    "--networks", type=click.IntRange(0, 8), default=1, help="How many networks to train. 0 needs no PyTorch."
)
@click.option("--epochs", type=click.IntRange(min=1), default=Recipe.epochs, help="Passes over the pairs.")
@click.option("--width", type=click.IntRange(8, 1024), default=Recipe.width, help="The size of a network's states.")
@click.option(
    "--character-share",
    type=click.FloatRange(0, 1, min_open=True),
    default=Recipe.character_share,
    show_default="5/6",
    help="λ: the characters' share of the loss. Pinyin has the rest.",
)
def command(
    files: Sequence[str],
    output: Path,
    valid: str | None,
    region: str,
    networks: int,
    epochs: int,
    width: int,
    character_share: float,
) -> None:
    """Train a speller on tables with the columns latin and native, and perhaps region.

    Use it with `yinyi transliterate --model`. If training is stopped, the same command carries on from the last
    epoch: checkpoints are kept in the folder OUTPUT.checkpoints.
    """
    given = pair_examples(read_pairs(files or ["-"]), region)
    if (words := len({example.letters for example in given})) < FEWEST_WORDS:
        raise InputError(f"{', '.join(files) or '-'}: {words} usable words, and training needs at least {FEWEST_WORDS}")
    if valid:
        examples, held_out = given, pair_examples(read_pairs([valid]), region)
    else:
        examples, held_out = set_aside(given, HELD_OUT_ONE_IN)
    recipe = Recipe(epochs=epochs, width=width, character_share=character_share)
    checkpoints = output.with_name(f"{output.name}.checkpoints")
    save_speller(output, knowing(train_speller(examples, held_out, recipe, networks, checkpoints), given))
    log.info("Wrote %s: learnt from %d spellings, weighed on %d.", output, len(examples), len(held_out))
