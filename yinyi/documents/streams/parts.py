"""A stream cut into the parts that a reader takes: blocks of whole records, or a whole file."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.readers.formats import Format, format_of
from yinyi.documents.streams.blocks import as_text, blocks
from yinyi.documents.streams.opening import StoredBytes, joined


class Part(NamedTuple):
    format: Format
    data: Any
    """Bytes, or a batch of Parquet rows."""
    reading: Reading

    def documents(self, details: bool) -> Iterator[Document | SkippedError]:
        try:
            yield from self.format.read(self.data, self.reading._replace(details=True) if details else self.reading)
        except SkippedError as error:
            yield error


def stream_parts(stored: StoredBytes, reading: Reading) -> Iterator[Part | SkippedError]:
    """The parts of a stream. One from the middle of a file comes with the file's head in its `reading`."""
    head, chunks, encoding = as_text(stored.head, stored.chunks, reading.encoding)
    name, line = reading.source, 1
    head = reading.head or head
    format = format_of(name, head)
    if format.boundary is None:
        yield Part(format, joined(chunks, name, format.largest), Reading(name, head, line, encoding))
        return
    for block in blocks(chunks, format.boundary, name):
        yield block if isinstance(block, SkippedError) else Part(format, block, Reading(name, head, line, encoding))
        line += 1 if isinstance(block, SkippedError) else block.count(b"\n") if format.counts_lines else 0
