"""Pages to refuse before parsing. An HTML5 parser cannot be interrupted, and some markup costs it quadratic time."""

import re
from collections import Counter

from yinyi.documents.html_text import BLOCKS

MOST_TAGS = 600_000
DEEPEST_NESTING = 2_000

_HARMLESS_TAGS = 2_000
_HARMLESS_NESTED_TAGS = 15_000
_MOST_REOPENINGS = 2_000_000
_TAG = re.compile(rb"<(/?)([a-z][a-z0-9-]*)")
_FORMATTING = rb"(?:b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)"
_FORMATTING_START = re.compile(rb"<%b\s[^<>]*" % _FORMATTING)
_FORMATTING_END = re.compile(rb"</%b\b" % _FORMATTING)
_NEVER_NESTED = frozenset(
    b"""a area base body br col colgroup dd dt embed frame head hr html img input li link meta option p param path rp rt
    source tbody td tfoot th thead tr track wbr""".split()
)
_CLOSES_ITS_CONTENT = frozenset(tag.encode() for tag in (*BLOCKS, "svg"))


def too_costly(html: bytes) -> str | None:
    """Why the page is refused, if it is."""
    if len(html) <= 3 * _HARMLESS_TAGS or (tags := html.count(b"<")) <= _HARMLESS_TAGS:
        return None
    if tags > MOST_TAGS:
        return f"more than {MOST_TAGS:,} tags"
    html = html.lower()
    if _unclosed_formatting(html) * tags > _MOST_REOPENINGS or (tags > _HARMLESS_NESTED_TAGS and _too_deep(html)):
        return "tags nested too deeply"
    return None


def _unclosed_formatting(html: bytes) -> int:
    """The parser opens each of these again in every later block, unless it is a repeat of another."""
    starts = _FORMATTING_START.findall(html)
    return min(len(set(starts)), len(starts) - len(_FORMATTING_END.findall(html)))


def _too_deep(html: bytes) -> bool:
    stack: list[bytes] = []
    open_tags: Counter[bytes] = Counter()
    for closing, tag in _TAG.findall(html):
        if tag in (b"tr", b"td", b"th") and open_tags[b"table"]:
            while stack[-1] != b"table":
                open_tags[stack.pop()] -= 1
        elif tag in _NEVER_NESTED:
            continue
        elif not closing:
            stack.append(tag)
            open_tags[tag] += 1
            if len(stack) > DEEPEST_NESTING:
                return True
        elif open_tags[tag] and (stack[-1] == tag or tag in _CLOSES_ITS_CONTENT):
            while (closed := stack.pop()) != tag:
                open_tags[closed] -= 1
            open_tags[tag] -= 1
    return False
