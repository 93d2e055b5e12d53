"""`yinyi read`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, fields
from itertools import chain

import click

from yinyi.cli.options import any_db_option, lang_option, open_for_command
from yinyi.cli.output import print_records
from yinyi.documents.readers.plain_text import read_lines
from yinyi.documents.streams.opening import STANDARD_INPUT
from yinyi.documents.tables.records import FORMATS
from yinyi.errors import InputError
from yinyi.korean.api import Reader, Stage, Symbols, check_symbols, in_symbols
from yinyi.korean.dictionary import read_dictionary
from yinyi.korean.normalise.latin import VerifiedNames
from yinyi.korean.reading import Reading, Span


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@lang_option
@click.option(
    "--stage",
    type=click.Choice(["hangul", "spoken"], case_sensitive=False),
    default="spoken",
    help="Stop at ordinary Hangul spelling, or go on to the pronunciation.",
)
@click.option(
    "--symbols",
    type=click.Choice(["hangul", "jamo", "ipa"], case_sensitive=False),
    default="hangul",
    help="How to write the pronunciation.",
)
@click.option("--dictionary", multiple=True, metavar="FILE", help="A table of words and their Hangul. Later ones win.")
@any_db_option(help="Read Latin names as this lexicon's verified Korean entries do.")
@click.option("--explain", is_flag=True, help="Show each change with its rule.")
@click.option(
    "--format",
    type=click.Choice(["text", *FORMATS], case_sensitive=False),
    default="text",
    help="jsonl traces each change back to a span of the input.",
)
def command(
    files: Sequence[str],
    language: str | None,
    stage: Stage,
    symbols: Symbols,
    dictionary: Sequence[str],
    db: str | None,
    explain: bool,
    format: str,
) -> None:
    """Read Korean aloud, with its Hanja, numbers and Latin words: one line out for each line in."""
    if language not in (None, "ko", "kor"):
        raise InputError(f"only Korean can be read aloud (--lang ko), not {language}")
    check_symbols(symbols, stage)
    entries = {written: said for source in dictionary for written, said in read_dictionary(source).items()}
    reader = Reader(stage, dictionary=entries, lexicon=_lexicon(db) if db else None)
    sources = files or [STANDARD_INPUT]
    lines = chain.from_iterable(map(read_lines, sources))
    is_typed = STANDARD_INPUT in sources and sys.stdin.isatty()
    readings = chain.from_iterable(map(reader.read, lines)) if is_typed else reader.read(lines)
    if format == "text":
        _print_lines(readings, symbols, explain)
    elif format == "jsonl":
        records = ((each.source, in_symbols(each.text, symbols), list(each.spans())) for each in readings)
        print_records(("input", "output", "changes"), records, format)
    elif explain:
        changes = ((line, *astuple(span)) for line, each in enumerate(readings, 1) for span in each.spans())
        print_records(("line", *(field.name for field in fields(Span))), changes, format)
    else:
        print_records(("input", "output"), ((each.source, in_symbols(each.text, symbols)) for each in readings), format)


def _print_lines(readings: Iterable[Reading], symbols: Symbols, explain: bool) -> None:
    output = sys.stdout.buffer
    is_watched = output.isatty()
    for reading in readings:
        for line in (in_symbols(reading.text, symbols), *(_explanation(reading) if explain else ())):
            output.write(f"{line}\n".encode(errors="replace"))
        if is_watched:
            output.flush()
    output.flush()


def _explanation(reading: Reading) -> Iterator[str]:
    for span in reading.spans():
        yield f"  {span.step:<10} {span.before.strip()} → {span.after.strip() or '(not read)'}  [{span.rule}]"


def _lexicon(db: str) -> VerifiedNames:
    from yinyi.lexicons.lexicon import Lexicon  # Reading without a lexicon never waits for SQLAlchemy.

    return Lexicon(open_for_command(db))
