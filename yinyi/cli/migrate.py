"""`yinyi migrate`."""

import logging

import click

from yinyi.cli.options import db_option, open_for_command
from yinyi.db.engine.location import without_password
from yinyi.db.engine.versions import REVISION

log = logging.getLogger(__name__)


@click.command("migrate")
@db_option
def command(db: str) -> None:
    """Bring a database up to this release's schema, in one transaction.

    A SQLite file does this by itself, after a backup. Back a PostgreSQL database up first, with pg_dump.
    """
    open_for_command(db, migrate=True)
    log.info("%s is up to date (schema %s).", without_password(db), REVISION)
