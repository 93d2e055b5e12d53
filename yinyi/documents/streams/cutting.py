"""Cutting a file into pieces. The cuts depend on the file alone, never on the number of workers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from yinyi.documents.document import Reading, SkippedError
from yinyi.documents.readers.formats import PARQUET, WARC, WIKI_DUMP, format_of
from yinyi.documents.readers.parquet import row_batches
from yinyi.documents.streams.blocks import BLOCK_BYTES, as_text, blocks, with_head
from yinyi.documents.streams.files import File
from yinyi.documents.streams.members import next_member
from yinyi.documents.streams.opening import StoredBytes, is_url, joined, open_stored, public_name
from yinyi.documents.streams.pieces import WHOLE, Block, Fault, Piece, Rows, Stored

LARGEST_WHOLE_FILE = 4 * BLOCK_BYTES
RANGE_BYTES = 8 * BLOCK_BYTES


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


def _large(file: File, name: str, send: bool) -> Iterator[Piece]:
    with open_stored(file.source) as stream:
        stored = StoredBytes(stream, name)
        head, chunks, encoding = as_text(*with_head(stored.inflated()), file.encoding)
        reading = Reading(name, head, encoding=encoding)
        format = format_of(name, head)
        if format is PARQUET and file.size and not stored.compression and stream.seekable():
            yield from _parquet_rows(file.source, name, file.size)
        elif format in (WARC, WIKI_DUMP) and file.size and stored.compression and _has_members(file.source):
            for start in range(0, file.size, RANGE_BYTES):
                size = min(RANGE_BYTES, file.size - start)
                members = Stored(name, f"bytes from {start}", size, size, file, start, head)
                yield members.loaded() if send else members
        elif format.boundary is None:
            data = joined(chunks, name, format.largest)
            yield Block(name, "block 0", stored.position, len(data), data, reading)
        else:
            yield from _block_pieces(blocks(chunks, format.boundary, name), stored, reading)


def _block_pieces(found: Iterable[bytes | SkippedError], stored: StoredBytes, reading: Reading) -> Iterator[Piece]:
    name, line, position = stored.name, 1, 0
    for number, block in enumerate(found):
        span, size, position = f"block {number}", stored.position - position, stored.position
        if isinstance(block, SkippedError):
            yield Fault(name, span, size, 0, block)
            line += 1
        else:
            yield Block(name, span, size, len(block), block, replace(reading, first_line=line))
            line += block.count(b"\n")


def _parquet_rows(source: str, name: str, size: int) -> Iterator[Piece]:
    row = 1
    with open_stored(source) as stream:
        for batch, share in row_batches(stream, name):
            yield Rows(name, f"rows from {row}", round(share * size), batch.nbytes, batch, row)
            row += len(batch)


def _has_members(source: str) -> bool:
    """An archive that was compressed in one go has no second member, and some servers do not serve ranges."""
    with open_stored(source) as stream:
        return stream.seekable() and next_member(stream, BLOCK_BYTES, RANGE_BYTES) < RANGE_BYTES
