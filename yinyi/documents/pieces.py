"""Files cut into pieces that can be read apart, in any process. The cuts depend on the file alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, BinaryIO

from yinyi.documents.blocks import BLOCK_BYTES, blocks, with_head
from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.files import File
from yinyi.documents.formats import PARQUET, WARC, WIKI_DUMP, format_of
from yinyi.documents.members import members_between, next_member
from yinyi.documents.parquet import batch_documents, row_batches
from yinyi.documents.streams import StoredBytes, is_url, joined, open_stored, public_name

LARGEST_WHOLE_FILE = 4 * BLOCK_BYTES
RANGE_BYTES = 8 * BLOCK_BYTES
WHOLE = "all"
"""The span of a small file's only piece, and of the empty piece that ends a large file."""

Found = Iterator[Document | SkippedError]


@dataclass(frozen=True, slots=True)
class Piece:
    name: str
    span: str
    """Names the piece among those of its file."""
    size: int
    """Its share of the stored file, in bytes."""
    weight: int
    """The bytes that it holds or will load."""

    def read(self, details: bool) -> Found:
        return iter(())


@dataclass(frozen=True, slots=True)
class Stored(Piece):
    """A whole file, or the compressed members that start in a range of it. The worker fetches the bytes."""

    file: File
    start: int = 0
    head: bytes = b""
    data: bytes | None = None

    def loaded(self) -> "Stored":
        with open_stored(self.file.source) as stream:
            return replace(self, data=self._own_bytes(stream).read())

    def read(self, details: bool) -> Found:
        if self.data is not None:
            yield from self._documents(BytesIO(self.data), details)
            return
        with open_stored(self.file.source, seeking=self.span != WHOLE) as stream:
            yield from self._documents(self._own_bytes(stream), details)

    def _own_bytes(self, stream: BinaryIO) -> BinaryIO:
        if self.span == WHOLE:
            return stream
        return members_between(stream, self.start, self.start + self.size, self.file.size or 0)

    def _documents(self, stream: BinaryIO, details: bool) -> Found:
        head, chunks = with_head(StoredBytes(stream, self.name).inflated())
        reading = Reading(self.name, self.head or head, details=details)
        format = format_of(self.name, reading.head)
        if format.boundary is None:
            yield from format.read([joined(chunks, self.name, format.largest)], reading)
            return
        faults: list[SkippedError] = []
        yield from format.read(_sound(blocks(chunks, format.boundary, self.name), faults), reading)
        yield from faults


@dataclass(frozen=True, slots=True)
class Block(Piece):
    """Whole records from a stream that has to be read in order."""

    data: bytes
    reading: Reading

    def read(self, details: bool) -> Found:
        return format_of(self.name, self.reading.head).read([self.data], replace(self.reading, details=details))


@dataclass(frozen=True, slots=True)
class Rows(Piece):
    batch: Any
    first_row: int

    def read(self, details: bool) -> Found:
        return batch_documents(self.batch, self.name, self.first_row)


@dataclass(frozen=True, slots=True)
class Fault(Piece):
    """What went wrong while a file was being cut, so that it is counted with everything else."""

    error: SkippedError

    def read(self, details: bool) -> Found:
        yield self.error


def cut(file: File, *, send_local: bool = False) -> Iterator[Piece]:
    """`send_local` puts the bytes of local files in the pieces, for workers on other machines."""
    name, send = public_name(file.source), send_local and not is_url(file.source)
    try:
        if file.size is None or file.size > LARGEST_WHOLE_FILE:
            yield from _large(file, name, send)
            yield Piece(name, WHOLE, 0, 0)
        else:
            whole = Stored(name, WHOLE, file.size, file.size, file)
            yield whole.loaded() if send else whole
    except SkippedError as error:
        yield Fault(name, WHOLE, 0, 0, error)


def piece_documents(piece: Piece, details: bool) -> Found:
    """What cannot be read is yielded as an error, in its place."""
    try:
        yield from piece.read(details)
    except SkippedError as error:
        yield error


def _large(file: File, name: str, send: bool) -> Iterator[Piece]:
    with open_stored(file.source) as stream:
        stored = StoredBytes(stream, name)
        head, chunks = with_head(stored.inflated())
        format = format_of(name, head)
        if format is PARQUET and file.size and not stored.compression:
            yield from _parquet_rows(file.source, name, file.size)
        elif format in (WARC, WIKI_DUMP) and file.size and stored.compression and _has_members(file.source):
            for start in range(0, file.size, RANGE_BYTES):
                size = min(RANGE_BYTES, file.size - start)
                members = Stored(name, f"bytes from {start}", size, size, file, start, head)
                yield members.loaded() if send else members
        elif format.boundary is None:
            data = joined(chunks, name, format.largest)
            yield Block(name, "block 0", stored.position, len(data), data, Reading(name, head))
        else:
            yield from _block_pieces(blocks(chunks, format.boundary, name), stored, head)


def _block_pieces(found: Iterable[bytes | SkippedError], stored: StoredBytes, head: bytes) -> Iterator[Piece]:
    name, line, position = stored.name, 1, 0
    for number, block in enumerate(found):
        span, size, position = f"block {number}", stored.position - position, stored.position
        if isinstance(block, SkippedError):
            yield Fault(name, span, size, 0, block)
            line += 1
        else:
            yield Block(name, span, size, len(block), block, Reading(name, head, line))
            line += block.count(b"\n")


def _parquet_rows(source: str, name: str, size: int) -> Iterator[Piece]:
    row = 1
    with open_stored(source, seeking=True) as stream:
        for batch, share in row_batches(stream, name):
            yield Rows(name, f"rows from {row}", round(share * size), batch.nbytes, batch, row)
            row += len(batch)


def _has_members(source: str) -> bool:
    """An archive that was compressed in one go has no second member, and some servers do not serve ranges."""
    try:
        with open_stored(source, seeking=True) as stream:
            return next_member(stream, BLOCK_BYTES, RANGE_BYTES) < RANGE_BYTES
    except ValueError:
        return False


def _sound(found: Iterable[bytes | SkippedError], faults: list[SkippedError]) -> Iterator[bytes]:
    for block in found:
        if isinstance(block, SkippedError):
            faults.append(block)
        else:
            yield block
