"""Cutting a file into pieces. The cuts depend on the file alone, never on the number of workers."""

from collections.abc import Iterator
from typing import BinaryIO

from yinyi.documents.document import Reading, SkippedError
from yinyi.documents.readers.formats import PARQUET, PARQUET_ROWS, WARC, WIKI_DUMP, format_by_signature
from yinyi.documents.readers.parquet import row_batches
from yinyi.documents.streams.blocks import BLOCK_BYTES
from yinyi.documents.streams.files import File, with_size
from yinyi.documents.streams.members import next_member
from yinyi.documents.streams.opening import StoredBytes, is_url, open_stored, public_name
from yinyi.documents.streams.parts import Part, parts_and_faults, stream_parts
from yinyi.documents.streams.pieces import WHOLE, Block, Piece, Stored

LARGEST_WHOLE_FILE = 4 * BLOCK_BYTES
RANGE_BYTES = 8 * BLOCK_BYTES


def cut(file: File, *, send_local: bool = False) -> Iterator[Piece]:
    """The pieces of a file. `send_local` puts the bytes of local files in them, for workers on other machines."""
    name = public_name(file.source)
    try:
        file = with_size(file)
        is_small = file.size is not None and file.size <= LARGEST_WHOLE_FILE
        for piece in [Stored(name, WHOLE, file.size or 0, file.size or 0, file)] if is_small else _large(file, name):
            yield piece.loaded() if send_local and isinstance(piece, Stored) and not is_url(file.source) else piece
    except SkippedError as error:
        yield Block(name, WHOLE, 0, 0, (error,))


def _large(file: File, name: str) -> Iterator[Piece]:
    with open_stored(file.source) as stream:
        stored = StoredBytes(stream, name)
        format = format_by_signature(stored.head) if file.size and stream.seekable() else None
        if file.size and format is PARQUET and not stored.compression:
            yield from _parquet_rows(stream, name, file.size)
        elif file.size and format in (WARC, WIKI_DUMP) and stored.compression and _has_members(file.source):
            for start in range(0, file.size, RANGE_BYTES):
                size = min(RANGE_BYTES, file.size - start)
                yield Stored(name, f"bytes from {start}", size, size, file, start, stored.head)
        else:
            yield from _blocks(stored, Reading(name, encoding=file.encoding))
    yield Piece(name, WHOLE, 0, 0)


def _blocks(stored: StoredBytes, reading: Reading) -> Iterator[Block]:
    held: list[Part | SkippedError] = []
    number = position = weight = 0
    for part in parts_and_faults(stream_parts(stored, reading)):
        held.append(part)
        weight += 200 + (len(part.data) if isinstance(part, Part) else 0)
        if weight >= BLOCK_BYTES:
            yield Block(stored.name, f"block {number}", stored.position - position, weight, tuple(held))
            held, number, position, weight = [], number + 1, stored.position, 0
    if held:
        yield Block(stored.name, f"block {number}", stored.position - position, weight, tuple(held))


def _parquet_rows(stream: BinaryIO, name: str, size: int) -> Iterator[Block]:
    for row, batch, share in row_batches(stream, name):
        part = Part(PARQUET_ROWS, batch, Reading(name, first_line=row))
        yield Block(name, f"rows from {row}", round(share * size), batch.nbytes, (part,))


def _has_members(source: str) -> bool:
    """Whether a file has a second member, which one that was compressed in one go has not."""
    with open_stored(source) as stream:
        return next_member(stream, BLOCK_BYTES, RANGE_BYTES) < RANGE_BYTES
