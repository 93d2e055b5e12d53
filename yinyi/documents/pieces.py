"""Files cut into pieces that can be read apart, in any process. The cuts depend on the file alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, BinaryIO, Protocol

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.files import File
from yinyi.documents.formats import PARQUET, WARC, WIKI_DUMP, format_of
from yinyi.documents.members import members_between, next_member
from yinyi.documents.parquet import batch_documents, row_batches
from yinyi.documents.streams import (
    BLOCK_BYTES,
    StoredBytes,
    blocks,
    compression_of,
    inflated,
    is_url,
    joined,
    open_stored,
    public_name,
    with_head,
)

LARGEST_WHOLE_FILE = 4 * BLOCK_BYTES
RANGE_BYTES = 8 * BLOCK_BYTES

Found = Iterator[Document | SkippedError]


class Piece(Protocol):
    @property
    def span(self) -> str:
        """Names the piece among those of its file."""

    @property
    def size(self) -> int:
        """Its share of the stored file, in bytes."""

    def read(self, details: bool) -> Found: ...


def cut(file: File, *, send_local: bool = False) -> Iterator[Piece]:
    """A small file is one piece. `send_local` puts local bytes in the pieces, for workers on other machines."""
    send = send_local and not is_url(file.source)
    try:
        if file.size is None or file.size > LARGEST_WHOLE_FILE:
            yield from _large(file, send)
        else:
            whole = _Stored(file.source, file.size, 0, file.size)
            yield whole.loaded() if send else whole
    except SkippedError as error:
        yield _Fault("end", error)


def piece_documents(piece: Piece, details: bool) -> Found:
    """What cannot be read is yielded as an error, in its place."""
    try:
        yield from piece.read(details)
    except SkippedError as error:
        yield error


@dataclass(frozen=True, slots=True)
class _Stored:
    """A whole file, or the compressed members that start in a range of it."""

    source: str
    file_size: int
    start: int
    end: int
    head: bytes = b""
    data: bytes | None = None

    @property
    def span(self) -> str:
        return f"bytes {self.start}-{self.end}"

    @property
    def size(self) -> int:
        return self.end - self.start

    def loaded(self) -> "_Stored":
        with open_stored(self.source) as file:
            return replace(self, data=self._own_bytes(file).read())

    def read(self, details: bool) -> Found:
        name = public_name(self.source)
        with open_stored(self.source, seeking=bool(self.head)) if self.data is None else BytesIO(self.data) as file:
            head, chunks = with_head(inflated(self._own_bytes(file) if self.data is None else file, name))
            reading = Reading(name, self.head or head, details=details)
            format = format_of(name, reading.head)
            if format.boundary is None:
                yield from format.read([joined(chunks, name, format.largest)], reading)
                return
            faults: list[SkippedError] = []
            yield from format.read(_sound(blocks(chunks, format.boundary, name), faults), reading)
            yield from faults

    def _own_bytes(self, file: BinaryIO) -> BinaryIO:
        return members_between(file, self.start, self.end, self.file_size) if self.head else file


@dataclass(frozen=True, slots=True)
class _Block:
    """Whole records from a stream that has to be read in order."""

    span: str
    size: int
    data: bytes
    reading: Reading

    def read(self, details: bool) -> Found:
        format = format_of(self.reading.source, self.reading.head)
        return format.read([self.data], replace(self.reading, details=details))


@dataclass(frozen=True, slots=True)
class _Rows:
    span: str
    size: int
    batch: Any
    source: str
    first_row: int

    def read(self, details: bool) -> Found:
        return batch_documents(self.batch, self.source, self.first_row)


@dataclass(frozen=True, slots=True)
class _Fault:
    span: str
    error: SkippedError
    size: int = 0

    def read(self, details: bool) -> Found:
        yield self.error


def _large(file: File, send: bool) -> Iterator[Piece]:
    name = public_name(file.source)
    with open_stored(file.source) as stream:
        stored = StoredBytes(stream, name)
        is_compressed = compression_of(stored.head) is not None
        head, chunks = with_head(stored.inflated())
        format = format_of(name, head)
        if format is PARQUET and file.size and not is_compressed:
            yield from _parquet_rows(file.source, file.size)
        elif format in (WARC, WIKI_DUMP) and file.size and is_compressed and _has_members(file.source):
            for start in range(0, file.size, RANGE_BYTES):
                members = _Stored(file.source, file.size, start, min(start + RANGE_BYTES, file.size), head)
                yield members.loaded() if send else members
        elif format.boundary is None:
            yield _Block("all", file.size or 0, joined(chunks, name, format.largest), Reading(name, head))
        else:
            line, position = 1, 0
            for number, block in enumerate(blocks(chunks, format.boundary, name)):
                if isinstance(block, SkippedError):
                    yield _Fault(f"block {number}", block)
                    line += 1
                else:
                    yield _Block(f"block {number}", stored.position - position, block, Reading(name, head, line))
                    line, position = line + block.count(b"\n"), stored.position


def _parquet_rows(source: str, size: int) -> Iterator[Piece]:
    name, row, position = public_name(source), 1, 0
    with open_stored(source, seeking=True) as file:
        for batch in row_batches(file, name):
            share = min(batch.nbytes, size - position)
            yield _Rows(f"rows from {row}", share, batch, name, row)
            row, position = row + len(batch), position + share


def _has_members(source: str) -> bool:
    """An archive that was compressed in one go has no second member, and some servers do not serve ranges."""
    try:
        with open_stored(source, seeking=True) as file:
            return next_member(file, BLOCK_BYTES, RANGE_BYTES) < RANGE_BYTES
    except ValueError:
        return False


def _sound(found: Iterable[bytes | SkippedError], faults: list[SkippedError]) -> Iterator[bytes]:
    for block in found:
        if isinstance(block, SkippedError):
            faults.append(block)
        else:
            yield block
