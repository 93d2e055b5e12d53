"""Finding mined files that were renamed, or moved with their project, so that their evidence follows them.

A file that is mined under its new name is known by its content. One that is not is known by its stamp, which a rename
keeps and a copy does not.
"""

# There may be a million paths, and making a Path costs more than asking the disk.
# ruff: noqa: PTH100, PTH110, PTH112, PTH116, PTH118, PTH119, PTH120

import os
import re
import socket
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from sqlalchemy import Connection, Engine, select, update

from yinyi.db.crawl.schema import runs
from yinyi.db.engine.transactions import writing
from yinyi.db.lexicon.files import KnownFile, known_files, move_files
from yinyi.db.schema import clock

_BACKUP = re.compile(r"^[.#]|(?:~|\.(?:bak|orig|old|tmp))$", re.IGNORECASE)
"""What editors rename a file to, before they write its new version."""
_CLUES = 20
"""How many new paths are tried for the folder that they may have come from."""
_FARTHER_ENTRIES = 50_000
"""How many files a run looks at beyond the old folders of the lost ones, and the folders directly under those."""

Move = tuple[str, str]
"""A folder's old and new paths, each with a separator at its end."""


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Where the known files are now."""

    files: list[KnownFile]
    """Every known file, under its present path."""
    moved: dict[KnownFile, KnownFile]
    missing: list[KnownFile]


def machine_of(engine: Engine) -> str:
    """What tells this machine's files from those of others that share the database."""
    return "" if engine.dialect.name == "sqlite" else socket.gethostname()


def stamp_of(path: str) -> str | None:
    """A file's inode and time. None if it is gone, and empty if it may not be looked at."""
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return ""
    return f"{status.st_ino:x} {status.st_mtime_ns:x}"


def locate_files(engine: Engine, given: Collection[str] = (), job_file: str | None = None) -> Whereabouts:
    """Look for every known file of this machine. The paths `given` to a run are clues to where they went."""
    here = ("", machine_of(engine))
    with engine.connect() as connection:
        known = known_files(connection)
        moves = list(_project_moves(connection, job_file))
    stamps = ((each, stamp_of(each.path)) for each in known if each.machine in here)
    astray = {each: stamp for each, stamp in stamps if stamp is None or stamp != each.stamp}
    gone = [each for each, stamp in astray.items() if stamp is None]
    if gone:
        moves += _folder_moves(gone, sorted(set(given) - {each.path for each in known}))
    moved, missing, neighbourhood = {}, [], _Neighbourhood()
    for each, stamp in astray.items():
        path = each.path if stamp is not None else _follow(each.path, moves)
        if each.stamp and stamp_of(path) != each.stamp:
            path = neighbourhood.find(each.stamp, os.path.dirname(path)) or path
        if path != each.path:
            moved[each] = each._replace(path=path)
        if stamp_of(path) is None:
            missing.append(moved.get(each, each))
    return Whereabouts([moved.get(each, each) for each in known], moved, missing)


def save_whereabouts(engine: Engine, whereabouts: Whereabouts) -> None:
    with writing(engine, durable=False) as connection:
        move_files(connection, whereabouts.moved)
        if home := _home(engine):
            connection.execute(update(clock).values(home=home))


def _home(engine: Engine) -> str:
    return os.path.dirname(os.path.abspath(str(engine.url.database))) if engine.dialect.name == "sqlite" else ""


def _project_moves(connection: Connection, job_file: str | None) -> Iterator[Move]:
    """The moves of the folders that hold the SQLite file and the job file, since the last run."""
    homes = [(connection.scalar(select(clock.c.home)), _home(connection.engine))]
    if job_file:
        folder, name = os.path.split(job_file)
        jobs = connection.scalars(select(runs.c.job).where(runs.c.job.endswith(os.sep + name, autoescape=True)))
        homes += [(os.path.dirname(job), folder) for job in sorted(set(jobs)) if not os.path.exists(job)]
    return ((os.path.join(old, ""), os.path.join(new, "")) for old, new in homes if old and new and old != new)


def _folder_moves(gone: Sequence[KnownFile], new_paths: Sequence[str]) -> list[Move]:
    """The folders that have moved: a new path ends like a lost one, and some file has arrived with its stamp."""
    by_name = defaultdict(list)
    for each in gone:
        by_name[os.path.basename(each.path)].append(each.path)
    clues = islice((path for path in new_paths if os.path.basename(path) in by_name), _CLUES)
    suggested = {_widest_move(by_name[os.path.basename(new)], new) for new in clues}
    return [move for move in sorted(suggested) if any(_has_arrived(each, *move) for each in gone)]


def _widest_move(old_paths: Sequence[str], new: str) -> Move:
    """Of the moves that would bring one of some files to a new path, that of the outermost folder."""
    return min((_move(old, new) for old in old_paths), key=lambda move: len(move[1]))


def _has_arrived(file: KnownFile, old: str, new: str) -> bool:
    return bool(file.stamp) and file.path.startswith(old) and stamp_of(new + file.path.removeprefix(old)) == file.stamp


def _move(old: str, new: str) -> Move:
    while os.path.basename(old) == os.path.basename(new) != "":
        old, new = os.path.dirname(old), os.path.dirname(new)
    return os.path.join(old, ""), os.path.join(new, "")


def _follow(path: str, moves: Sequence[Move]) -> str:
    """Where a file that is gone would be, if its folder has moved."""
    places = [new + path.removeprefix(old) for old, new in moves if path.startswith(old)]
    if not os.path.isdir(os.path.dirname(path)):
        return next((place for place in places if os.path.isdir(os.path.dirname(place))), path)
    return next(filter(os.path.exists, places), path)


class _Neighbourhood:
    """The files around those that have gone, by inode. No folder is listed twice."""

    def __init__(self) -> None:
        self._paths: dict[str, str] = {}
        self._inner: dict[str, list[str]] = {}
        self._searched: set[str] = set()
        self._exhausted: set[str] = set()
        self._allowance = _FARTHER_ENTRIES

    def find(self, stamp: str, folder: str) -> str | None:
        """Where a file of this folder is now: under it, or under the folder above, nearest first."""
        inode = stamp.partition(" ")[0]
        if folder not in self._searched:
            self._searched.add(folder)
            for inner in self._list(folder):
                self._list(inner)
        for root in (folder, os.path.dirname(folder)):
            waiting = deque(() if root in self._exhausted else [root])
            while waiting and self._allowance > 0 and inode not in self._paths:
                known = len(self._paths)
                waiting += self._list(waiting.popleft())
                self._allowance -= 1 + len(self._paths) - known
            if not waiting:
                self._exhausted.add(root)
        path = self._paths.get(inode)
        return path if path and stamp_of(path) == stamp else None

    def _list(self, folder: str) -> list[str]:
        """Take in a folder's files, and give the folders in it."""
        if folder not in self._inner:
            entries = _entries(folder)
            self._inner[folder] = [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
            self._paths |= {f"{entry.inode():x}": entry.path for entry in entries}
        return self._inner[folder]


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with suppress(OSError):
        return [entry for entry in os.scandir(folder) if not _BACKUP.search(entry.name)]
    return []
