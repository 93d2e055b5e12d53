"""Results go to standard output, as UTF-8 whatever the locale."""

import sys
from collections.abc import Iterable, Sequence

import click

from yinyi.documents.tables.records import FORMATS, write_records

format_option = click.option(
    "--format",
    "format",
    type=click.Choice(FORMATS, case_sensitive=False),
    default=lambda: "table" if sys.stdout.isatty() else "tsv",
    show_default="table on a terminal, else tsv",
    help="How to print the results.",
)


def print_records(fields: Sequence[str], rows: Iterable[Sequence[object]], format: str) -> None:
    write_records(sys.stdout.buffer, fields, rows, format)
    sys.stdout.buffer.flush()
