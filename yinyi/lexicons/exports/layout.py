"""How an export is laid out, apart from its format and its filters."""

import datetime
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Layout:
    reverse: bool = False
    """From the native side to the Latin one."""
    evidence: bool = False
    """Give each row of a table its best sentence, with the URL and the model."""
    expand: bool = False
    """Add both scripts and every romanisation scheme to synonyms and word lists."""
    since: datetime.datetime | None = None
    """Only what was added, changed or removed after this moment."""
