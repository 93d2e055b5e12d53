"""Finding a job's mistakes before it starts, and not after a night of crawling."""

import io
import os
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Engine

from yinyi.documents.atomic import is_database
from yinyi.documents.streams.files import list_files
from yinyi.errors import InputError
from yinyi.jobs.config.job import Export, Job


def check_job(job: Job) -> None:
    if job.crawl.seeds:
        from yinyi.crawler.seeds import parse_seed

        for seed in job.crawl.seeds:
            parse_seed(seed)
    if job.model and not job.model.is_file():
        raise InputError(f"{job.model}: no such model file")
    if job.files:
        list_files(job.files)
    if paths := [export.path for export in job.exports if export.path and not export.format]:
        from yinyi.lexicons.exports.export import format_of

        for path in paths:
            format_of(path)
    outputs = [path for path in (job.report, *(export.path for export in job.exports)) if path]
    taken = [Path(name).resolve() for name in (job.db, job.file, job.model, *job.files) if name]
    for path in outputs:
        if path.resolve() in taken:
            raise InputError(f"{path}: the job already reads or writes this file")
        taken.append(path.resolve())
    for path in outputs:
        _check_writable(path)


def rehearse_export(engine: Engine, export: Export) -> None:
    """Try an export with no entries, to find an unknown format, a missing extra, or options that do not fit."""
    from yinyi.lexicons.exports.export import format_of, write_export
    from yinyi.lexicons.exports.overwriting import check_destination
    from yinyi.lexicons.query.selection import Selection

    if export.path:
        check_destination(engine, export.path)
    format = export.format or (format_of(export.path) if export.path else "tsv")
    write_export(engine, io.BytesIO(), format, replace(export.selection or Selection(), run=0), export.layout)


def _check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path}: a folder, where a file is to be written")
    if is_database(path):
        raise InputError(f"{path}: a database; name another file to write")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot make its folder: {error.strerror}") from None
    if not os.access(path if path.is_char_device() else path.parent, os.W_OK):
        raise InputError(f"{path}: its folder is not writable")
