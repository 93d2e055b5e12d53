"""Stored pages on their way to a worker."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple

from yinyi.documents.document import Document


class StoredPage(NamedTuple):
    id: int
    url: str
    content_hash: str | None
    text: bytes | None


@dataclass(frozen=True, slots=True)
class PageBatch:
    pages: tuple[StoredPage, ...]

    def __len__(self) -> int:
        return len(self.pages)

    def documents(self) -> list[Document]:
        return [
            Document(page.url, zlib.decompress(page.text).decode() if page.text else "", page.url)
            for page in self.pages
        ]
