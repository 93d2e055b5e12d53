"""`yinyi check`."""

import logging
import sys
from pathlib import Path

import click

from yinyi.cli.options import optional_db_option, region_option
from yinyi.cli.output import format_option, print_records
from yinyi.lexicons.style.checking import check_drafts
from yinyi.lexicons.style.draft_files import copy_path, read_drafts, write_copy
from yinyi.lexicons.style.naming import checked_region, opened_lexicon

log = logging.getLogger(__name__)

FIELDS = ("line", "column", "found", "preferred", "name", "reason")


@click.command("check")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@region_option
@click.option("--source", metavar="FILE", help="The original, or a folder of originals with the names of the drafts.")
@optional_db_option
@click.option(
    "--fix", is_flag=True, help="Write a corrected copy of each text or subtitle file: a.txt gets a.fixed.txt."
)
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="Where --fix writes: a file for one draft, or else a folder.",
)
@click.option("--strict", is_flag=True, help="Exit with status 1 if anything is flagged.")
@format_option
def command(
    files: tuple[str, ...],
    region: str | None,
    source: str | None,
    db: str | None,
    fix: bool,
    output: Path | None,
    strict: bool,
    format: str,
) -> None:
    """Flag the doubtful names in drafts, or in folders of them.

    It finds a name that is spelt in two ways, another region's spelling, a near miss of a known name, and what a
    lexicon deprecates. Beside the source, or in a bilingual file, it also finds a name that is missing or is another.
    """
    region = checked_region(region)
    with opened_lexicon(db) as lexicon:
        read = read_drafts(files or ("-",), source)
        copies = [copy_path(each, read, output) for each in read] if fix or output else []
        flags = check_drafts([each.draft for each in read], region, lexicon)
    rows = [
        (file.name, *(getattr(flag, field) for field in FIELDS))
        for file, own in zip(read, flags, strict=True)
        for flag in own
    ]
    print_records(["file", *FIELDS], rows, format)
    for file, own, copy in zip(read, flags, copies, strict=False):
        fixed = sum(flag.is_fixable for flag in own)
        if copy and (fixed or output or len(read) == 1):
            write_copy(file, own, copy)
            log.info("Wrote %s, with %d of %d flags corrected.", copy, fixed, len(own))
        elif fixed:
            log.warning("%s: no copy is written, as only text and subtitle files can be corrected.", file.name)
    if strict and rows:
        sys.exit(1)
