"""Plain text in any encoding, compressed or not."""

import sys
from collections.abc import Iterator

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.encodings import decoded, given_encoding, refuse_binary
from yinyi.documents.streams.blocks import LINE_END, as_text, blocks
from yinyi.documents.streams.opening import STANDARD_INPUT, StoredBytes, open_stored, public_name, with_head


def read_lines(source: str) -> Iterator[str]:
    """Each line of a file, a URL or standard input (`-`), without its line end."""
    if source == STANDARD_INPUT and sys.stdin.isatty():
        yield from (line.rstrip("\n") for line in sys.stdin)
        return
    for text in _texts(source):
        yield from text.removesuffix("\n").split("\n") if text else ()


def text_of(data: bytes, name: str) -> str:
    """The text of a file that is in memory."""
    return "".join(_decoded_blocks(iter([data]), name))


def read_text(source: str) -> str:
    return "".join(_texts(source))


def text_documents(data: bytes, reading: Reading) -> Iterator[Document]:
    """The document of a block of text. A long file gives several with the same id, cut at line ends."""
    if text := decoded(data, reading.source, reading.encoding):
        yield Document(reading.source, text)


def _texts(source: str) -> Iterator[str]:
    with open_stored(source) as file:
        yield from _decoded_blocks(StoredBytes(file, public_name(source)).chunks, public_name(source))


def _decoded_blocks(chunks: Iterator[bytes], name: str) -> Iterator[str]:
    head, chunks, encoding = as_text(*with_head(chunks), given_encoding())
    refuse_binary(head, name)
    for block in blocks(chunks, LINE_END, name):
        if isinstance(block, SkippedError):
            raise block
        yield decoded(block, name, encoding)
