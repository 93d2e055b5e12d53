"""A stream cut into the parts that a reader takes: blocks of whole records, a whole file, or those of an archive."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.readers.formats import TEXT, Format, format_by_signature, format_of, package_format
from yinyi.documents.streams.blocks import as_text, blocks
from yinyi.documents.streams.compression import Inflation
from yinyi.documents.streams.opening import LARGEST_PACKAGE, StoredBytes, joined, read_chunk

DEEPEST_ARCHIVE = 3
_ZIP_STARTS = (b"PK\3\4", b"PK\5\6")
_MEMBER_OVERHEAD = 10_000
"""The bytes that an empty file of an archive counts for, since it takes time too."""


class Part(NamedTuple):
    format: Format
    data: Any
    """Bytes, or a batch of Parquet rows."""
    reading: Reading

    def documents(self, *, details: bool = False, every_page: bool = True) -> Iterator[Document | SkippedError]:
        try:
            yield from self.format.read(self.data, self.reading._replace(details=details, every_page=every_page))
        except SkippedError as error:
            yield error


def parts_and_faults(parts: Iterable[Part | SkippedError]) -> Iterator[Part | SkippedError]:
    """Parts, and then the error that ended them, if one did."""
    try:
        yield from parts
    except SkippedError as error:
        yield error


def stream_parts(
    stored: StoredBytes, reading: Reading, *, as_written: bool = False, outer: tuple[Inflation, ...] = ()
) -> Iterator[Part | SkippedError]:
    """The parts of a stream. One from the middle of a file comes with the file's head in its `reading`.

    With `as_written`, any kind of text is cut into lines. `outer` has an item for each archive around the stream.
    """
    name, line, head, chunks, encoding = reading.source, 1, stored.head, stored.chunks, None
    if head.startswith(_ZIP_STARTS) or head[257:263] in (b"ustar\0", b"ustar "):
        yield from _archive_parts(stored, reading, as_written, outer)
        return
    if not (format := format_by_signature(reading.head or head)):
        head, chunks, encoding = as_text(head, chunks, reading.encoding)
        format = format_of(name, head)
        format = TEXT if as_written and format.is_text else format
    head = reading.head or head
    if format.boundary is None:
        yield Part(format, joined(chunks, name, format.largest), Reading(name, head, line, encoding))
        return
    for block in blocks(chunks, format.boundary, name):
        if isinstance(block, SkippedError):
            yield block
            line += 1
        else:
            yield Part(format, block, Reading(name, head, line, encoding))
            line += block.count(b"\n") if format.counts_lines else 0


def _archive_parts(
    stored: StoredBytes, reading: Reading, as_written: bool, outer: tuple[Inflation, ...]
) -> Iterator[Part | SkippedError]:
    """The parts of each file in a zip or a tar. An office file is a zip too, and is one part."""
    from yinyi.documents.streams.archives import opened_zip, tar_members, zip_members

    inflation = outer[0] if outer else Inflation(stored.name, lambda: stored.position)
    archive = opened_zip(stored) if stored.head.startswith(_ZIP_STARTS) else None
    if archive and archive.fp and (format := package_format(stored.name, set(archive.namelist()))):
        archive.fp.seek(0)
        chunks = iter(partial(read_chunk, archive.fp, stored.name), b"")
        yield Part(format, joined(chunks, stored.name, LARGEST_PACKAGE), Reading(stored.name))
        return
    if len(outer) == DEEPEST_ARCHIVE:
        raise SkippedError(stored.name, f"inside {DEEPEST_ARCHIVE} other archives")
    members = zip_members(archive, stored, inflation, reading.encoding) if archive else tar_members(stored, inflation)
    for member in members:
        inflation.counted(b"", _MEMBER_OVERHEAD)
        try:
            if isinstance(member, SkippedError):
                raise member
            name, content = member
            inner = StoredBytes(content, name)
            if inner.compression:
                inner.chunks = map(inflation.counted, inner.chunks)
            inside = Reading(inner.name, encoding=reading.encoding)
            yield from stream_parts(inner, inside, as_written=as_written, outer=(*outer, inflation))
        except SkippedError as error:
            if error.place == stored.name:
                raise
            yield error
