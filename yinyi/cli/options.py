"""Options that several commands share."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from yinyi.errors import InputError
from yinyi.jobs.config.cores import all_cores
from yinyi.text.scripts import language_code

if TYPE_CHECKING:
    from sqlalchemy import Engine


def open_for_command(db: str, *, create: bool = False, migrate: bool = False) -> "Engine":
    """A database that is closed when the command ends, however it ends."""
    from yinyi.db.engine.connection import open_database

    engine = open_database(db, create=create, migrate=migrate)
    click.get_current_context().call_on_close(engine.dispose)
    return engine


def typed_name(argument: str) -> str:
    """A name from the command line. Bytes that the locale could not decode must be UTF-8."""
    stored = argument.encode("utf-8", "surrogateescape")
    try:
        return stored.decode()
    except UnicodeDecodeError:
        raise InputError(f"the argument {stored!r} is neither in the locale's encoding nor in UTF-8") from None


def _language_code(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    return None if value is None else language_code(value)


def _place_for_a_model(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    """Check the output before training, since a slip of the hand would put the model in place of a glossary."""
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    if path.is_file() and path.stat().st_size and not _is_model(path):
        raise InputError(f"{path}: not replaced, as it is not a model; name another file, such as house.npz")
    return path


def _is_model(path: Path) -> bool:
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(path) as archive:
            return all(name.endswith(".npy") for name in archive.namelist())
    except BadZipFile:
        return False


def files_or_pipe(files: Sequence[str], db: str | None) -> Sequence[str]:
    """The files of a command that may learn from a lexicon instead."""
    from yinyi.documents.streams.opening import is_piped_in

    if files or db:
        return files
    if not is_piped_in():
        raise click.UsageError("Give a FILE, or a lexicon with --db.")
    return ["-"]


def is_job_file(argument: str) -> bool:
    return argument.lower().endswith(".toml") and "://" not in argument


def _database(context: click.Context, parameter: click.Parameter, db: str | None) -> str | None:
    """The database that --db names. A job file stands for its database."""
    if not (db and is_job_file(db)):
        return db
    from yinyi.jobs.config.job_file import load_job

    return load_job(db).db


_DB_HELP = "A SQLite file, a PostgreSQL URL, or a job file for its database."
any_db_option = partial(click.option, "--db", callback=_database, metavar="DB", help=_DB_HELP)
db_option = any_db_option(default="yinyi.db")
optional_db_option = any_db_option(show_default="yinyi.db, if it is there")
region_option = click.option("--region", metavar="cn|tw|hk", help="Whose spellings and script the Chinese is to have.")
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    default=all_cores,
    show_default="all cores",
    metavar="N",
    help="How many cores to use.",
)
lang_option = click.option(
    "--lang",
    "language",
    callback=_language_code,
    metavar="CODE",
    show_default="Chinese, or what the script shows",
    help="The language of the native side: zh, ko, ja, ru...",
)
model_option = click.option(
    "--model",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A model written by `yinyi train`, in place of the shipped one.",
)
model_output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    callback=_place_for_a_model,
    help="The model file to write.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address, such as tcp://10.0.0.5:8786."
)
