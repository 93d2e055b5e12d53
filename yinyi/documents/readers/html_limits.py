"""Pages to refuse before parsing. An HTML5 parser cannot be interrupted, and some markup costs it quadratic time."""

import re
from collections import Counter

from yinyi.documents.readers.html_text import BLOCKS

MOST_TAGS = 600_000
DEEPEST_NESTING = 2_000
MOST_ATTRIBUTES = 20_000

_HARMLESS_BYTES = 14_000
_HARMLESS_GAP = 50_000
_HARMLESS_TAGS = 2_000
_HARMLESS_NESTED_TAGS = 15_000
_MOST_REOPENINGS = 2_000_000
_TAG = re.compile(rb"<(/?)([a-z][a-z0-9-]*)")
_LONG_TAG = re.compile(rb"<[a-zA-Z][^<>]{100000,}")
_QUOTED = re.compile(b"\"[^\"]*\"|'[^']*'")
_FORMATTING = rb"(?:b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)"
_FORMATTING_START = re.compile(rb"<%b\s[^<>]*" % _FORMATTING)
_FORMATTING_END = re.compile(rb"</%b\b" % _FORMATTING)
_NEVER_NESTED = frozenset(
    b"""a area base body br col colgroup embed frame head hr html img input link meta option param path rp rt
    source tbody td tfoot th thead tr track wbr""".split()
)
_CLOSED_BY_THE_NEXT = (b"p", b"li", b"dd", b"dt")
_CLOSES_ITS_CONTENT = frozenset(tag.encode() for tag in (*BLOCKS, "svg"))


def too_costly(html: bytes) -> str | None:
    """Why the page is refused, if it is."""
    if len(html) <= _HARMLESS_BYTES:
        return None
    if _has_long_gap(html) and any(map(_has_endless_attributes, _LONG_TAG.findall(html))):
        return f"a tag with more than {MOST_ATTRIBUTES:,} attributes"
    if (tags := html.count(b"<")) <= _HARMLESS_TAGS:
        return None
    if tags > MOST_TAGS:
        return f"more than {MOST_TAGS:,} tags"
    html = html.lower()
    if _unclosed_formatting(html) * tags > _MOST_REOPENINGS or (tags > _HARMLESS_NESTED_TAGS and _too_deep(html)):
        return "tags nested too deeply"
    return None


def _has_long_gap(html: bytes) -> bool:
    """Whether there may be a long tag. This costs far less than looking for one."""
    starts = range(0, len(html) - _HARMLESS_GAP, _HARMLESS_GAP)
    return any(html.find(b"<", start, start + _HARMLESS_GAP) < 0 for start in starts)


def _has_endless_attributes(tag: bytes) -> bool:
    """A long tag is usually an image or a drawing in one attribute, or a comparison in a script."""
    return len(set(_QUOTED.sub(b"", tag).split())) > MOST_ATTRIBUTES


def _unclosed_formatting(html: bytes) -> int:
    """The parser opens each of these again in every later block, unless it is a repeat of another."""
    starts = _FORMATTING_START.findall(html)
    return min(len(set(starts)), len(starts) - len(_FORMATTING_END.findall(html)))


def _too_deep(html: bytes) -> bool:
    """Follows the parser's stack of open elements roughly, leaning to the side on which it grows."""
    stack: list[bytes] = []
    open_tags: Counter[bytes] = Counter()

    def close(tag: bytes) -> None:
        while (closed := stack.pop()) != tag:
            open_tags[closed] -= 1
        open_tags[tag] -= 1

    for closing, tag in _TAG.findall(html):
        if tag in (b"tr", b"td", b"th") and open_tags[b"table"]:
            close(b"table")
            closing, tag = b"", b"table"
        if tag in _NEVER_NESTED:
            continue
        if closing:
            if open_tags[tag] and (stack[-1] == tag or tag in _CLOSES_ITS_CONTENT):
                close(tag)
            continue
        if tag in _CLOSED_BY_THE_NEXT and next(filter(_CLOSES_ITS_CONTENT.__contains__, stack[:-20:-1]), None) == tag:
            close(tag)
        stack.append(tag)
        open_tags[tag] += 1
        if len(stack) > DEEPEST_NESTING or len(open_tags) > DEEPEST_NESTING:
            return True
    return False
