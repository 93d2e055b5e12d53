"""Pieces of files that can be read apart, in any process."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from typing import BinaryIO

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.readers.warc import intact_warc_documents
from yinyi.documents.streams.files import File
from yinyi.documents.streams.members import members_between
from yinyi.documents.streams.opening import LARGEST_RECORD, StoredBytes, open_stored, read_chunk
from yinyi.documents.streams.parts import Part, parts_and_faults, stream_parts

WHOLE = "all"
"""The span of a small file's only piece, and of the empty piece that ends a large file."""


@dataclass(frozen=True, slots=True)
class Piece:
    name: str
    span: str
    """Names the piece among those of its file."""
    size: int
    """Its share of the stored file, in bytes."""
    weight: int
    """The bytes that it holds or will load."""

    def parts(self) -> Iterable[Part | SkippedError]:
        return ()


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

    def parts(self) -> Iterator[Part | SkippedError]:
        with open_stored(self.file.source) if self.data is None else BytesIO(self.data) as stream:
            stored = StoredBytes(self._own_bytes(stream) if self.data is None else stream, self.name)
            yield from stream_parts(stored, Reading(self.name, self.head, encoding=self.file.encoding))

    def intact_records(self, reading: Reading) -> list[Document | SkippedError] | None:
        """The documents of a range of a gzipped WARC, if nothing in it is damaged or huge."""
        data = self.data
        if data is None:
            with open_stored(self.file.source) as stream:
                data = read_chunk(self._own_bytes(stream), self.name, 2 * LARGEST_RECORD)
        is_whole_gzip = data.startswith(b"\x1f\x8b") and len(data) < 2 * LARGEST_RECORD
        return intact_warc_documents(data, reading) if is_whole_gzip else None

    def _own_bytes(self, stream: BinaryIO) -> BinaryIO:
        if self.span == WHOLE:
            return stream
        return members_between(stream, self.start, self.start + self.size, self.file.size or 0)


@dataclass(frozen=True, slots=True)
class Block(Piece):
    """What was taken from a stream that has to be read in order, with what went wrong in taking it."""

    held: tuple[Part | SkippedError, ...]

    @property
    def data(self) -> bytes:
        return b"".join(part.data for part in self.held if isinstance(part, Part))

    def parts(self) -> Iterable[Part | SkippedError]:
        return self.held


def piece_documents(piece: Piece, details: bool, *, every_page: bool = False) -> Iterator[Document | SkippedError]:
    """The documents of a piece. What cannot be read is yielded as an error, in its place.

    Unless `every_page` is wanted, an archive's page that can give no pair comes as `LATIN_PAGE`, or as its link texts.
    """
    if isinstance(piece, Stored) and piece.head.startswith(b"WARC/"):
        with suppress(SkippedError):
            found = piece.intact_records(Reading(piece.name, piece.head, details=details, every_page=every_page))
            if found is not None:
                yield from found
                return
    for part in parts_and_faults(piece.parts()):
        yield from part.documents(details=details, every_page=every_page) if isinstance(part, Part) else [part]
