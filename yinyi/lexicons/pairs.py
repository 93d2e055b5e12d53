"""Checking a pair that a person typed or imported."""

import re
import unicodedata

from yinyi.db.anchor_rows import is_latin
from yinyi.errors import InputError
from yinyi.lexicons.forms import latin_form, native_form

LONGEST_SIDE = 200

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_BROKEN = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")


def check_pair(latin: str, native: str) -> tuple[str, str]:
    """The two sides as they are stored: composed, with single spaces and no invisible characters."""
    latin, native = (
        " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", side)).split()) for side in (latin, native)
    )
    for name, side in (("Latin", latin), ("native", native)):
        if not side:
            raise InputError(f"the {name} side is empty")
        if len(side) > LONGEST_SIDE:
            raise InputError(f"the {name} side has more than {LONGEST_SIDE} characters")
        if _BROKEN.search(side):
            raise InputError(f"the {name} side {side!r} has a control character, or one that was not decoded")
    if not is_latin(latin) or not latin_form(latin):
        raise InputError(f"the Latin side {latin!r} is not in Latin letters")
    if is_latin(native) or not native_form(native):
        raise InputError(f"the native side {native!r} has no letter of another script than Latin")
    return latin, native
