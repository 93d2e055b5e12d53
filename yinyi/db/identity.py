"""Ids that follow from what they name. Stored data depends on them: they never change."""

import re
import unicodedata
from hashlib import blake2b

from yinyi.text.cleaning import mend

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def stable_id(*texts: str) -> int:
    """A hash that fits a signed 64-bit column."""
    digest = blake2b("\0".join(texts).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def entry_id(language: str, latin: str, native: str) -> int:
    """A pair's key is its language, its case-folded Latin side, and its native side as written, both mended."""
    return mended_entry_id(language, mend(latin), mend(native))


def mended_entry_id(language: str, latin: str, native: str) -> int:
    return stable_id(language, unicodedata.normalize("NFC", latin.casefold()), native)


def page_id(url: str) -> int:
    return stable_id("page", url)


def links_id(url: str) -> int:
    return stable_id("links", url)


def text_hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def storable(text: str) -> str:
    """The text, at the same length, without the NULs and lone surrogates that a database refuses."""
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
