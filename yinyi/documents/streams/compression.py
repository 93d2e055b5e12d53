"""gzip, bzip2, xz and zstd, known by their signatures.

The libraries' file classes drop the data that they hold when they meet a damaged end, so their decompressors are
driven directly.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from isal import igzip_lib

from yinyi.documents.document import CUT_OFF, SkippedError

WORST_INFLATION = 500
_FREE_BYTES = 64 << 20
_CHUNK_BYTES = 1 << 18
_SIGNATURE = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bzip2>BZh\d[1\x17])|(?P<xz>\xfd7zXZ)|(?P<zstd>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"
)
"""A zstd file may start with a skippable frame, as those of pzstd do."""


def compression_of(head: bytes) -> str | None:
    match = _SIGNATURE.match(head)
    return match.lastgroup if match else None


def decompressed(chunks: Iterable[bytes], compression: str, name: str) -> Iterator[bytes]:
    """Member after member, in bounded chunks. All that can be read comes before the error."""
    member, stored, inflated = None, 0, 0
    for data in chunks:
        stored += len(data)
        # Zeros may pad the end of a member.
        while (data := data if member else data.lstrip(b"\0")) or (member and not member.needs_input):
            member = member or _decompressor(compression)
            try:
                chunk = member.decompress(data, _CHUNK_BYTES)
            except Exception as error:  # The decompressors' errors share no base class.
                raise SkippedError(name, CUT_OFF, str(error)) from error
            inflated += len(chunk)
            if inflated > _FREE_BYTES + WORST_INFLATION * stored:
                raise SkippedError(name, f"inflates over {WORST_INFLATION} times", "decompress it to read it all")
            if chunk:
                yield chunk
            data, member = (member.unused_data, None) if member.eof else (b"", member)
    if member:
        raise SkippedError(name, CUT_OFF, f"the {compression} data ends early")


def _decompressor(compression: str) -> Any:
    match compression:
        case "gzip":
            return igzip_lib.IgzipDecompressor(igzip_lib.DECOMP_GZIP)
        case "bzip2":
            return import_module("bz2").BZ2Decompressor()
        case "xz":
            return import_module("lzma").LZMADecompressor()
        case _:
            zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
            # `zstd --long=31`, which large dumps use, passes the default limit. Only what is filled takes memory.
            longest_window = zstd.DecompressionParameter.window_log_max
            return zstd.ZstdDecompressor(options={longest_window: longest_window.bounds()[1]})
