"""A stream of bytes cut into blocks of whole records, with a bound on the memory that one record can take."""

import codecs
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from frostwork.encoding import bom_encoding

from yinyi.documents.document import SkippedError
from yinyi.documents.streams.opening import LARGEST_RECORD, TOO_LARGE, with_head

BLOCK_BYTES = 1 << 20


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


def as_text(head: bytes, chunks: Iterator[bytes], encoding: str | None) -> tuple[bytes, Iterator[bytes], str | None]:
    """The head, the chunks and the encoding of a text, in a form whose lines end as in ASCII.

    A byte order mark goes before the `encoding` that was given, and is dropped. UTF-16 turns into UTF-8.
    """
    encoding, mark = bom_encoding(head) or (encoding, 0)
    if mark:
        head, chunks = head[mark:], chain([next(chunks)[mark:]], chunks)
    if encoding and len("\n".encode(encoding)) > 1:
        return *with_head(text.encode() for text in codecs.iterdecode(chunks, encoding, "replace")), "utf-8"
    return head, chunks, encoding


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
