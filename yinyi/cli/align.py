"""`yinyi align`."""

import logging
from pathlib import Path
from typing import Any

import click

from yinyi.cli.options import any_db_option, lang_option, model_option
from yinyi.cli.output import format_option, print_records
from yinyi.documents.atomic import replacing
from yinyi.documents.streams.opening import is_url, public_name

log = logging.getLogger(__name__)

FIELDS = ("latin", "native", "score", "count")
GROUPINGS = ("auto", "id", "date", "line", "all")
COMPARATORS = ("odds", "perceptron", "phonetic", "correlation")
EXTRACTORS = (
    *("capitalised", "words", "transliteration-runs", "personal-names"),
    *("han-words", "katakana", "thai", "letter-runs"),
)


@click.command()
@click.argument("a")
@click.argument("b", required=False)
@lang_option
@click.option("--all-names", is_flag=True, help="Add whole and translated names, with their kinds and types.")
@click.option("--group", type=click.Choice(GROUPINGS), default="auto", help="Which documents speak of the same things.")
@click.option("--window", type=click.IntRange(min=0), default=1, metavar="DAYS", help="How far apart dates may be.")
@click.option(
    "--extractor",
    "extractors",
    type=click.Choice(EXTRACTORS),
    multiple=True,
    help="How to propose native terms; repeat for several.  [default: what suits the script]",
)
@click.option(
    "--comparator",
    "comparators",
    type=click.Choice(COMPARATORS),
    multiple=True,
    default=COMPARATORS,
    help="How to compare terms; repeat for several.",
)
@model_option
@click.option("--from-scratch", is_flag=True, help="Leave the shipped model aside, and learn from the corpus alone.")
@click.option("--min-score", type=click.FloatRange(0, 1), default=0.5, help="The least score to report.")
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="Print only the first N pairs.")
@click.option(
    "--xml",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the terms of each group to this file, in ScriptTranscriber's format.",
)
@any_db_option(help="Also add the pairs to this lexicon.")
@format_option
def command(
    a: str,
    b: str | None,
    all_names: bool,
    top: int | None,
    xml: Path | None,
    db: str | None,
    format: str,
    **settings: Any,
) -> None:
    """List the names of a text and its translation, or mine two comparable corpora.

    Give a book or subtitles in each language, or one bilingual file or folder. The documents of comparable corpora
    share an id or a date. A file of ScriptTranscriber's XML holds both, and is given alone.
    """
    from yinyi.mining.bilingual.api import NamedPair, align_sources, named_pairs
    from yinyi.mining.comparable.api import Settings, run_alignment
    from yinyi.mining.comparable.script_transcriber import write_doclist

    corpora = [public_name(name) if is_url(name) else str(Path(name).resolve()) for name in (a, b) if name]
    if xml and (str(xml.resolve()) in corpora or not xml.parent.is_dir()):
        raise click.BadParameter(
            "it would overwrite the input" if xml.exists() else "no such folder", param_hint="--xml"
        )
    if db:
        from yinyi.db.engine.connection import open_database
        from yinyi.documents.streams.files import list_files

        list_files([name for name in (a, b) if name])  # A mistyped name should not leave an empty database behind.
        engine = open_database(db, create=True)
    if xml:
        comparable = run_alignment(a, b, Settings(**settings))
        with replacing(xml) as file:
            write_doclist(file, comparable.doclist())
    alignment = comparable if xml else align_sources(a, b, Settings(**settings))
    if db:
        from yinyi.lexicons.build.recorder import record_alignment

        record_alignment(engine, alignment.name(corpora), "aligner", alignment.mentions())
    pairs = named_pairs(alignment) if all_names else alignment.pairs
    log.info("Pairs found: %d.", len(pairs))
    print_records(NamedPair._fields if all_names else FIELDS, pairs[:top], format)
