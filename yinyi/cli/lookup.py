"""`yinyi lookup`."""

import logging

import click
from sqlalchemy import Connection

from yinyi.cli.filters import status_option
from yinyi.cli.options import db_option, lang_option, typed_name
from yinyi.cli.output import format_option, print_records
from yinyi.db.engine.connection import open_database
from yinyi.lexicons.entry import STATUSES
from yinyi.lexicons.query.citations import citations
from yinyi.lexicons.query.lookup import Match, look_up
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.verdicts.history import personal_usages

FIELDS = ("latin", "native", "language", "score", "count", "origin", "status", "usage", "region")
log = logging.getLogger(__name__)


@click.command("lookup")
@click.argument("words", nargs=-1, required=True, metavar="TERM")
@db_option
@status_option
@lang_option
@click.option("--evidence", is_flag=True, help="Add each entry's best sentence and its URL.")
@format_option
def command(
    words: tuple[str, ...], db: str, statuses: tuple[str, ...], language: str | None, evidence: bool, format: str
) -> None:
    """Find a name's entries and their variants, from either side.

    Case, accents, script and romanisation scheme make no difference: Chungli finds Zhongli, and 欧巴马 finds 歐巴馬.
    """
    term, engine = typed_name(" ".join(words)), open_database(db)
    with engine.connect() as connection:
        matches = look_up(connection, term, Selection(statuses, language))
        rows = [_row(connection, match, evidence) for match in matches]
        print_records([*FIELDS, "match", "note", *(("context", "url") if evidence else ())], rows, format)
        if not matches:
            hidden = {match.entry.status for match in look_up(connection, term, Selection(STATUSES, language))}
            hint = f" --status all shows {' and '.join(sorted(hidden))} ones." if hidden else ""
            log.info("No entry for %s.%s", term, hint)
    engine.dispose()


def _row(connection: Connection, match: Match, evidence: bool) -> list[object]:
    entry = match.entry
    notes = [entry.note, *(f"{each.usage} for {each.person}" for each in personal_usages(connection, [entry.id]))]
    row = [*(getattr(entry, name) for name in FIELDS), match.how, "; ".join(filter(None, notes)) or None]
    if evidence:
        cited = citations(connection, entry.id, 1)
        row += [cited[0].context, cited[0].url or cited[0].document] if cited else [None, None]
    return row
