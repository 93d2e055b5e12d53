"""Telling from its bytes, before any parsing, that a page of a web archive is all in Latin script and gives no pair.

The kernel looks at a run of bytes at a time, in a loop that the compiler makes parallel, and only at the single bytes
of a run that holds something other than plain ASCII. What is not UTF-8 is never taken for Latin.
"""

import re
from functools import cache

from yinyi.compiled import kernel, subroutine
from yinyi.text.facts import TEXT_FACTS, fact_rows

_RUN = 32
_OTHER_SCRIPT, _ENTITY, _HREFLANG = 1, 2, 4
_ESCAPE, _AMPERSAND, _HASH, _EIGHT, _E, _F, _L = b"\x1b&#8efl"
_OTHER_ENTITY = re.compile(rb"&#(?:[xX]0*[3-9a-dA-D][\da-fA-F]{2,3}|0*(?:9\d\d|[1-4]\d{3}|[1-5]\d{4}))\b")
_ENGLISH_EDITION = re.compile(r"[/._=-](?:en|eng|english)(?:[-_][a-z]{2})?(?:[/.&]|$)", re.IGNORECASE)
_NAME = re.compile(r"(?:(?:[^\W\d_a-z][\w.'’-]*|[a-z]{1,3}|&),?(?: |$)){1,6}")


def gives_no_pair(page: bytes, url: str) -> bool:
    """Whether a page has no letter of another script, and no sign that it translates a page that has."""
    signs = _signs(page)
    return not (
        signs & _OTHER_SCRIPT
        or (signs & _ENTITY and _OTHER_ENTITY.search(page))
        or (signs & _HREFLANG and _other_edition().search(page))
        or _ENGLISH_EDITION.search(url)
    )


def may_pair(link_text: str) -> bool:
    """Whether a Latin link text is shaped like a name, which another page's link to the same place may render."""
    return link_text[0].isupper() and bool(_NAME.fullmatch(link_text))


@cache
def _other_edition() -> re.Pattern[bytes]:
    languages = "|".join(language for _, language, _ in fact_rows("scripts", TEXT_FACTS))
    return re.compile(rf"""hreflang=["']?(?:{languages})\b""".encode())


@kernel
def _signs(page: bytes) -> int:
    signs = at = 0
    while at < len(page):
        end = min(at + _RUN, len(page))
        if end + 2 <= len(page) and not _has_signs(page, at):
            at = end
        while at < end:
            size = _latin_character(page, at)
            if not size:
                return _OTHER_SCRIPT
            if at + 2 < len(page) and page[at] == _AMPERSAND and page[at + 1] == _HASH and page[at + 2] != _EIGHT:
                signs |= _ENTITY  # Those that start with 8 are quotes and dashes.
            if at + 2 < len(page) and page[at] == _E and page[at + 1] == _F and page[at + 2] == _L:
                signs |= _HREFLANG
            at += size
    return signs


@subroutine
def _has_signs(page: bytes, start: int) -> bool:
    found = False
    for step in range(_RUN):
        at = max(start, 0) + step  # An index that cannot be negative needs no check.
        byte, second = page[at], page[at + 1]
        found |= (byte > 127) | (byte == _ESCAPE) | ((byte == _AMPERSAND) & (second == _HASH))
        found |= (byte == _E) & (second == _F) & (page[at + 2] == _L)
    return found


@subroutine
def _latin_character(page: bytes, at: int) -> int:
    """The size of the UTF-8 character at `at` if it is Latin, punctuation, a symbol or an emoji, or else 0."""
    lead = page[at]
    if lead < 128:
        return int(lead != _ESCAPE)
    size = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    if at + size > len(page):
        return 0
    for following in range(at + 1, at + size):
        if page[following] & 0xC0 != 0x80:
            return 0
    start = lead * 256 + page[at + 1]
    is_latin = 0xC280 <= start < 0xCE00 or 0xE1B8 <= start < 0xE1BC
    is_sign = 0xE280 <= start <= 0xE380 or 0xEE80 <= start < 0xEFA4 or 0xEFB8 <= start <= 0xEFBF or start == 0xF09F
    return size if is_latin or is_sign or start == 0xEFAC else 0
