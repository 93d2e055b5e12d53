"""gzip, bzip2, xz and zstd, known by their signatures.

The libraries' file classes drop the data that they hold when they meet a damaged end, so their decompressors are
driven directly.
"""

import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from typing import Any

from yinyi.documents.document import CUT_OFF, SkippedError

WORST_INFLATION = 500
_HAS_ISAL = find_spec("isal") is not None
"""isal inflates faster than zlib, but has no build for some platforms, such as Windows on ARM."""
BOUNDED_METHODS = (0, 8)
"""Stored and deflated, as zip numbers them."""
NOT_DEFLATED = "not compressed by deflate"
"""Why a zip's file is refused. Python inflates the other methods with no bound on memory."""

_LARGEST_CONTENT = 1 << 30
_FREE_BYTES = 64 << 20
_CHUNK_BYTES = 1 << 18
_SIGNATURE = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bzip2>BZh\d[1\x17])|(?P<xz>\xfd7zXZ)|(?P<zstd>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"
)
"""A zstd file may start with a skippable frame, as those of pzstd do."""


class Inflation:
    """The bytes that a file has given, held to a multiple of those that were read of it."""

    def __init__(self, name: str, stored: Callable[[], int]) -> None:
        self._name, self._stored, self._inflated = name, stored, 0

    def counted(self, chunk: bytes, overhead: int = 0) -> bytes:
        self._inflated += len(chunk) + overhead
        if self._inflated > _FREE_BYTES + WORST_INFLATION * self._stored():
            raise SkippedError(self._name, f"inflates over {WORST_INFLATION} times", "unpack it to read it all")
        return chunk


def refuse_zip_bomb(data: bytes, name: str) -> None:
    """Refuse an office file that inflates too much. Python holds a deflated file of a zip to the size it declares."""
    import zipfile

    members = zipfile.ZipFile(BytesIO(data)).infolist()
    if any(member.compress_type not in BOUNDED_METHODS for member in members):
        raise SkippedError(name, NOT_DEFLATED)
    if (size := sum(member.file_size for member in members)) > WORST_INFLATION * len(data) + (1 << 20):
        raise SkippedError(name, f"inflates over {WORST_INFLATION} times")
    if size > _LARGEST_CONTENT:
        raise SkippedError(name, f"larger than {_LARGEST_CONTENT >> 20} MB once unpacked")


def compression_of(head: bytes) -> str | None:
    match = _SIGNATURE.match(head)
    return match.lastgroup if match else None


def decompressed(chunks: Iterable[bytes], compression: str, name: str) -> Iterator[bytes]:
    """The data of member after member, in bounded chunks. All that can be read comes before the error."""
    member, stored, new_member = None, 0, _decompressor_maker(compression)
    inflation = Inflation(name, lambda: stored)
    for data in chunks:
        stored += len(data)
        # Zeros may pad the end of a member.
        while (data := data if member else data.lstrip(b"\0")) or (member and not member.needs_input):
            member = member or new_member()
            try:
                chunk = member.decompress(data, _CHUNK_BYTES)
            except Exception as error:  # The decompressors' errors share no base class.
                raise SkippedError(name, CUT_OFF, str(error)) from error
            if chunk:
                yield inflation.counted(chunk)
            data, member = (member.unused_data, None) if member.eof else (b"", member)
    if member:
        raise SkippedError(name, CUT_OFF, f"the {compression} data ends early")


@cache
def _decompressor_maker(compression: str) -> Callable[[], Any]:
    match compression:
        case "gzip":
            if not _HAS_ISAL:
                return _ZlibDecompressor
            igzip = import_module("isal.igzip_lib")
            return partial(igzip.IgzipDecompressor, igzip.DECOMP_GZIP)
        case "bzip2":
            return partial(import_module("bz2").BZ2Decompressor)
        case "xz":
            return partial(import_module("lzma").LZMADecompressor)
        case _:
            zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
            # `zstd --long=31`, which large dumps use, passes the default limit. Only what is filled takes memory.
            longest_window = zstd.DecompressionParameter.window_log_max
            return partial(zstd.ZstdDecompressor, options={longest_window: longest_window.bounds()[1]})


class _ZlibDecompressor:
    """zlib's gzip decompressor, with the interface that the others have."""

    def __init__(self) -> None:
        self._inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        self.needs_input, self.eof, self.unused_data = True, False, b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        chunk = self._inflater.decompress(self._inflater.unconsumed_tail + data, max_length)
        self.needs_input = len(chunk) < max_length
        self.eof, self.unused_data = self._inflater.eof, self._inflater.unused_data
        return chunk
