"""Writing a file so that a reader, or a crash, never sees half of it."""

import errno
import glob
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well, with its mode and owner.

    A database or a read-only file is refused, a link is followed, and a device or a pipe is written to as it is.
    """
    old = path.stat() if path.exists() else None
    if old and not stat.S_ISREG(old.st_mode):
        with path.open("wb") as device:
            yield device
        return
    if old and not (old.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    if is_database(path):
        raise FileExistsError(errno.EEXIST, "the file is a database", str(path))
    path = path.resolve()
    _remove_abandoned_drafts(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    nameless = _nameless_file(path.parent, mode)
    try:
        with open(nameless or draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                # Only with a folder's descriptor does Python ask for the link to be followed.
                os.link(f"/proc/self/fd/{nameless}", draft, src_dir_fd=nameless)
        if old:
            with suppress(AttributeError, OSError):  # Windows has no owners, and only root may give a file away.
                os.chown(draft, -1, old.st_gid)
                os.chown(draft, old.st_uid, -1)
            draft.chmod(mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def _nameless_file(folder: Path, mode: int) -> int | None:
    """On Linux, the descriptor of a file that vanishes if the process is killed."""
    with suppress(AttributeError, OSError):
        if Path("/proc/self/fd").is_dir():
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    return None


def _remove_abandoned_drafts(path: Path) -> None:
    """Remove the drafts that killed writers left behind, on systems where a draft needs a name."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        writer = draft.name.removeprefix(f".{path.name}.").removesuffix(".part")
        if writer.isdecimal() and not _is_another_writer(int(writer)):
            with suppress(OSError):
                draft.unlink()


def _is_another_writer(process: int) -> bool:
    if os.name != "posix" or process == os.getpid():
        return False  # Windows itself refuses to remove a file that is open.
    try:
        os.kill(process, 0)
    except (OSError, OverflowError) as error:
        return isinstance(error, PermissionError)
    return True
