"""`yinyi review`."""

import getpass
import logging
import webbrowser
from pathlib import Path

import click

from yinyi.cli.job_options import stop_on_sigterm
from yinyi.cli.options import db_option, model_option, open_for_command

log = logging.getLogger(__name__)


@click.command("review")
@db_option
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", show_default="8734, or any if that is taken")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Beyond loopback, every request needs the token.")
@click.option(
    "--token",
    envvar="YINYI_REVIEW_TOKEN",
    show_envvar=True,
    show_default="none on loopback, else a random one",
    help="The secret that reviewers must have.",
)
@click.option("--reviewer", metavar="NAME", show_default="your login on loopback", help="Who signs the verdicts.")
@click.option("--open", "open_browser", is_flag=True, help="Open the page in a browser.")
@model_option
def command(
    db: str,
    port: int | None,
    host: str,
    token: str | None,
    reviewer: str | None,
    open_browser: bool,
    model: Path | None,
) -> None:
    """Serve the page on which people verify pairs."""
    from sqlalchemy import Engine

    from yinyi.db.engine.connection import MissingDatabaseError
    from yinyi.review.access import is_loopback
    from yinyi.review.server import review_server

    if reviewer is None and token is None and is_loopback(host):
        reviewer = _login()
    try:
        source: Engine | Path = open_for_command(db)
    except MissingDatabaseError as missing:
        source = missing.path.absolute()
        log.info("There is no %s yet. The first verdict creates it.", missing.path)
        if others := missing.others():
            log.info("To review %s, name it with --db.", others)
    stop_on_sigterm()
    with review_server(source, host, port, token=token, reviewer=reviewer, model=model) as server:
        click.echo(server.url)
        log.info("Open that address to review. Ctrl-C stops the server.")
        if not is_loopback(host):
            log.info("Anyone with the address can give verdicts. It is plain HTTP: keep to a network that you trust.")
        if open_browser:
            webbrowser.open(server.url)
        server.run()


def _login() -> str | None:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return None
