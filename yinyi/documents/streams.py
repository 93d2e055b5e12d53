"""Opening a path, a URL or standard input, compressed or not, and cutting its bytes into blocks of whole records."""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from importlib import import_module
from io import BufferedReader, BytesIO
from itertools import chain
from typing import Any, BinaryIO, cast

from yinyi.documents.document import SkippedError
from yinyi.documents.encodings import wide_encoding
from yinyi.errors import InputError, YinyiError
from yinyi.extras import needs_extra

STANDARD_INPUT = "-"
BLOCK_BYTES = 1 << 20
HEAD_BYTES = 2048
LARGEST_RECORD = 32 << 20
TOO_LARGE = f"larger than {LARGEST_RECORD >> 20} MB"
CUT_OFF = "cut off or damaged"

_CHUNK_BYTES = 1 << 18
_WORST_INFLATION = 500
_DECOMPRESSORS = {
    "gzip": "isal.igzip",
    "bzip2": "bz2",
    "xz": "lzma",
    "zstd": "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
}
_COMPRESSED_START = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bzip2>BZh\d[1\x17])|(?P<xz>\xfd7zXZ)|(?P<zstd>\x28\xb5\x2f\xfd)"
)
_URL = re.compile(r"[\w+.-]{2,}(?:://|::.*://)")


@dataclass(frozen=True, slots=True)
class Boundary:
    """What lies between two records: the end of one, and the start of the next."""

    end: bytes
    start: bytes = b""

    def first(self, data: bytes | bytearray, offset: int) -> int:
        """Where the first record after `offset` starts, or 0."""
        found = data.find(self.end + self.start, offset)
        return found + len(self.end) if found >= 0 else 0

    def last(self, data: bytes | bytearray) -> int:
        found = data.rfind(self.end + self.start)
        return found + len(self.end) if found >= 0 else 0


LINE_END = Boundary(b"\n")


def is_url(source: str) -> bool:
    return bool(_URL.match(source))


def public_name(source: str) -> str:
    """What to call a source in results and messages: without a URL's password, or the signature in its query."""
    if is_url(source):
        return re.sub(r"(?<=://)[^/]*@|\?.*(?i:sig|token|key|secret|password|credential)[\w-]*=.*", "", source)
    return source if source.isascii() else source.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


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
        return open(source, "rb")  # noqa: PTH123 (making a Path costs as much as reading a page)
    except OSError as error:
        raise SkippedError(public_name(source), str(error.strerror)) from error


@contextmanager
def open_input(source: str) -> Iterator[BinaryIO]:
    """The decompressed bytes of a file that is small enough to hold in memory."""
    yield BytesIO(read_bytes(source))


def read_bytes(source: str, limit: int = 512 << 20) -> bytes:
    """A whole file, decompressed."""
    with open_stored(source) as file:
        return joined(inflated(file, public_name(source)), public_name(source), limit)


def joined(chunks: Iterable[bytes], name: str, limit: int = LARGEST_RECORD) -> bytes:
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        size += len(chunk)
        if size > limit:
            raise SkippedError(name, f"larger than {limit >> 20} MB")
    return b"".join(parts)


def compression_of(head: bytes) -> str | None:
    match = _COMPRESSED_START.match(head)
    return match.lastgroup if match else None


def inflated(file: BinaryIO, name: str) -> Iterator[bytes]:
    return StoredBytes(file, name).inflated()


def with_head(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first bytes, and the whole stream. UTF-16 and UTF-32 turn into UTF-8, whose lines end as in ASCII."""
    first = b""
    try:
        while len(first) < HEAD_BYTES and (chunk := next(chunks, b"")):
            first += chunk
    except SkippedError as error:
        if not first:
            raise
        chunks = _failing(error)
    if wide := wide_encoding(first):
        return with_head(text.encode() for text in codecs.iterdecode(chain([first], chunks), wide, "replace"))
    first = first.removeprefix(codecs.BOM_UTF8)
    return first[:HEAD_BYTES], chain([first], chunks)


def blocks(
    chunks: Iterable[bytes], boundary: Boundary, name: str, size: int = BLOCK_BYTES
) -> Iterator[bytes | SkippedError]:
    """Blocks that end at the first boundary past `size` bytes, however the stream came in chunks."""
    pending = bytearray()
    searched, skipping = size, False
    overlap = len(boundary.end + boundary.start)
    try:
        for chunk in chunks:
            pending += chunk
            while cut := boundary.first(pending, searched):
                if not skipping:
                    yield bytes(memoryview(pending)[:cut])
                del pending[:cut]
                searched, skipping = size, False
            if not skipping and len(pending) > size + LARGEST_RECORD:
                yield bytes(pending[: boundary.last(pending)])
                yield SkippedError(name, f"a record {TOO_LARGE}")
                skipping = True
            if skipping:
                del pending[:-overlap]
            searched = 0 if skipping else max(size, len(pending) - overlap)
    except SkippedError as error:
        if not skipping:
            yield bytes(pending if pending.endswith(boundary.end) else pending[: boundary.last(pending)])
        yield error
    else:
        if pending and not skipping:
            yield bytes(pending)


def _failing(error: Exception) -> Iterator[bytes]:
    yield from ()
    raise error


class StoredBytes:
    """A stream whose first bytes can be seen without seeking, and whose failure is not mistaken for damaged data."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.file, self.name, self.position = file, name, 0
        self.head = self._fetch(_CHUNK_BYTES)

    def inflated(self) -> Iterator[bytes]:
        """The bytes, decompressed if need be. All that can be read comes before the error at a damaged end."""
        if not (compression := compression_of(self.head)):
            yield from iter(lambda: self.read(_CHUNK_BYTES), b"")
            return
        reader: BufferedReader = import_module(_DECOMPRESSORS[compression]).open(self)
        size = 0
        try:
            while chunk := reader.read1(_CHUNK_BYTES):
                size += len(chunk)
                if size > 2 * LARGEST_RECORD + _WORST_INFLATION * self.position:
                    raise SkippedError(self.name, f"inflates over {_WORST_INFLATION} times", "decompress it to read it")
                yield chunk
        except YinyiError:
            raise
        except Exception as error:  # The decompressors' errors share no base class.
            raise SkippedError(self.name, CUT_OFF, str(error)) from error

    def read(self, size: int) -> bytes:
        data, self.head = self.head[:size] or self._fetch(size), self.head[size:]
        self.position += len(data)
        return data

    def readinto(self, buffer: memoryview) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def _fetch(self, size: int) -> bytes:
        try:
            return self.file.read(size)
        except Exception as error:
            raise YinyiError(f"{self.name}: reading failed ({_cause(error)})") from error
