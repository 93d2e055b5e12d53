"""Job files. Their keys are the options of `yinyi run`, and their paths are relative to the file."""

import os
import re
import time
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any, get_type_hints

from yinyi.crawler.plan import Outlet, Plan
from yinyi.crawler.seeds import parse_seed
from yinyi.db.engine.location import without_password
from yinyi.documents.encodings import files_in
from yinyi.documents.readers.plain_text import read_text
from yinyi.errors import InputError
from yinyi.jobs.config.job import Export, Job
from yinyi.jobs.config.quantities import parse_duration, parse_size
from yinyi.jobs.config.toml_table import from_text, read_keys, read_value, tables
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.selection import Selection
from yinyi.text.scripts import language_code

TEMPLATE = Path(__file__).with_name("job_template.toml")
LARGEST_FILE = 10_000_000

_FULL_WIDTH_SIGNS = tuple("“”‘’「」【】［］＂，、＝：")
_EXPORT_OPTIONS = (*Selection.option_keys(), *Layout.option_keys())
_WORD = from_text(lambda text: text.strip().lower())
_OUTLET = {**get_type_hints(Outlet), "region": _WORD}


def load_job(path: Path | str) -> Job:
    """The job in a TOML file. An `InputError` names the file, the key and the cause."""
    path = Path(path)
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise InputError(f"{path}: larger than the {LARGEST_FILE // 10**6} MB that a job file may be")
    with files_in(None):  # --encoding is for the files that it names.
        source = read_text(str(path))
    try:
        return _job(tomllib.loads(source), path.resolve())
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}{_remedy(str(error), source)}") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply for a job file") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _remedy(complaint: str, source: str) -> str:
    """Advice on the commonest slips in TOML. The line itself is not shown, since it may hold a password."""
    place = re.search(r"at line (\d+), column (\d+)", complaint)
    line = source.split("\n")[int(place[1]) - 1] if place else ""
    rest = line[int(place[2]) - 1 :] if place else ""
    if "\\" in complaint + line:
        return "; write a pattern or a Windows path in 'single quotes'"
    if rest.startswith(_FULL_WIDTH_SIGNS):
        return f"; {rest[0]} is not ASCII: type quotes, commas and brackets with the input method off"
    return '; put text in "quotes"' if complaint.startswith("Invalid value") else ""


def _job(table: Mapping[str, Any], file: Path) -> Job:
    elsewhere = dict.fromkeys([*_EXPORT_OPTIONS, "path", "format"], "it belongs under [[export]]")
    elsewhere |= dict.fromkeys(_OUTLET, "it belongs under [[source]]")
    values = read_keys(table, _kinds(file.parent), elsewhere)
    values["outlets"], values["exports"] = values.pop("source", ()), values.pop("export", ())
    plan = Plan(**{field.name: values.pop(field.name) for field in fields(Plan) if field.name in values})
    for seed in plan.seeds:
        parse_seed(seed)
    if not (plan.seeds or values.get("files")):
        raise InputError("there is nothing to do: give seeds, files or both")
    return Job(crawl=plan, file=file, **{"db": str(file.with_name("yinyi.db")), **values})


def _kinds(folder: Path) -> dict[str, Any]:
    """How to read each key of a job file. They are the fields of `Plan` and `Job`, and most go by their types."""
    path, address = from_text(partial(_path, folder)), from_text(partial(_address, folder))
    kinds: dict[str, Any] = {"seeds": None, "files": None, **get_type_hints(Plan), **get_type_hints(Job)}
    for derived in ("outlets", "crawl", "exports", "file"):
        del kinds[derived]
    kinds |= {"files": lambda value: tuple(map(address, read_value(value, tuple[str, ...])))}
    kinds |= {"db": address, "model": path, "report": path}
    kinds |= {"delay": _duration, "timeout": _duration, "time_budget": _duration, "revisit": _WORD}
    kinds |= {"max_body": lambda value: parse_size(str(value))}
    kinds |= {"language": from_text(language_code), "schedule": from_text(_schedule)}
    misplaced = dict.fromkeys(kinds, "it belongs at the top of the file, above the first [[table]]")
    return kinds | {"source": tables(partial(_outlet, misplaced)), "export": tables(partial(_export, path, misplaced))}


def _outlet(misplaced: Mapping[str, str], table: Mapping[str, Any]) -> Outlet:
    values = read_keys(table, _OUTLET, misplaced)
    if "pattern" not in values or len(values) == 1:
        raise InputError("needs a pattern, and a name, a region or both")
    return Outlet(**values)


def _export(path: Any, misplaced: Mapping[str, str], table: Mapping[str, Any]) -> Export:
    as_written = dict.fromkeys(_EXPORT_OPTIONS, lambda value: value)
    values = read_keys(table, {"path": path, "format": _WORD, **as_written}, misplaced)
    if "path" not in values:
        raise InputError("needs a path")
    return Export(values["path"], values.get("format"), Selection.among(values), Layout.among(values))


def _duration(value: Any) -> float:
    return parse_duration(value) if isinstance(value, str) else float(read_value(value, float))


def _schedule(expression: str) -> str:
    from yinyi.jobs.schedule import next_start

    next_start(expression, time.time())
    return expression


def _path(folder: Path, written: str) -> Path:
    return folder / os.path.expanduser(written)  # noqa: PTH111 (pathlib raises for an unknown user)


def _address(folder: Path, written: str) -> str:
    """A path or a URL."""
    if written.startswith("sqlite:///"):
        return str(_path(folder, written.removeprefix("sqlite:///")))
    return written if "://" in written or without_password(written) != written else str(_path(folder, written))
