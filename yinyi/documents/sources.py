"""The documents of any files, folders, URLs or standard input, one at a time."""

from collections.abc import Iterator, Sequence

from yinyi.documents.document import Document, SkippedError
from yinyi.documents.skips import Skips
from yinyi.documents.streams.cutting import cut
from yinyi.documents.streams.files import list_files
from yinyi.documents.streams.pieces import piece_documents


def read_documents(sources: Sequence[str], *, details: bool = False) -> Iterator[Document]:
    """The documents that can be read, with a warning of the rest. `details` adds pages' anchors and dates."""
    skips, count = Skips(), 0
    for found in _documents_and_errors(sources, details=details, every_page=True):
        if isinstance(found, SkippedError):
            skips.add(found)
        else:
            count += 1
            yield found
    skips.report(count)


def whole_document(source: str) -> Document:
    """All that can be read of one file, as one document."""
    parts = [each for each in _documents_and_errors([source]) if isinstance(each, Document)]
    return Document(parts[0].id if parts else source, "\n".join(part.text for part in parts))


def _documents_and_errors(
    sources: Sequence[str], *, details: bool = False, every_page: bool = False
) -> Iterator[Document | SkippedError]:
    for file in list_files(sources):
        for piece in cut(file):
            yield from piece_documents(piece, details, every_page=every_page)
