"""What every reader yields."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from yinyi.errors import InputError

CUT_OFF = "cut off or damaged"


class Anchor(NamedTuple):
    """A link's text and the absolute URL that it points to."""

    url: str
    text: str


@dataclass(frozen=True, slots=True)
class Document:
    """Plain text with one block a line, a tab between table cells, and ruby written as 漢字（gloss）."""

    id: str
    """The record's id, or else the URL or the path."""
    text: str
    url: str | None = None
    date: datetime.date | None = None
    anchors: tuple[Anchor, ...] = ()


class SkippedError(InputError):
    """A page, a record or the rest of a file that cannot be read. Readers of many documents yield it and go on."""

    def __init__(self, place: str, reason: str, detail: str = "") -> None:
        super().__init__(place, reason, detail)
        self.place = place
        self.reason = reason
        """A short phrase to count it under."""
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" + (f" ({self.detail})" if self.detail else "")


@dataclass(frozen=True, slots=True)
class Reading:
    """What a reader knows beyond the bytes at hand, which may come from the middle of a file."""

    source: str
    head: bytes = b""
    """The first bytes of the file."""
    first_line: int = 1
    details: bool = False
    """Whether the caller needs the anchors and the date of a page."""
