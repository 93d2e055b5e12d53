"""`yinyi export`."""

import datetime
import logging
from pathlib import Path
from typing import Any

import click

from yinyi.cli.filters import Several, status_option
from yinyi.cli.options import db_option, lang_option
from yinyi.db.engine.connection import open_database
from yinyi.lexicons.exports.changes import parse_since
from yinyi.lexicons.exports.export import FORMATS, export_lexicon
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.selection import NAMES, Selection
from yinyi.lexicons.query.summary import status_counts
from yinyi.mining.mention import ORIGINS

log = logging.getLogger(__name__)


def _day(context: click.Context, parameter: click.Parameter, value: datetime.datetime | None) -> datetime.date | None:
    return value.date() if value else None


_DAY: dict[str, Any] = {"type": click.DateTime(["%Y-%m-%d"]), "callback": _day, "metavar": "DATE"}


@click.command("export")
@db_option
@click.option("-o", "--output", type=click.Path(allow_dash=True, path_type=Path), help="The file to replace.")
@click.option(
    "--format",
    type=click.Choice(["table", *FORMATS], case_sensitive=False),
    show_default="by the file's extension; else table on a terminal, or tsv",
)
@status_option
@lang_option
@click.option("--min-score", type=click.FloatRange(0, 1), help="Verified entries pass whatever their score.")
@click.option("--max-score", type=click.FloatRange(0, 1))
@click.option("--min-count", type=click.IntRange(0, 10**9), metavar="N", help="Seen in at least N distinct passages.")
@click.option("--origin", "origins", cls=Several, choices=ORIGINS)
@click.option("--region", "regions", cls=Several, metavar="CODE", help="Seen in this region: cn, tw, hk...")
@click.option("--site", "sites", cls=Several, metavar="SITE", help="Seen on this host, or in this source.")
@click.option("--seen-from", **_DAY, help="Last seen on this day or later.")
@click.option("--seen-until", **_DAY, help="First seen on this day or earlier.")
@click.option("--run", type=click.IntRange(0, 10**9), metavar="N", help="Added by this run.")
@click.option("--names", type=click.Choice(NAMES), default="both", help="Whole names, single words, or both.")
@click.option("--reverse", is_flag=True, help="From the native side to the Latin one.")
@click.option("--evidence", is_flag=True, help="Add each entry's best sentence, its URL and the model.")
@click.option("--expand", is_flag=True, help="Add both scripts and every scheme to synonyms and word lists.")
@click.option("--since", metavar="WHEN", help="Only changes since a date, a time, a run's number, or the `last` run.")
def command(
    db: str,
    output: Path | None,
    format: str | None,
    reverse: bool,
    evidence: bool,
    expand: bool,
    since: str | None,
    **filters: Any,
) -> None:
    """Write the lexicon: by default, the verified entries and those that the miner accepts.

    A filter that takes several values takes them with commas, or repeated.
    """
    path = None if output == Path("-") else output
    engine = open_database(db)
    with engine.connect() as connection:
        layout = Layout(reverse, evidence, expand, parse_since(connection, since) if since else None)
    written = export_lexicon(engine, path, format, Selection(**filters), layout)
    if path:
        log.info("Wrote %s entries to %s.", f"{written:,}", path)
    if not written and not since:
        with engine.connect() as connection:
            held = ", ".join(f"{count:,} {status}" for status, count in status_counts(connection).items())
        log.info("%s", f"No entry passes the filters. The lexicon has {held}." if held else "The lexicon is empty.")
    engine.dispose()
