"""`yinyi status`."""

import click

from yinyi.cli.options import db_option, open_for_command
from yinyi.cli.output import format_option, print_records


@click.command("status")
@db_option
@click.option("--runs", type=click.IntRange(0, 1000), default=3, metavar="N", help="How many of the latest to show.")
@format_option
def command(db: str, runs: int, format: str) -> None:
    """Show what the database holds, and for the latest runs why pages, links and candidates were dropped."""
    from yinyi.jobs.reports.status import FIELDS, Status

    status = Status.of(open_for_command(db), runs)
    if format == "table":
        click.echo("\n".join(status.lines()).encode())
    else:
        print_records(FIELDS, status.rows(), format)
