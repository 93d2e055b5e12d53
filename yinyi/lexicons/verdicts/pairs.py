"""Checking a pair that a person typed or imported."""

import re

from yinyi.errors import InputError
from yinyi.text.characters import is_latin
from yinyi.text.cleaning import mend
from yinyi.text.folding import latin_form, native_form

LONGEST_SIDE = 200

_BROKEN = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")


def check_pair(latin: str, native: str) -> tuple[str, str]:
    """The two sides as they are stored: composed, with single spaces and no invisible characters."""
    latin, native = mend(latin), mend(native)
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
