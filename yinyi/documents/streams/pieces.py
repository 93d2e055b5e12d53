"""Pieces of files that can be read apart, in any process."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, BinaryIO

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.readers.formats import format_of
from yinyi.documents.readers.parquet import batch_documents
from yinyi.documents.streams.blocks import as_text, blocks, with_head
from yinyi.documents.streams.files import File
from yinyi.documents.streams.members import members_between
from yinyi.documents.streams.opening import StoredBytes, joined, open_stored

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
        with open_stored(self.file.source) as stream:
            yield from self._documents(self._own_bytes(stream), details)

    def _own_bytes(self, stream: BinaryIO) -> BinaryIO:
        if self.span == WHOLE:
            return stream
        return members_between(stream, self.start, self.start + self.size, self.file.size or 0)

    def _documents(self, stream: BinaryIO, details: bool) -> Found:
        head, chunks, encoding = as_text(*with_head(StoredBytes(stream, self.name).inflated()), self.file.encoding)
        reading = Reading(self.name, self.head or head, encoding=encoding, details=details)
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


def piece_documents(piece: Piece, details: bool) -> Found:
    """What cannot be read is yielded as an error, in its place."""
    try:
        yield from piece.read(details)
    except SkippedError as error:
        yield error


def _sound(found: Iterable[bytes | SkippedError], faults: list[SkippedError]) -> Iterator[bytes]:
    for block in found:
        if isinstance(block, SkippedError):
            faults.append(block)
        else:
            yield block
