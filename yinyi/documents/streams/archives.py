"""The files in a zip or a tar archive, each as a stream."""

import errno
import re
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from types import SimpleNamespace
from typing import IO, Any, BinaryIO, cast

from yinyi.documents.document import CUT_OFF, SkippedError
from yinyi.documents.encodings import decoded, given_encoding
from yinyi.documents.readers.formats import package_format
from yinyi.documents.streams.compression import BOUNDED_METHODS, NOT_DEFLATED, Inflation
from yinyi.documents.streams.files import is_unwanted
from yinyi.documents.streams.opening import LARGEST_PACKAGE, StoredBytes, joined, public_name

Member = tuple[str, BinaryIO]
"""A file's name and content, which must be read before the next is asked for."""

_UTF_8_NAME, _ENCRYPTED = 0x800, 0x1
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, struct.error, EOFError, RuntimeError, ValueError)
_CONTROL = re.compile(r"[\0-\x1f]")


def tar_members(stored: StoredBytes, inflation: Inflation) -> Iterator[Member]:
    stream: Any = SimpleNamespace(read=lambda _: next(stored.chunks, b""))
    with _damage_reported(stored.name), tarfile.open(fileobj=stream, mode="r|") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined] # It would keep every header.
            name = _member_name(stored.name, member.name)
            if member.isfile() and not _is_unwanted_path(member.name):
                yield name, cast(BinaryIO, _Member(archive.extractfile(member), name, inflation))


def files_in_archive(data: bytes, name: str) -> Iterator[tuple[str, bytes]]:
    """The path and the content of each file in a zip or a tar in memory. Any other file is one, with no path."""
    stored, inflation = StoredBytes(BytesIO(data), name), Inflation(name, lambda: len(data))
    members: Iterator[Member | SkippedError]
    if data[257:262] == b"ustar":
        members = tar_members(stored, inflation)
    elif data.startswith(b"PK\3\4") and not package_format(name, set((archive := opened_zip(stored)).namelist())):
        members = zip_members(archive, stored, inflation, given_encoding())
    else:
        yield "", data
        return
    for member in members:
        if isinstance(member, SkippedError):
            raise member
        path, content = member
        yield path.removeprefix(f"{name}/"), joined(iter(partial(content.read, 1 << 20), b""), path, LARGEST_PACKAGE)


def opened_zip(stored: StoredBytes) -> zipfile.ZipFile:
    """Open a zip. Its directory is at its end, so one that cannot be sought in is taken into memory."""
    in_place = not stored.compression and stored.file.seekable()
    file = stored.file if in_place else BytesIO(joined(stored.chunks, stored.name, LARGEST_PACKAGE))
    with _damage_reported(stored.name):
        return zipfile.ZipFile(file)


def zip_members(
    archive: zipfile.ZipFile, stored: StoredBytes, inflation: Inflation, encoding: str | None
) -> Iterator[Member | SkippedError]:
    for member, path in zip(archive.infolist(), _paths(archive, stored.name, encoding), strict=True):
        name = _member_name(stored.name, path)
        if member.is_dir() or _is_unwanted_path(path):
            continue
        if member.flag_bits & _ENCRYPTED:
            yield SkippedError(name, "locked with a password")
        elif member.compress_type not in BOUNDED_METHODS:
            yield SkippedError(name, NOT_DEFLATED, "unpack the archive first")
        else:
            try:
                with _damage_reported(name):
                    content = archive.open(member)
            except SkippedError as error:
                yield error
                continue
            stored.position = max(stored.position, min(member.header_offset + member.compress_size, archive.start_dir))
            with content:
                yield name, cast(BinaryIO, _Member(content, name, inflation))


def _paths(archive: zipfile.ZipFile, name: str, encoding: str | None) -> list[str]:
    """The names of a zip's files. Windows writes them in its own code page, which Python takes for CP437."""
    unmarked = (member.filename for member in archive.infolist() if not member.flag_bits & _UTF_8_NAME)
    legacy = [path for path in unmarked if not path.isascii()]
    paths: dict[str, str] = {}
    with suppress(ValueError):
        if legacy:
            recoded = decoded("\n".join(legacy).encode("cp437"), name, encoding)
            paths = dict(zip(legacy, recoded.split("\n"), strict=True))
    return [paths.get(path, path) for path in archive.namelist()]


def _is_unwanted_path(path: str) -> bool:
    return any(map(is_unwanted, path.removeprefix("./").split("/")))


def _member_name(archive: str, path: str) -> str:
    return f"{archive}/{public_name(_CONTROL.sub(' ', path[:1000].removeprefix('./')))}"


class _Member:
    """A file in an archive. What it gives counts towards the archive's inflation."""

    def __init__(self, content: IO[bytes] | None, name: str, inflation: Inflation) -> None:
        self._content, self._name, self._inflation = content or BytesIO(), name, inflation

    def seekable(self) -> bool:
        return False

    def read(self, size: int) -> bytes:
        with _damage_reported(self._name):
            return self._inflation.counted(self._content.read(size))


@contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    """Report damage as costing the file. A failure of the disk or the network is passed on, and stops the run."""
    try:
        yield
    except SkippedError:
        raise
    except _DAMAGE as error:
        raise SkippedError(name, CUT_OFF, str(error)) from error
    except OSError as error:
        if error.errno != errno.EINVAL:  # A wrong offset in a zip's directory.
            raise
        raise SkippedError(name, CUT_OFF, str(error)) from error
