"""Options that several commands share."""

from pathlib import Path

import click

from yinyi.errors import InputError
from yinyi.jobs.config.cores import all_cores
from yinyi.text.scripts import language_code


def typed_name(argument: str) -> str:
    """A name from the command line. Bytes that the locale could not decode must be UTF-8."""
    stored = argument.encode("utf-8", "surrogateescape")
    try:
        return stored.decode()
    except UnicodeDecodeError:
        raise InputError(f"the argument {stored!r} is neither in the locale's encoding nor in UTF-8") from None


def _language_code(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    return None if value is None else language_code(value)


def _in_a_folder(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    return path


db_option = click.option("--db", default="yinyi.db", metavar="DB", help="A SQLite file, or a SQLAlchemy URL.")
optional_db_option = click.option(
    "--db", metavar="DB", show_default="yinyi.db, if it is there", help="A SQLite file, or a SQLAlchemy URL."
)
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
    callback=_in_a_folder,
    help="The model file to write.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address, such as tcp://10.0.0.5:8786."
)
