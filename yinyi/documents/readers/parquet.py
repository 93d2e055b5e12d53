"""Parquet files with the columns of JSON Lines: `text`, and optionally `id`, `title`, `url` and `date`."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any, BinaryIO

from yinyi.documents.document import CUT_OFF, Document, Reading, SkippedError
from yinyi.documents.readers.json_lines import NO_TEXT, RECORD_FIELDS, TEXT_FIELDS, record_document
from yinyi.documents.streams.blocks import BLOCK_BYTES
from yinyi.extras import needs_extra

_MOST_ROWS = 4096


def parquet_documents(data: bytes, reading: Reading) -> Iterator[Document | SkippedError]:
    for row, batch, _ in row_batches(BytesIO(data), reading.source):
        yield from batch_documents(batch, reading._replace(first_line=row))


def row_batches(file: BinaryIO, source: str) -> Iterator[tuple[int, Any, float]]:
    """Arrow batches of about a block of the columns that matter, each with its first row and its share of the file."""
    with needs_extra("parquet", "Reading Parquet"):
        import pyarrow.parquet

    try:
        # Buffering keeps a row group of a gigabyte from being loaded whole.
        table = pyarrow.parquet.ParquetFile(file, buffer_size=BLOCK_BYTES, pre_buffer=False)
        names = table.schema_arrow.names
        columns = [name for name in names if name.lower() in RECORD_FIELDS]
        if not any(name.lower() in TEXT_FIELDS for name in columns):
            raise SkippedError(source, NO_TEXT, f"it has {', '.join(names)[:200]}")
        size = sum(table.metadata.row_group(group).total_byte_size for group in range(table.num_row_groups))
        rows = min(_MOST_ROWS, 1 + BLOCK_BYTES * table.metadata.num_rows // (1 + size))
        row = 1
        for group in range(table.num_row_groups):
            for batch in table.iter_batches(rows, [group], columns, use_threads=False):
                yield row, batch, len(batch) / table.metadata.num_rows
                row += len(batch)
    except (pyarrow.ArrowException, OSError) as error:
        raise SkippedError(source, CUT_OFF, " ".join(str(error).split())) from error


def batch_documents(batch: Any, reading: Reading) -> Iterator[Document | SkippedError]:
    source, first_row = reading.source, reading.first_line
    try:
        records = batch.to_pylist()
    except (ValueError, OverflowError) as error:
        raise SkippedError(f"{source}, from row {first_row}", CUT_OFF, str(error)) from error
    for row, record in enumerate(records, first_row):
        yield record_document(record, source, row)
