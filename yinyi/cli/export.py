"""`yinyi export`."""

import logging
from pathlib import Path

import click

from yinyi.cli.declared_options import declared_options
from yinyi.cli.options import db_option, open_for_command
from yinyi.lexicons.exports.export import FORMATS, export_lexicon
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.query.summary import status_counts

log = logging.getLogger(__name__)


@click.command("export")
@db_option
@click.option("-o", "--output", type=click.Path(allow_dash=True, path_type=Path), help="The file to replace.")
@click.option(
    "--format",
    type=click.Choice(["table", *FORMATS], case_sensitive=False),
    show_default="by the file's extension; else table on a terminal, or tsv",
)
@click.option("--force", is_flag=True, help="Replace the file even by an empty or much smaller export.")
@declared_options("selection", Selection)
@declared_options("layout", Layout)
def command(
    db: str, output: Path | None, format: str | None, force: bool, selection: Selection, layout: Layout
) -> None:
    """Write the lexicon: by default, the verified entries and those that the miner accepts.

    A filter that takes several values takes them with commas, or repeated.
    """
    path = None if output == Path("-") else output
    engine = open_for_command(db)
    written = export_lexicon(engine, path, format, selection, layout, force=force)
    if path:
        log.info("Wrote %s entries to %s.", f"{written:,}", path)
    if not written and not layout.since:
        with engine.connect() as connection:
            held = ", ".join(f"{count:,} {status}" for status, count in status_counts(connection).items())
        log.info("%s", f"No entry passes the filters. The lexicon has {held}." if held else "The lexicon is empty.")
