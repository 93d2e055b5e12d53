"""Plain text in any encoding, compressed or not."""

import sys
from collections.abc import Iterable, Iterator

from yinyi.documents.document import Document, Reading, SkippedError
from yinyi.documents.encodings import decoded
from yinyi.documents.readers.binary import refuse_binary
from yinyi.documents.streams.blocks import LINE_END, blocks, with_head
from yinyi.documents.streams.opening import STANDARD_INPUT, StoredBytes, open_stored, public_name


def read_lines(source: str) -> Iterator[str]:
    """Each line of a file, a URL or standard input (`-`), without its line end."""
    if source == STANDARD_INPUT and sys.stdin.isatty():
        yield from (line.rstrip("\n") for line in sys.stdin)
        return
    for text in _texts(source):
        yield from text.removesuffix("\n").split("\n") if text else ()


def read_text(source: str) -> str:
    return "".join(_texts(source))


def text_documents(data: Iterable[bytes], reading: Reading) -> Iterator[Document]:
    """A long file gives several documents with the same id, cut at line ends."""
    for block in data:
        if text := clean_text(decoded(block)):
            yield Document(reading.source, text)


def clean_text(text: str) -> str:
    """Text with one kind of line end, and without NULs, which PostgreSQL cannot store."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "") if "\0" in text else text


def _texts(source: str) -> Iterator[str]:
    name = public_name(source)
    with open_stored(source) as file:
        head, chunks = with_head(StoredBytes(file, name).inflated())
        refuse_binary(head, name)
        for block in blocks(chunks, LINE_END, name):
            if isinstance(block, SkippedError):
                raise block
            yield clean_text(decoded(block))
