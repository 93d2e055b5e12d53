"""Opening a path, a URL or standard input, compressed or not."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from io import BufferedReader, BytesIO
from typing import Any, BinaryIO, cast

from yinyi.documents.document import SkippedError
from yinyi.errors import InputError, YinyiError
from yinyi.extras import needs_extra

STANDARD_INPUT = "-"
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
    """A stream whose first bytes can be seen without seeking, and whose failure is not mistaken for damaged data."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.file, self.name, self.position = file, name, 0
        self.head = self._fetch(_CHUNK_BYTES)
        signature = _COMPRESSED_START.match(self.head)
        self.compression = signature and signature.lastgroup

    def chunks(self) -> Iterator[bytes]:
        return iter(lambda: self.read(_CHUNK_BYTES), b"")

    def inflated(self) -> Iterator[bytes]:
        """The bytes, decompressed if need be. All that can be read comes before the error at a damaged end."""
        if not self.compression:
            yield from self.chunks()
            return
        reader: BufferedReader = import_module(_DECOMPRESSORS[self.compression]).open(self)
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
