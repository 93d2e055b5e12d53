"""Archives that are compressed a few records at a time, so that a worker can start reading in the middle.

Common Crawl's WARC, WET and WAT files are gzipped record by record, and Wikipedia's multistream dumps are bzipped a
hundred pages at a time. A range of such a file owns the members that start in it.
"""

import bz2
import re
import zlib
from io import BytesIO
from typing import BinaryIO

from yinyi.documents.streams.blocks import BLOCK_BYTES

_MEMBER_START = re.compile(rb"\x1f\x8b\x08|BZh\d1AY&SY")
_RECORD_START = re.compile(rb"WARC/1\.|\s*<page>")
_SIGNATURE_BYTES = 10


def next_member(file: BinaryIO, offset: int, limit: int) -> int:
    """Where the first member in `offset`..`limit` starts, or else `limit`."""
    while offset < limit:
        file.seek(offset)
        # bzip2 gives no output before it has a whole block of its own, which is under a megabyte.
        window = file.read(2 * BLOCK_BYTES)
        for match in _MEMBER_START.finditer(window, 0, BLOCK_BYTES + _SIGNATURE_BYTES):
            if _starts_a_record(memoryview(window)[match.start() :]):
                return min(offset + match.start(), limit)
        offset += BLOCK_BYTES
    return limit


def members_between(file: BinaryIO, start: int, end: int, size: int) -> BinaryIO:
    """The stored bytes of the members that start in a range of a file of `size` bytes."""
    first = next_member(file, start, end) if start else 0
    if first == end:
        return BytesIO()
    last = next_member(file, end, size)
    file.seek(first)
    return _Limited(file, last - first)


def _starts_a_record(data: memoryview) -> bool:
    decompressor = zlib.decompressobj(wbits=31) if data[0] == 0x1F else bz2.BZ2Decompressor()
    try:
        return bool(_RECORD_START.match(decompressor.decompress(data, 64)))
    except (zlib.error, OSError):
        return False


class _Limited(BytesIO):
    """The next bytes of a file, read as they are needed: the last member may be a film."""

    def __init__(self, file: BinaryIO, size: int) -> None:
        self.file, self.left = file, size

    def read(self, size: int | None = -1) -> bytes:
        data = self.file.read(self.left if size is None or size < 0 else min(size, self.left))
        self.left -= len(data)
        return data
