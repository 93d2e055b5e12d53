"""Finding a job's mistakes before it starts, and not after a night of crawling."""

import os
from pathlib import Path

from yinyi.errors import InputError
from yinyi.jobs.job import Job


def check_job(job: Job) -> None:
    if job.crawl.seeds:
        from yinyi.crawler.seeds import parse_seed

        for seed in job.crawl.seeds:
            parse_seed(seed)
    if job.model and not job.model.is_file():
        raise InputError(f"{job.model}: no such model file")
    if job.exports:
        from yinyi.jobs.exporting import check_export

        for export in job.exports:
            check_export(export)
    outputs = [path for path in (job.report, *(export.path for export in job.exports)) if path]
    taken = [Path(name).resolve() for name in (job.db, job.file, job.model, *job.files) if name]
    for path in outputs:
        if path.resolve() in taken:
            raise InputError(f"{path}: the job already reads or writes this file")
        taken.append(path.resolve())
    for path in outputs:
        _check_writable(path)


def _check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path}: a folder, where a file is to be written")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot make its folder: {error.strerror}") from None
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"{path}: its folder is not writable")
