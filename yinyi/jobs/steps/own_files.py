"""Telling what yinyi itself wrote into a folder that it mines. An export would count every pair again, each night."""

import logging
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Engine, select

from yinyi.db.lexicon.files import place_of
from yinyi.db.schema import bookmarks
from yinyi.documents.streams.files import File
from yinyi.jobs.config.job import Job

_OUTPUT_STREAMS = (1, 2)
_BESIDE_THE_DATABASE = r"(?:-(?:wal|shm|journal|lock-\w+)|\.\d{4}\.(?:backup|part))?"
_EXPORT_ENDINGS = (".tsv", ".csv", ".jsonl", ".json", ".tmx", ".tbx", ".xlsx")
_HEAD_BYTES = 4096
_FIELDS = rb"[^\n]*?".join(rb'(?<![^\t,">\xbf])%b[\t,"<]' % name for name in (b"latin", b"native", b"score", b"origin"))
_OUR_HEAD = re.compile(
    rb'\A[^\n]*?%b|creationtool="yinyi"|<sourceDesc><p>yinyi |\A\{\s*"run": [^{]*"pages": \{' % _FIELDS
)
"""The headings of a table of pairs, the header of TMX or TBX, or the start of a report."""
log = logging.getLogger(__name__)


def earlier_exports(job: Job, listed: Mapping[str, File]) -> set[str]:
    """The places of the exports and reports among these files. A file that is given alone is always mined."""
    if {place_of(source) for source in job.files} == listed.keys() and len(listed) == 1:
        return set()
    suspects = (place for place, file in listed.items() if place.endswith(_EXPORT_ENDINGS) and file.size)
    return {place for place in suspects if _OUR_HEAD.search(_head(place))}


def own_files(job: Job, engine: Engine, listed: Mapping[str, File]) -> set[str]:
    """The places of this job's outputs, messages, job file and database among these files."""
    with engine.connect() as connection:
        by_hand = connection.scalars(select(bookmarks.c.destination)).all()
    paths = (job.file, job.report, job.model, *(export.path for export in job.exports), *by_hand, *_OUTPUT_STREAMS)
    statuses = [status for path in paths if path and (status := _status(path))]
    sizes = {status.st_size for status in statuses}
    suspects = ((place, _status(place)) for place, file in listed.items() if file.size in sizes)
    found = {place for place, status in suspects if status and any(os.path.samestat(status, own) for own in statuses)}
    if engine.dialect.name == "sqlite":
        database = re.compile(re.escape(place_of(str(engine.url.database))) + _BESIDE_THE_DATABASE)
        found.update(filter(database.fullmatch, listed))
    for place in sorted(found.intersection(map(place_of, job.files))):
        log.warning("%s is not mined, because this job writes it or runs by it.", place)
    return found


def _status(file: Path | str | int) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return os.stat(file)  # noqa: PTH116
    return None


def _head(path: str) -> bytes:
    """The start of a local file, or of a workbook's first sheet."""
    from zipfile import BadZipFile, ZipFile

    with suppress(OSError, BadZipFile, KeyError), Path(path).open("rb") as file:
        if not path.endswith(".xlsx"):
            return file.read(_HEAD_BYTES)
        with ZipFile(file) as workbook, workbook.open("xl/worksheets/sheet1.xml") as sheet:
            return sheet.read(2 * _HEAD_BYTES).replace(b"\n", b" ")
    return b""
