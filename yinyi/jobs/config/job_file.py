"""Job files. Their keys are the options of `yinyi run`, and their paths are relative to the file."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from yinyi.crawler.plan import Outlet, Plan
from yinyi.crawler.seeds import parse_seed
from yinyi.db.engine.location import without_password
from yinyi.documents.readers.plain_text import read_text
from yinyi.errors import InputError
from yinyi.jobs.config.job import Export, Job
from yinyi.jobs.config.quantities import parse_duration, parse_size
from yinyi.jobs.config.toml_table import (
    Reader,
    flag,
    number,
    read_table,
    tables,
    text,
    texts,
    whole_number,
    word,
)
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.selection import Selection
from yinyi.text.scripts import language_code

TEMPLATE = Path(__file__).with_name("job_template.toml")
LARGEST_FILE = 10_000_000


def _language(value: Any) -> str:
    return language_code(text(value))


_EXPORT_OPTIONS = (*Selection.option_keys(), *Layout.option_keys())
_OUTLET: dict[str, Reader] = {"pattern": text, "name": text, "region": word}


def load_job(path: Path | str) -> Job:
    """Raises `InputError`, naming the file, the key and the cause."""
    path = Path(path)
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise InputError(f"{path}: larger than the {LARGEST_FILE // 10**6} MB that a job file may be")
    source = read_text(str(path))
    try:
        return _job(tomllib.loads(source), path.resolve())
    except tomllib.TOMLDecodeError as error:
        hint = "; write a pattern or a Windows path in 'single quotes'" if "\\" in str(error) else ""
        raise InputError(f"{path}: not valid TOML: {error}{hint}") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply for a job file") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _job(table: Mapping[str, Any], file: Path) -> Job:
    elsewhere = dict.fromkeys([*_EXPORT_OPTIONS, "path", "format"], "it belongs under [[export]]")
    elsewhere |= dict.fromkeys(_OUTLET, "it belongs under [[source]]")
    values = read_table(table, _readers(file.parent), elsewhere)
    values["outlets"], values["exports"] = values.pop("source", ()), values.pop("export", ())
    plan = Plan(**{field.name: values.pop(field.name) for field in fields(Plan) if field.name in values})
    if not (plan.seeds or values.get("files")):
        raise InputError("there is nothing to do: give seeds, files or both")
    return Job(crawl=plan, file=file, **{"db": str(file.with_name("yinyi.db")), **values})


def _readers(folder: Path) -> dict[str, Reader]:
    path, address = partial(_path, folder), partial(_address, folder)
    readers: dict[str, Reader] = {
        "seeds": _seeds,
        "files": lambda value: tuple(map(address, texts(value))),
        "db": address,
        "include": texts,
        "exclude": texts,
        "follow_external": flag,
        "sitemaps": flag,
        "max_depth": whole_number,
        "max_pages": whole_number,
        "max_body": lambda value: parse_size(str(value)),
        "delay": _duration,
        "timeout": _duration,
        "time_budget": _duration,
        "revisit": word,
        "contact": text,
        "model": path,
        "language": _language,
        "jobs": whole_number,
        "scheduler": text,
        "schedule": _schedule,
        "report": path,
    }
    misplaced = dict.fromkeys(readers, "it belongs at the top of the file, above the first [[table]]")
    readers["source"] = tables(partial(_outlet, misplaced))
    readers["export"] = tables(partial(_export, folder, misplaced))
    return readers


def _outlet(misplaced: Mapping[str, str], table: Mapping[str, Any]) -> Outlet:
    values = read_table(table, _OUTLET, misplaced)
    if "pattern" not in values or len(values) == 1:
        raise InputError("needs a pattern, and a name, a region or both")
    return Outlet(**values)


def _export(folder: Path, misplaced: Mapping[str, str], table: Mapping[str, Any]) -> Export:
    as_written: dict[str, Reader] = dict.fromkeys(_EXPORT_OPTIONS, lambda it: it)
    values = read_table(table, {"path": partial(_path, folder), "format": word, **as_written}, misplaced)
    if "path" not in values:
        raise InputError("needs a path")
    return Export(values["path"], values.get("format"), Selection.among(values), Layout.among(values))


def _seeds(value: Any) -> tuple[str, ...]:
    for seed in (seeds := texts(value)):
        parse_seed(seed)
    return seeds


def _duration(value: Any) -> float:
    return parse_duration(value) if isinstance(value, str) else number(value)


def _schedule(value: Any) -> str:
    from yinyi.jobs.config.cron import cron_trigger

    cron_trigger(expression := text(value))
    return expression


def _path(folder: Path, value: Any) -> Path:
    return folder / os.path.expanduser(text(value))  # noqa: PTH111 (pathlib raises for an unknown user)


def _address(folder: Path, value: Any) -> str:
    """A path or a URL."""
    written = text(value)
    if written.startswith("sqlite:///"):
        return str(_path(folder, written.removeprefix("sqlite:///")))
    return written if "://" in written or without_password(written) != written else str(_path(folder, written))
