"""Mending what fonts, scanners and keyboards do to a name."""

import re
import unicodedata

from yinyi.text.characters import INVISIBLE

_INVISIBLE = re.compile(f"[{INVISIBLE}]")


def mend(name: str) -> str:
    """A name as an entry holds it: composed, with single spaces and no invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", name)).split())
