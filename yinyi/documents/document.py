"""What every reader yields."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple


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
