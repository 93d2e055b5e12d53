"""Opening a path, a URL or standard input, compressed or not."""

import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from io import BufferedReader
from itertools import chain
from threading import Timer
from typing import IO, Any, BinaryIO, cast

from yinyi.documents.document import SkippedError
from yinyi.documents.streams.compression import compression_of, decompressed
from yinyi.documents.urls import without_secrets
from yinyi.errors import InputError, YinyiError
from yinyi.extras import needs_extra

STANDARD_INPUT = "-"
LARGEST_RECORD = 32 << 20
TOO_LARGE = f"larger than {LARGEST_RECORD >> 20} MB"
LARGEST_PACKAGE = 256 << 20
"""The limit for a file that is read into memory: a PDF, an office file, or a zip or Parquet file in a stream."""
HEAD_BYTES = 2048

_LARGEST_READ_WHOLE = 512 << 20
_CHUNK_BYTES = 1 << 16
_URL = re.compile(r"[\w+.-]{2,}(?:://|::.*://)")
_PATIENCE = 3
log = logging.getLogger(__name__)


def is_piped_in() -> bool:
    """Whether standard input holds anything. A pipe is waited for, however slow its writer."""
    if sys.stdin.isatty():
        return False
    notice = Timer(_PATIENCE, log.info, [f"Waiting for standard input. If none is meant, add <{os.devnull}."])
    notice.daemon = True
    notice.start()
    try:
        return bool(cast(BufferedReader, sys.stdin.buffer).peek(1))
    finally:
        notice.cancel()


def is_url(source: str) -> bool:
    return "://" in source and bool(_URL.match(source))


def is_web(source: str) -> bool:
    return source[:8].lower().startswith(("http://", "https://"))


def public_name(source: str) -> str:
    """What to call a source in results and messages: a URL without its secrets, a path in valid Unicode."""
    if is_url(source):
        return without_secrets(source)
    if source.isprintable():
        return source
    return source.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def remote_path(url: str) -> tuple[Any, str]:
    """The fsspec file system of a URL, and the path in it."""
    with needs_extra("archives", "Reading a URL"):
        import fsspec
    with remote_errors(url):
        return cast(tuple[Any, str], fsspec.url_to_fs(url))


@contextmanager
def remote_errors(url: str) -> Iterator[None]:
    """Report any back end's error as an `InputError`, without the secrets of the URL that it quotes."""
    try:
        yield
    except Exception as error:
        raise InputError(f"{public_name(url)}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError) or getattr(error, "code", None) == 404:
        return "not found"
    return " ".join(without_secrets(str(getattr(error, "reason", error))).split()) or type(error).__name__


def open_stored(source: str) -> AbstractContextManager[BinaryIO]:
    """The bytes as they are stored."""
    if source == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer)
    if is_web(source):
        from yinyi.documents.streams.http import HttpFile

        with remote_errors(source):
            return cast(BinaryIO, HttpFile(source))
    if is_url(source):
        file_system, path = remote_path(source)
        with remote_errors(source):
            return cast(BinaryIO, file_system.open(path, "rb"))
    try:
        return open(source, "rb", 0)  # noqa: PTH123 (making a Path costs as much as reading a page)
    except OSError as error:
        raise SkippedError(public_name(source), str(error.strerror)) from error


def read_bytes(source: str) -> bytes:
    """A whole file, decompressed."""
    with open_stored(source) as file:
        return joined(StoredBytes(file, public_name(source)).chunks, public_name(source), _LARGEST_READ_WHOLE)


def joined(chunks: Iterable[bytes], name: str, limit: int = LARGEST_RECORD) -> bytes:
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        size += len(chunk)
        if size > limit:
            raise SkippedError(name, f"larger than {limit >> 20} MB")
    return b"".join(parts)


def with_head(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first bytes of a stream, and the whole stream, whose first chunk holds them all."""
    first = b""
    try:
        while len(first) < HEAD_BYTES and (chunk := next(chunks, b"")):
            first += chunk
    except SkippedError as error:
        if not first:
            raise
        chunks = _failing(error)
    return first[:HEAD_BYTES], chain([first], chunks)


def _failing(error: Exception) -> Iterator[bytes]:
    yield from ()
    raise error


class StoredBytes:
    """A stream that is read once, decompressed. A failure to read it is not mistaken for damage to its data."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.file, self.name, self.position = file, name, 0
        self.head, self.chunks = with_head(iter(self._read, b""))
        self.compression = compression_of(self.head)
        if self.compression:
            self.head, self.chunks = with_head(decompressed(self.chunks, self.compression, name))

    def _read(self) -> bytes:
        chunk = read_chunk(self.file, self.name)
        self.position += len(chunk)
        return chunk


def read_chunk(file: IO[bytes], name: str, size: int = _CHUNK_BYTES) -> bytes:
    try:
        return file.read(size)
    except YinyiError:
        raise
    except Exception as error:
        raise YinyiError(f"{name}: reading failed ({_cause(error)})") from error
