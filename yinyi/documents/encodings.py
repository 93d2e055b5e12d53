"""Bytes to text, for files that are not web pages.

frostwork is the engine inside w3lib: Firefox's detector, and a browser's decoders, whose Big5 and GBK are the
supersets that files really use. On a table of three names it is right far more often than charset-normalizer.
"""

import logging
import re
from functools import cache

from frostwork.encoding import autodetect_encoding, bom_encoding, decode

# The detector needs no more than this, and a stray byte further on then costs only itself.
# It ends before a byte below "0", which is never part of a longer character.
_SAMPLE = re.compile(rb"[\0-\x7f]*+.{0,4096}[0-\xff]*+", re.DOTALL)
# So few characters fit several encodings. The detector then needs a prior, which it takes from a domain.
_A_NAME_OR_TWO = re.compile(rb"(?=.*[\x80-\xff]{2})(?:[\0-\x7f]*+[\x80-\xff]){2,14}+[\0-\x7f]*+", re.DOTALL)
_CHINESE_SITE = "http://example.hk/"
log = logging.getLogger(__name__)


def decoded(data: bytes, encoding: str | None = None) -> str:
    """The text, without its byte order mark. Bytes that mean nothing become U+FFFD."""
    return decode(data, encoding or encoding_of(data)).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    if marked := bom_encoding(data):
        return marked[0]
    sample = _SAMPLE.match(data)[0]  # type: ignore[index]
    return _announced(autodetect_encoding(sample, url=_CHINESE_SITE if _A_NAME_OR_TWO.fullmatch(sample) else None))


@cache
def _announced(guess: str) -> str:
    """A guess is never silent."""
    if guess != "UTF-8":
        log.info("Some input is not valid UTF-8, and is read as %s. If that is wrong, save it as UTF-8.", guess)
    return guess
