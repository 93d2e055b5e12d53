"""What every reader yields."""

import datetime
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from yinyi.documents.urls import with_secrets_blanked, without_secrets
from yinyi.errors import InputError
from yinyi.text.characters import HAN_RANGES
from yinyi.text.cleaning import mended_text
from yinyi.text.tracing import Traced

CUT_OFF = "cut off or damaged"
LONGEST_LINK_TEXT = 80
"""A link text of more characters is a headline, not a name."""
_HEADLINE = re.compile(f"[，。！？；]|^(?:[^{HAN_RANGES}]*+[{HAN_RANGES}]){{17}}")


class Anchor(NamedTuple):
    """A link's text and the absolute URL that it points to."""

    url: str
    text: str


def anchor_text(text: str) -> str:
    """A link's text on one line, or nothing if it is a headline and no name."""
    text = " ".join(text.replace("\0", "").split())
    return "" if len(text) > LONGEST_LINK_TEXT or (not text.isascii() and _HEADLINE.search(text)) else text


@dataclass(frozen=True, slots=True)
class Document:
    """Plain text with one block a line, a tab between table cells, and ruby written as 漢字（gloss）."""

    id: str
    """The record's id, or else the URL or the path."""
    text: str
    url: str | None = None
    date: datetime.date | None = None
    anchors: tuple[Anchor, ...] = ()
    trace: Traced | None = field(default=None, compare=False, repr=False)
    """If `text` was mended, the way back to how it was written."""

    def __post_init__(self) -> None:
        # All that is shown, stored or exported of a document takes its address and its sentences from here.
        if "=" in self.id or "@" in self.id:
            object.__setattr__(self, "id", without_secrets(self.id))
        if self.url and ("=" in self.url or "@" in self.url):
            object.__setattr__(self, "url", without_secrets(self.url))
        object.__setattr__(self, "text", with_secrets_blanked(self.text))


def mended_document(
    id: str,
    text: str,
    url: str | None = None,
    date: datetime.date | None = None,
    anchors: tuple[Anchor, ...] = (),
    *,
    title: str = "",
    wrapped: bool = True,
) -> Document:
    """A document with its look-alikes and spaced characters mended, and its line wraps if it may be `wrapped`."""
    # A title is a line of its own, however the text is wrapped.
    title = title and title + "\n"
    mended = mended_text(Traced(with_secrets_blanked(title + text)), wrapped_from=len(title) if wrapped else None)
    return Document(id, mended.text, url, date, anchors, mended if mended.before else None)


class SkippedError(InputError):
    """A page, a record or the rest of a file that cannot be read. Readers of many documents yield it and go on."""

    def __init__(self, place: str, reason: str, detail: str = "") -> None:
        self.place = without_secrets(place)
        super().__init__(self.place, reason, detail)
        self.reason = reason
        """A short phrase to count it under."""
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" + (f" ({self.detail})" if self.detail else "")


class Reading(NamedTuple):
    """What a reader knows beyond the bytes at hand, which may come from the middle of a file."""

    source: str
    head: bytes = b""
    """The first bytes of the file."""
    first_line: int = 1
    encoding: str | None = None
    """The encoding that the file's byte order mark shows, or that the user gave."""
    details: bool = False
    """Whether the caller needs the anchors and the date of a page."""
    every_page: bool = False
    """Whether it needs the text of an archive's pages that are all in Latin script."""
