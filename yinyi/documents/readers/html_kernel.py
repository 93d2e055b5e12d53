"""The kernel that strips a page of its markup, in one pass and in any encoding that keeps ASCII.

A parser's tree, or frostwork's text nodes, cost more than mining the text does, and lines need no more than the order
of the tags. So each tag is looked up by a hash of its name: `hashes` is sorted, and `roles[i]` says what to do for the
start and for the end of tag `hashes[i]`. A role below the space is a control character to write. Breaks wait for the
next visible byte, and the strongest of a run wins: row, cell, line, a line end of the source, a space.
"""

import numpy as np
from numpy.typing import NDArray

from yinyi.compiled import kernel, subroutine

Bytes = NDArray[np.uint8]
Integers = NDArray[np.int64]

NONE, SPACE, NEWLINE, LINE, CELL, ROW, KEEP_LINES, END_KEEPING = range(8)
RUBY, READING, BASE, RUBY_END = range(14, 18)
SKIP_CONTENT, SKIP_TEXT = 32, 33

_BLOCKS = """address article aside blockquote body br button caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option p
    search section select summary title ul""".split()  # noqa: SIM905
_ROLES = {
    **dict.fromkeys(_BLOCKS, (LINE, LINE)),
    **dict.fromkeys(("td", "th"), (CELL, NONE)),
    **dict.fromkeys(("tr", "table"), (ROW, ROW)),
    **dict.fromkeys(("pre", "textarea", "xmp", "listing", "plaintext"), (KEEP_LINES, END_KEEPING)),
    **dict.fromkeys(("script", "style", "template", "svg", "iframe", "noembed", "noframes"), (SKIP_CONTENT, NONE)),
    "ruby": (RUBY, RUBY_END),
    "rt": (READING, BASE),
    "rb": (BASE, NONE),
    "rp": (SKIP_TEXT, NONE),
}
_WRITTEN_BREAKS = tuple(map(ord, ("\0", " ", "\n", chr(LINE), chr(CELL), chr(LINE))))
_OPEN, _CLOSE, _SLASH, _BANG, _QUERY, _EQUALS, _QUOTE, _APOSTROPHE, _AMPERSAND = b"<>/!?=\"'&"
_COMMENT, _COMMENT_END, _CDATA, _NO_BREAK_SPACE = (
    np.frombuffer(text, np.uint8) for text in (b"<!--", b"-->", b"<![CDATA[", b"&nbsp;")
)


def stripped(html: bytes) -> bytes:
    """A page's text, with its entities still in it and with the control characters of its roles."""
    return _stripped(np.frombuffer(html, np.uint8), _HASHES, _ROLE_ROWS).tobytes()


@kernel
def _stripped(html: Bytes, hashes: Integers, roles: Integers) -> Bytes:
    text = np.empty(len(html) + 1, np.uint8)
    at = size = keeping = 0
    waiting = NONE
    while at < len(html):
        byte = html[at]
        if byte == _OPEN and at + 1 < len(html) and _starts_markup(html[at + 1]):
            at, role = _past_markup(html, at, hashes, roles)
            if role in (KEEP_LINES, END_KEEPING):
                keeping, role = max(0, keeping + (1 if role == KEEP_LINES else -1)), LINE
            if role <= ROW:
                waiting = max(waiting, role)
                continue
            byte, at = np.uint8(role), at - 1
        elif byte <= 32:
            space = (LINE if keeping else NEWLINE) if byte in (10, 13) else SPACE if byte >= 9 else NONE
            waiting, at = max(waiting, space), at + 1
            continue
        elif byte == _AMPERSAND and _is_at(html, at, _NO_BREAK_SPACE):
            waiting, at = max(waiting, SPACE), at + len(_NO_BREAK_SPACE)
            continue
        if waiting:
            text[size] = _WRITTEN_BREAKS[waiting]
            size, waiting = size + 1, NONE
        text[size] = byte
        size, at = size + 1, at + 1
        while at < len(html) and html[at] > _OPEN:
            text[size] = html[at]
            size, at = size + 1, at + 1
    return text[:size]


@subroutine
def _starts_markup(byte: int) -> bool:
    return 97 <= byte | 32 <= 122 or byte in (_SLASH, _BANG, _QUERY)


@subroutine
def _past_markup(html: Bytes, at: int, hashes: Integers, roles: Integers) -> tuple[int, int]:
    """Where the text goes on after the tag or the comment at `at`, and the role that it has."""
    if _is_at(html, at, _CDATA):
        return at + len(_CDATA), NONE
    if _is_at(html, at, _COMMENT):
        at += 2
        while at < len(html) and not _is_at(html, at, _COMMENT_END):
            at += 1
        return at + len(_COMMENT_END), NONE
    is_end = int(html[at + 1] == _SLASH)
    name, at = _name_at(html, at + 1 + is_end)
    at = _past_attributes(html, at)
    low, high = 0, len(hashes) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if hashes[middle] < name else (low, middle)
    role = roles[low, is_end] if hashes[low] == name else NONE
    if role < SKIP_CONTENT:
        return at, role
    if html[at - 2] != _SLASH:  # XHTML may close a script in its start tag.
        at = _next(html, at, _OPEN)
        while at < len(html) - 1:
            if role == SKIP_TEXT or (html[at + 1] == _SLASH and _name_at(html, at + 2)[0] == name):
                break
            at = _next(html, at + 1, _OPEN)
    return at, NONE


@subroutine
def _name_at(html: Bytes, at: int) -> tuple[int, int]:
    """A hash of a tag's name that is blind to case, and where the name ends."""
    name = 0
    while at < len(html) and html[at] > 32 and html[at] not in (_CLOSE, _SLASH, _OPEN):
        name, at = (name * 131 + (html[at] | 32)) & 0xFFFF_FFFF_FFFF, at + 1
    return name, at


@subroutine
def _past_attributes(html: Bytes, at: int) -> int:
    """Where a tag ends. A quoted value may hold a `>`."""
    last = 0
    while at < len(html) and html[at] != _CLOSE:
        byte, at = html[at], at + 1
        if last == _EQUALS and byte in (_QUOTE, _APOSTROPHE):
            at = _next(html, at, byte) + 1
        last = byte if byte > 32 else last
    return min(at + 1, len(html))


@subroutine
def _next(html: Bytes, at: int, byte: int) -> int:
    """Where a byte next stands, or the end of the page."""
    for found in range(max(at, 0), len(html)):  # An index that cannot be negative needs no check.
        if html[found] == byte:
            return found
    return len(html)


@subroutine
def _is_at(html: Bytes, at: int, wanted: Bytes) -> bool:
    matched = 0
    while matched < len(wanted) and at + matched < len(html) and html[at + matched] == wanted[matched]:
        matched += 1
    return matched == len(wanted)


_BY_HASH = sorted((_name_at.py_func(name.encode(), 0)[0], roles) for name, roles in _ROLES.items())  # type: ignore[attr-defined]
_HASHES, _ROLE_ROWS = (np.array(column, np.int64) for column in zip(*_BY_HASH, strict=True))
