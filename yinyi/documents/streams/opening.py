"""Opening a path, a URL or standard input, compressed or not."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain
from typing import Any, BinaryIO, cast

from yinyi.documents.document import SkippedError
from yinyi.documents.streams.compression import compression_of, decompressed
from yinyi.errors import InputError, YinyiError
from yinyi.extras import needs_extra

STANDARD_INPUT = "-"
LARGEST_RECORD = 32 << 20
TOO_LARGE = f"larger than {LARGEST_RECORD >> 20} MB"

_CHUNK_BYTES = 1 << 16
_BUFFER_BYTES = 4096
_URL = re.compile(r"[\w+.-]{2,}(?:://|::.*://)")


def is_url(source: str) -> bool:
    return "://" in source and bool(_URL.match(source))


def public_name(source: str) -> str:
    """What to call a source in results and messages: without a URL's password, or the signature in its query."""
    if is_url(source):
        return re.sub(r"(?<=://)[^/]*@|\?.*(?i:sig|token|key|secret|password|credential)[\w-]*=.*", "", source)
    return (
        source
        if source.isprintable()
        else source.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
    )


def remote_path(url: str) -> tuple[Any, str]:
    """The fsspec file system of a URL, and the path in it."""
    with needs_extra("archives", "Reading a URL"):
        import fsspec
    with remote_errors(url):
        return cast(tuple[Any, str], fsspec.url_to_fs(url))


@contextmanager
def remote_errors(url: str) -> Iterator[None]:
    """Each fsspec back end has errors of its own, and they quote the URL with its secrets."""
    try:
        yield
    except Exception as error:
        raise InputError(f"{public_name(url)}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "not found, or not reachable"
    return " ".join(map(public_name, str(error).replace("'", " ").split())) or type(error).__name__


def open_stored(source: str, *, seeking: bool = False) -> AbstractContextManager[BinaryIO]:
    """The bytes as they are stored."""
    if source == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer)
    if is_url(source):
        file_system, path = remote_path(source)
        # Without a block size, HTTP is one plain request, which works on servers that do not serve ranges.
        options = {"block_size": 0} if source.startswith("http") and not seeking else {}
        with remote_errors(source):
            return cast(BinaryIO, file_system.open(path, "rb", **options))
    try:
        return open(source, "rb", _BUFFER_BYTES)  # noqa: PTH123 (making a Path costs as much as reading a page)
    except OSError as error:
        raise SkippedError(public_name(source), str(error.strerror)) from error


def read_bytes(source: str, limit: int = 512 << 20) -> bytes:
    """A whole file, decompressed."""
    with open_stored(source) as file:
        return joined(StoredBytes(file, public_name(source)).inflated(), public_name(source), limit)


def joined(chunks: Iterable[bytes], name: str, limit: int = LARGEST_RECORD) -> bytes:
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        size += len(chunk)
        if size > limit:
            raise SkippedError(name, f"larger than {limit >> 20} MB")
    return b"".join(parts)


class StoredBytes:
    """A stream that is read once. A failure to read it is not mistaken for damage to its data."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.file, self.name, self.position = file, name, 0
        self._head = self._read()
        self.compression = compression_of(self._head)

    def chunks(self) -> Iterator[bytes]:
        return chain([self._head], iter(self._read, b""))

    def inflated(self) -> Iterator[bytes]:
        return decompressed(self.chunks(), self.compression, self.name) if self.compression else self.chunks()

    def _read(self) -> bytes:
        try:
            chunk = self.file.read(_CHUNK_BYTES)
        except Exception as error:
            raise YinyiError(f"{self.name}: reading failed ({_cause(error)})") from error
        self.position += len(chunk)
        return chunk
