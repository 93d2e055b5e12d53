"""The documents of any files, folders, URLs or standard input, one at a time."""

from collections.abc import Iterator, Sequence

from yinyi.documents.document import Document, SkippedError
from yinyi.documents.skips import Skips
from yinyi.documents.streams.cutting import cut
from yinyi.documents.streams.files import list_files
from yinyi.documents.streams.pieces import piece_documents


def read_documents(sources: Sequence[str], *, details: bool = False) -> Iterator[Document]:
    """What cannot be read is skipped with a warning. `details` adds the anchors and the date of HTML pages."""
    skips, count = Skips(), 0
    for file in list_files(sources):
        for piece in cut(file):
            for found in piece_documents(piece, details, every_page=True):
                if isinstance(found, SkippedError):
                    skips.add(found)
                else:
                    count += 1
                    yield found
    skips.report(count)


def whole_document(source: str) -> Document:
    """All that can be read of one file, as one document."""
    found = (each for file in list_files([source]) for piece in cut(file) for each in piece_documents(piece, False))
    parts = [each for each in found if isinstance(each, Document)]
    return Document(parts[0].id if parts else source, "\n".join(part.text for part in parts))
