"""`yinyi names`."""

import logging
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import click

from yinyi.cli.options import optional_db_option, region_option
from yinyi.cli.output import print_records
from yinyi.documents.sources import read_documents
from yinyi.documents.tables.records import FORMATS
from yinyi.errors import InputError
from yinyi.lexicons.query.ranking import PROPOSED
from yinyi.lexicons.style.glossary import glossary_format, save_glossary, write_glossary
from yinyi.lexicons.style.naming import StoryName, checked_region, names_of, opened_lexicon
from yinyi.text.tracing import Traced

log = logging.getLogger(__name__)

FIELDS = ("doc", "latin", "native", "type", "source", "count", "evidence", "alternatives", "short")
_CHARACTERS_AT_ONCE = 500_000


@click.command("names")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@region_option
@optional_db_option
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the names as a glossary, in the format of `export` that the ending shows. A .txt gets a prompt.",
)
@click.option(
    "--format",
    type=str.lower,
    metavar="FORMAT",
    show_default="table on a terminal, else tsv",
    help="table, tsv, csv or jsonl; another format of `export`; or prompt, a list for a language model.",
)
def command(
    files: tuple[str, ...], region: str | None, db: str | None, output: Path | None, format: str | None
) -> None:
    """List the people, places and organisations of English or Chinese documents, each with its rendering.

    Reads all that `extract` reads. A rendering whose source is `proposed` is a guess: no one is known to have used it.
    """
    region = checked_region(region)
    if output and any(Path(file).exists() and output.exists() and output.samefile(file) for file in files):
        raise InputError(f"{output}: not replaced, as it is one of the files to read")
    format = format or (glossary_format(output) if output else "table" if sys.stdout.isatty() else "tsv")
    found = _names(files or ("-",), region, db)
    if output:
        names = [name for _, name in found]
        written, proposed = save_glossary(names, output, format, region), sum(each.source == PROPOSED for each in names)
        log.info("Wrote %d pairs to %s. Of the %d names, %d are only proposed.", written, output, len(names), proposed)
    elif format not in FORMATS:
        write_glossary((name for _, name in found), sys.stdout.buffer, format, region)
    elif format == "table":
        # A table has no room for the shorter mentions, nor a need to repeat the name of its only document.
        rows = [_row(*each) for each in found]
        shown = slice(len({row[0] for row in rows}) <= 1, -1)
        print_records(FIELDS[shown], (row[shown] for row in rows), format)
    else:
        print_records(FIELDS, (_row(*each) for each in found), format)


def _row(doc: str, name: StoryName) -> Sequence[object]:
    alternatives, short = [each.spelling for each in name.alternatives], ["=".join(pair) for pair in name.short]
    return doc, name.latin, name.native, name.type, name.source, name.count, name.evidence, alternatives, short


def _names(files: Sequence[str], region: str | None, db: str | None) -> Iterator[tuple[str, StoryName]]:
    with opened_lexicon(db) as lexicon:
        for batch in _batches(files):
            found = names_of([Traced(text) for _, text in batch], region, lexicon)
            yield from ((doc, name) for (doc, _), names in zip(batch, found, strict=True) for name in names)


def _batches(files: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """Ids and texts. A long file comes as several documents with one id, and is one story."""
    batch, size = [], 0
    for id, parts in groupby(read_documents(files), attrgetter("id")):
        batch.append((id, "\n".join(part.text for part in parts)))
        if (size := size + len(batch[-1][1])) >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    yield batch
