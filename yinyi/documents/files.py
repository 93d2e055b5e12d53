"""From what the user names (files, folders, URLs, patterns, standard input) to a list of files."""

import hashlib
import os
import stat
from collections.abc import Iterator, Sequence
from glob import iglob
from typing import NamedTuple

from yinyi.documents.streams import STANDARD_INPUT, is_url, open_stored, public_name, remote_errors, remote_path
from yinyi.errors import InputError

_ASSETS = tuple(
    f".{suffix}"
    for suffix in "css js map png jpg jpeg gif webp svg ico woff woff2 ttf otf eot mp3 mp4 webm db db-wal db-shm".split()  # noqa: SIM905
)
_VERSION_FIELDS = {
    "etag",
    "md5hash",
    "content-md5",
    "digest",
    "sha256",
    "mtime",
    "lastmodified",
    "last-modified",
    "size",
}


class File(NamedTuple):
    source: str
    size: int | None
    """None for what can be read only once: standard input, a pipe, or a response of unknown length."""


def list_files(sources: Sequence[str]) -> Iterator[File]:
    """Every file, in a stable order. A source that does not exist is reported before any is read."""
    named = [_named(str(source)) for source in dict.fromkeys(sources or [STANDARD_INPUT])]
    return (file for files in named for file in files)


def content_hash(file: File) -> str:
    """What tells that a file has changed: its bytes, or for a URL what its server says of them."""
    if not is_url(file.source):
        with open_stored(file.source) as stored:
            digest = hashlib.sha256()
            while chunk := stored.read(1 << 18):
                digest.update(chunk)
        return digest.hexdigest()[:32]
    file_system, path = remote_path(file.source)
    with remote_errors(file.source):
        version = {key.lower(): str(value) for key, value in file_system.info(path).items()}
    known = sorted(item for item in version.items() if item[0] in _VERSION_FIELDS)
    return hashlib.sha256(repr(known).encode()).hexdigest()[:32]


def _named(source: str) -> Iterator[File]:
    if source == STANDARD_INPUT:
        return iter([File(source, None)])
    if is_url(source):
        return iter(_remote(source))
    try:
        status = os.stat(source)  # noqa: PTH116
    except OSError as error:
        # Job files and Windows shells pass patterns on as they are.
        if matches := sorted(iglob(source, recursive=True)):  # noqa: PTH207
            return list_files([match for match in matches if os.path.isfile(match)] or matches)  # noqa: PTH113
        raise InputError(f"{public_name(source)}: {error.strerror}") from error
    if stat.S_ISDIR(status.st_mode):
        return _folder(source)
    return iter([File(source, status.st_size if stat.S_ISREG(status.st_mode) else None)])


def _folder(folder: str) -> Iterator[File]:
    """Links to folders are not followed, since they can form a loop."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if _is_wanted(entry.name):
            if entry.is_dir(follow_symlinks=False):
                yield from _folder(entry.path)
            elif entry.is_file():
                yield File(entry.path, entry.stat().st_size)


def _remote(url: str) -> list[File]:
    file_system, path = remote_path(url)
    with remote_errors(url):
        is_web = url.startswith("http")
        if is_web or not ("*" in path or file_system.isdir(path)):
            return [File(url, file_system.info(path).get("size"))]
        found = file_system.glob(path, detail=True) if "*" in path else file_system.find(path, detail=True)
        if not found:
            raise FileNotFoundError(url)
    outer = "".join(url.partition("::")[1:])
    return [
        File(file_system.unstrip_protocol(name) + outer, info["size"])
        for name, info in sorted(found.items())
        if info["type"] == "file" and _is_wanted(name.rpartition("/")[2])
    ]


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and name != "__MACOSX" and not name.lower().endswith(_ASSETS)
