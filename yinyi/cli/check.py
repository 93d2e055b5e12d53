"""`yinyi check`."""

import logging
import sys
from collections.abc import Iterator
from dataclasses import astuple, fields
from pathlib import Path

import click

from yinyi.cli.options import db_option
from yinyi.cli.output import format_option, print_records
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.transactions import snapshot
from yinyi.documents.document import SkippedError
from yinyi.documents.readers.plain_text import read_text
from yinyi.documents.streams.files import list_files
from yinyi.documents.streams.opening import public_name
from yinyi.lexicons.style.flags import Flag
from yinyi.lexicons.style.house_style import HouseStyle

log = logging.getLogger(__name__)


@click.command("check")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@db_option
@click.option("--strict", is_flag=True, help="Exit with status 1 if anything is flagged.")
@format_option
def command(files: tuple[str, ...], db: str, strict: bool, format: str) -> None:
    """Flag the names in text files, or folders of them, whose spelling is deprecated or not the preferred one."""
    engine = open_database(db)
    with snapshot(engine) as connection:
        style = HouseStyle(connection)
        rows = [(name, *astuple(flag)[:6]) for name, text in _texts(files or ("-",)) for flag in style.check(text)]
    engine.dispose()
    print_records(["file", *(field.name for field in fields(Flag)[:6])], rows, format)
    if not any(style.rules.values()):
        log.warning("No spelling is preferred or deprecated yet. Mark some with `yinyi review` or `yinyi import`.")
    if strict and rows:
        sys.exit(1)


def _texts(sources: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for source in sources:
        if not Path(source).is_dir():
            yield public_name(source), read_text(source)
            continue
        for file in list_files([source]):
            try:
                yield file.source, read_text(file.source)
            except SkippedError as error:
                log.warning("Skipped %s", error)
