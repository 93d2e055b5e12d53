"""From what the user names (files, folders, URLs, patterns, standard input) to a list of files."""

# There may be a million paths, and making a Path costs more than asking the disk.
# ruff: noqa: PTH100, PTH110, PTH113, PTH116, PTH117, PTH207

import hashlib
import logging
import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from glob import iglob
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, cast

from yinyi.documents.encodings import given_encoding
from yinyi.documents.streams.opening import (
    STANDARD_INPUT,
    is_url,
    is_web,
    open_stored,
    public_name,
    read_bytes,
    read_chunk,
    remote_errors,
    remote_path,
)
from yinyi.errors import InputError

if TYPE_CHECKING:
    from yinyi.documents.streams.http import HttpFile

_UNWANTED = re.compile(
    r"^\.|^~\$|^__MACOSX$|\.(?:css|js|map|png|jpe?g|gif|webp|svg|ico|woff2?|[to]tf|eot|mp[34]|webm|db(?:-\w+)?|paths(?:\.gz)?)$",
    re.IGNORECASE,
)
COMMON_CRAWL = "https://data.commoncrawl.org/"

_LIST_OF_PATHS = re.compile(r"\.paths(?:\.gz)?(?:\?.*)?$")
_CHECKSUMS = {"etag", "md5hash", "content-md5", "digest", "sha256", "mtime", "lastmodified", "last-modified"}
log = logging.getLogger(__name__)


class File(NamedTuple):
    source: str
    size: int | None
    """Its bytes as stored. None for standard input, a pipe, or a response of unknown length."""
    encoding: str | None = None
    """The encoding that the user gave. It travels with the file, since workers know nothing of the command."""


def list_files(sources: Sequence[str]) -> Iterator[File]:
    """Every file, in a stable order. A source that does not exist is reported before any is read."""
    named = [_named(str(source)) for source in dict.fromkeys(sources or [STANDARD_INPUT])]
    encoding = given_encoding()
    return (file._replace(encoding=encoding) if encoding else file for files in named for file in files)


def is_unwanted(name: str) -> bool:
    """Whether a file or a folder is hidden, or holds no prose: an image, a font, a script, a database."""
    return bool(_UNWANTED.search(name))


def total_size(files: Sequence[File]) -> int | None:
    sizes = [file.size for file in files]
    return None if None in sizes else sum(filter(None, sizes))


def content_hash(file: File) -> str | None:
    """What tells that a file has changed. A URL is not downloaded for it if its server gives a checksum or a time."""
    name, encoding = public_name(file.source), [file.encoding.encode()] if file.encoding else []
    if is_url(file.source):
        size, checksums = _remote_facts(file.source)
        if checksums:
            return hash_of([repr((name, size, checksums)).encode(), *encoding])
    elif file.size is None:
        return None
    with open_stored(file.source) as stream:
        return hash_of(chain(iter(partial(read_chunk, stream, name), b""), encoding))


def hash_of(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()[:32]


def _named(source: str) -> Iterator[File]:
    if source == STANDARD_INPUT:
        return iter([File(source, None)])
    if _LIST_OF_PATHS.search(source) and (is_url(source) or os.path.isfile(source)):
        return iter(_listed(source))
    if is_url(source):
        return iter(_remote(source))
    try:
        status = os.stat(source)
    except OSError as error:
        # Job files and Windows shells pass patterns on as they are.
        if matches := sorted(iglob(source, recursive=True)):
            return list_files([match for match in matches if os.path.isfile(match)] or matches)
        raise InputError(f"{public_name(source)}: {error.strerror}") from error
    if stat.S_ISDIR(status.st_mode):
        return _folder(source)
    return iter([File(source, status.st_size if stat.S_ISREG(status.st_mode) else None)])


def with_size(file: File) -> File:
    """A file with the size that its server gives, if a list named it and the server was not asked then."""
    return file._replace(size=_remote_facts(file.source)[0]) if file.size is None and is_url(file.source) else file


def _listed(source: str) -> list[File]:
    """The files in a list such as Common Crawl's `warc.paths.gz`. No server is asked about them yet."""
    paths = dict.fromkeys(filter(None, map(str.strip, os.fsdecode(read_bytes(source)).lstrip("\ufeff").splitlines())))
    places = (_listed_place(path, source) for path in paths)
    return [file for place in places for file in ([File(place, None)] if is_url(place) else _named(place))]


def _listed_place(path: str, source: str) -> str:
    """Where a listed file is. Its path counts from the root of the list's crawl, or else from the list's folder."""
    if is_url(source) and is_url(path) and not is_web(path):
        raise InputError(f"{public_name(source)}: a remote list may not name {public_name(path)}")
    if is_url(path) or (os.path.isabs(path) and not is_url(source)):
        place = path
    else:
        location = source.partition("?")[0] if is_url(source) else os.path.abspath(source).replace(os.sep, "/")
        root, is_inside, _ = location.rpartition(f"/{path.partition('/')[0]}/")
        place = f"{root if is_inside else location.rpartition('/')[0]}/{path.lstrip('/')}"
    if _LIST_OF_PATHS.search(place):
        raise InputError(f"{public_name(source)}: a list may not name another list ({public_name(path)})")
    is_elsewhere = path.startswith("crawl-data/") and not is_url(place) and not os.path.exists(place)
    return COMMON_CRAWL + path if is_elsewhere else place


def _folder(folder: str) -> Iterator[File]:
    """The files under a folder. Links to folders are not followed, since they can form a loop."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        log.warning("Skipped %s: %s", public_name(folder), error.strerror)
        return
    for entry in entries:
        if not is_unwanted(entry.name):
            if entry.is_dir(follow_symlinks=False):
                yield from _folder(entry.path)
            elif entry.is_file():
                yield File(entry.path, entry.stat().st_size)


def _remote_facts(url: str) -> tuple[int | None, list[tuple[str, str]]]:
    """The size of a remote file, and what its server says of its version."""
    if is_web(url):
        with cast("HttpFile", open_stored(url)) as file:
            return file.size, sorted(file.checksums.items())
    file_system, path = remote_path(url)
    with remote_errors(url):
        facts = {key.lower(): value for key, value in file_system.info(path).items()}
    return facts.get("size"), sorted((key, str(facts[key])) for key in facts.keys() & _CHECKSUMS if facts[key])


def _remote(url: str) -> list[File]:
    file_system, path = (None, "") if is_web(url) else remote_path(url)
    if not (file_system and ("*" in path or file_system.isdir(path))):
        return [File(url, _remote_facts(url)[0])]
    with remote_errors(url):
        found = file_system.glob(path, detail=True) if "*" in path else file_system.find(path, detail=True)
        if not found:
            raise FileNotFoundError(url)
    outer = "".join(url.partition("::")[1:])
    return [
        File(file_system.unstrip_protocol(name) + outer, info["size"])
        for name, info in sorted(found.items())
        if info["type"] == "file" and not is_unwanted(name.rpartition("/")[2])
    ]
