"""`yinyi forget`."""

import logging

import click

from yinyi.cli.options import db_option

log = logging.getLogger(__name__)


@click.command("forget")
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@db_option
@click.option("--missing", is_flag=True, help="Only deleted files, and pages that are no longer crawled.")
@click.option("--dry-run", is_flag=True, help="Say what would go, and change nothing.")
def command(sources: tuple[str, ...], db: str, missing: bool, dry_run: bool) -> None:
    """Take back the evidence of files, folders, URLs or sites. Verdicts and notes stay.

    A URL stands for all that lies under it too, and `-` for all that was piped in. To bring a source back, mine or
    crawl it again; to keep it out, take it out of the job too.
    """
    from yinyi.jobs.reports.report import count_line
    from yinyi.jobs.steps.forgetting import forget

    forgotten = forget(sources, db=db, missing=missing, dry_run=dry_run)
    counts = {
        "files": len(forgotten.files),
        "crawled pages": forgotten.pages,
        "records of other files": forgotten.records,
        "mentions": forgotten.mentions,
        "entries with no other evidence": forgotten.entries,
    }
    lines = [count_line(count, name) for name, count in counts.items() if count]
    heading = "Would forget:" if dry_run else "Forgot:"
    listed = forgotten.files if dry_run else []
    click.echo("\n".join([heading, *lines, *listed] if lines else ["There is nothing to forget."]).encode())
    for path, copy in forgotten.copies.items():
        log.warning("The evidence of %s stays, because %s is the same file.", path, copy)
