"""`yinyi import`."""

import logging
from pathlib import Path

import click

from yinyi.cli.options import db_option, open_for_command
from yinyi.errors import InputError
from yinyi.lexicons.imports.agreement import agree
from yinyi.lexicons.imports.glossary import read_glossary
from yinyi.lexicons.imports.importing import import_glossary
from yinyi.lexicons.lexicon import Lexicon

log = logging.getLogger(__name__)


@click.command("import")
@click.argument("file", default="-")
@db_option
@click.option(
    "--lang",
    "language",
    metavar="CODE",
    show_default="what the script shows",
    help="The language of the native side: zh, ko, ru... With zh-TW, the spellings are for that region.",
)
@click.option("--reviewer", metavar="NAME", show_default="the file's name", help="Whose verdicts these are.")
@click.option("--overwrite", is_flag=True, help="Let the file reverse rejections.")
@click.option("--skip-bad", is_flag=True, help="Import the good rows of a file that has bad ones.")
@click.option("--verify-all", is_flag=True, help="Also verify the rows that have no verdict, as in an export.")
@click.option("--dry-run", is_flag=True, help="Report what would happen, and change nothing.")
@click.option("--undo", is_flag=True, help="Take back the latest import of this file, or by this --reviewer.")
def command(
    file: str,
    db: str,
    language: str | None,
    reviewer: str | None,
    overwrite: bool,
    skip_bad: bool,
    verify_all: bool,
    dry_run: bool,
    undo: bool,
) -> None:
    """Load a glossary as verified entries, or take back a sheet of verdicts.

    FILE is TSV, CSV, XLSX, JSON, Markdown, DOCX, TBX or TMX, or a zip or tar of those.

    A table needs the columns latin and native. If it has a verdict column, only the rows where that is filled count.
    """
    reviewer = reviewer or f"import of {Path(file.partition('?')[0]).name}"
    if undo:
        with Lexicon(db) as lexicon:
            if dry_run:
                raise InputError("--undo has no dry run")
            if not lexicon.undo(reviewer):
                raise InputError(f"there is nothing by {reviewer!r} to undo")
        log.info("Undid the latest step by %r.", reviewer)
        return
    glossary = read_glossary(file, language, verify_all=verify_all)
    agreed = agree(glossary, skip_bad)  # A bad file must not even leave an empty database behind.
    engine = open_for_command(db, create=not dry_run)
    report = import_glossary(engine, agreed, reviewer, overwrite=overwrite, dry_run=dry_run)
    for line, remark in report.remarks:
        log.warning("%s, %s: %s", glossary.source, glossary.place(line), remark)
    outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in report.counts.most_common())
    log.info("%s: %s.%s", glossary.source, outcomes, " Nothing was changed." if dry_run else "")
    if list(report.counts) == ["without a verdict"]:
        log.info("No row has a verdict. To take every row as verified, add --verify-all.")
