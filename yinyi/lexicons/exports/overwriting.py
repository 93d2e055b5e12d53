"""What an export must not replace: a database, or a good export that it falls far short of for no known reason."""

import logging
import re
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Engine, exists, func, select

from yinyi.db.crawl.schema import runs
from yinyi.db.schema import entries, former_states, steps
from yinyi.documents.atomic import is_database
from yinyi.errors import InputError, YinyiError
from yinyi.lexicons.exports.changes import Changes
from yinyi.lexicons.query.selection import Selection

FEW_ENTRIES = 5
"""To lose fewer than this is ordinary, unless they were all that there was."""

_SIDE_FILE = re.compile("-(wal|shm|journal)$")
_NOISE = 8
"""By how many bytes two empty workbooks may differ."""
log = logging.getLogger(__name__)


class ShrunkExportError(YinyiError):
    """An export was not written, and the larger one before it is kept."""


def check_destination(engine: Engine, path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path}: a folder; name the file to write")
    database = Path(_SIDE_FILE.sub("", str(path.resolve())))
    if is_database(database):
        is_own = engine.dialect.name == "sqlite" and database.samefile(str(engine.url.database))
        raise InputError(f"{path}: {'the database itself' if is_own else 'a database'}; name another file to write")


def check_shrinkage(
    connection: Connection, path: Path, selection: Selection, written: int, size: int, *, unattended: bool
) -> None:
    """Raise if a new export of `written` entries and `size` bytes should not take the place of the file at `path`.

    The lexicon knows what the filters gave when that file was written, and what took each entry away since.
    """
    old = path.stat()
    then = Changes(selection, old.st_mtime_ns // 1000)
    gone = (entries.c.changed_at > then.since) & then.passed_then() & selection.condition().is_not(True)
    removed, lost = connection.execute(select(func.count(), func.count().filter(~_explained(then))).where(gone)).one()
    is_emptied, is_halved = not written and old.st_size > size + _NOISE, size < old.st_size / 2
    if lost > written + removed - lost and (lost >= FEW_ENTRIES or not written):
        why = f"{lost:,} of its entries have lost their evidence"
    elif removed > lost or not (is_emptied or is_halved):
        return
    elif is_emptied:
        why = "no entry passes the filters"
    elif unattended and not connection.scalar(select(exists().where(entries.c.added_at <= then.since))):
        why = "it is older than this database"
    else:
        log.warning("%s: replaced by an export of under half its size. Have the filters changed?", path)
        return
    remedy = "delete the file" if unattended else "give --force"
    raise ShrunkExportError(
        f"{path}: kept as it was, since the new export has only {written:,} entries: {why}. If that is right, {remedy}."
    )


def _explained(changes: Changes) -> ColumnElement[bool]:
    """The test for entries that a verdict or `forget` has changed, or that have risen out of the selection."""
    state = former_states.alias()
    by_verdict = state.c.until.in_(select(steps.c.at).where(steps.c.at > changes.since))
    during_run = state.c.until.between(runs.c.started * 1e6, runs.c.finished * 1e6)
    by_forget = exists().where(runs.c.command == "forget", during_run).correlate(state)
    has_risen = (entries.c.score > state.c.score) & (entries.c["count"] >= state.c["count"])
    own = (state.c.entry_id == entries.c.id) & (state.c.until > changes.since)
    return exists().where(own, by_verdict | by_forget | (has_risen & changes.selection.condition(state)))
