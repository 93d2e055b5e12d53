"""The text or the lines of one file, for commands that take a list of names or a draft."""

import sys
from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

from yinyi.documents.document import Reading, SkippedError
from yinyi.documents.encodings import decoded, given_encoding
from yinyi.documents.streams.opening import STANDARD_INPUT, StoredBytes, open_stored, public_name
from yinyi.documents.streams.parts import stream_parts


def read_lines(source: str) -> Iterator[str]:
    """Each line of a file, a URL or standard input (`-`), without its line end."""
    if source == STANDARD_INPUT and sys.stdin.isatty():
        yield from (line.rstrip("\n") for line in sys.stdin)
        return
    with open_stored(source) as file:
        for text in _texts(file, public_name(source)):
            yield from text.removesuffix("\n").split("\n") if text else ()


def read_text(source: str) -> str:
    """A text file as it is written, markup and all, or the text that is in a file such as a DOCX or a PDF."""
    with open_stored(source) as file:
        return "".join(_texts(file, public_name(source)))


def text_of(data: bytes, name: str) -> str:
    """`read_text` for a file that is in memory."""
    return "".join(_texts(BytesIO(data), name))


def _texts(file: BinaryIO, name: str) -> Iterator[str]:
    for part in stream_parts(StoredBytes(file, name), Reading(name, encoding=given_encoding()), as_written=True):
        if not isinstance(part, SkippedError) and part.format.is_text:
            yield decoded(part.data, part.reading.source, part.reading.encoding)
            continue
        for found in [part] if isinstance(part, SkippedError) else part.documents():
            if isinstance(found, SkippedError):
                raise found
            yield found.text + "\n"
