"""`yinyi transliterate`."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click

from yinyi.cli.options import any_db_option, model_option, typed_name
from yinyi.cli.output import format_option, print_records
from yinyi.documents.readers.plain_text import read_lines
from yinyi.lexicons.query.transliteration import MAX_NAME_LENGTH, MAX_TOP, TARGETS, Transliteration, transliterate
from yinyi.phonology.romanisation.schemes import SCHEMES

log = logging.getLogger(__name__)

NAMES_AT_ONCE = 4096
_FILE_NAME = re.compile(r"-|.*[/\\].*|\S+\.(txt|[ct]sv|lst|gz|bz2|xz|zst)")


@click.command("transliterate")
@click.argument("arguments", nargs=-1, metavar="[FILE or NAME]...")
@click.option("--to", type=click.Choice(TARGETS, case_sensitive=False), default="zh", help="The script to write in.")
@click.option(
    "--region",
    type=str.lower,
    metavar="cn|tw|hk",
    help="Whose habits to follow; cn by default. --to latin also takes sg, jp, kr and vn.",
)
@click.option(
    "--from",
    "from_language",
    metavar="LANGUAGE",
    help="With --to zh: the language that the names are read in, such as fr or French. Otherwise it is guessed.",
)
@click.option(
    "--scheme",
    type=click.Choice(SCHEMES, case_sensitive=False),
    help="With --to latin: take each name as a Chinese one, and romanise it in this scheme.",
)
@click.option("--top", type=click.IntRange(1, MAX_TOP), default=5, help="How many candidates to give.")
@click.option("--fast", is_flag=True, help="Use the n-gram transducer alone: far quicker, less often right.")
@any_db_option(help="A lexicon whose verdicts and uses come first.")
@model_option
@format_option
def command(
    arguments: Sequence[str],
    to: str,
    region: str | None,
    from_language: str | None,
    scheme: str | None,
    top: int,
    fast: bool,
    db: str | None,
    model: Path | None,
    format: str,
) -> None:
    """Spell names: as a lexicon or the established names have them, and then as the models propose.

    Each line of a FILE, or of standard input, is one name. An argument that names no file is itself a NAME.
    """
    spell = partial(
        transliterate,
        to=to,
        region=region,
        from_language=from_language,
        scheme=scheme,
        top=top,
        fast=fast,
        db=db,
        model=model,
    )
    names = _names(arguments)
    # The first batch is spelt before the header is printed, so that a wrong call prints nothing.
    first = spell(islice(names, NAMES_AT_ONCE))
    later = map(spell, iter(lambda: list(islice(names, NAMES_AT_ONCE)), []))
    unspelt = 0

    def rows() -> Iterator[Sequence[object]]:
        nonlocal unspelt
        for result in chain(first, chain.from_iterable(later)):
            unspelt += not result.candidates and bool(result.input.strip())
            yield result

    print_records(Transliteration._fields, rows(), format)
    if unspelt:
        script = "Chinese characters" if to == "latin" else "Latin letters"
        reason = f"--to {to} takes names in {script}, of at most {MAX_NAME_LENGTH} characters"
        log.warning("No candidates for %d of the names: %s.", unspelt, reason)


def _names(arguments: Sequence[str]) -> Iterator[str]:
    for argument in arguments or ["-"]:
        is_file = _FILE_NAME.fullmatch(argument) or os.path.isfile(argument)  # noqa: PTH113  Path fails on long names.
        yield from read_lines(argument) if is_file else [typed_name(argument)]
