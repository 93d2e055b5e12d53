"""A parsed page as plain text: one block a line, a tab between table cells, ruby as 漢字（gloss）.

Inline elements are unwrapped and their text merged, so that each text node left is one line. Lexbor then joins the
nodes in C, and Python touches each element only once.
"""

import re
from collections.abc import Callable, Iterable

from selectolax.lexbor import LexborHTMLParser, LexborNode

BLOCKS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option p
    search section select summary table tbody tfoot thead ul""".split()  # noqa: SIM905
)
UNSEEN = frozenset({"script", "style", "template", "svg", "iframe", "noembed", "noframes", "rp", "title"})
PREFORMATTED = frozenset({"pre", "textarea", "xmp", "listing", "plaintext"})

_LINE, _CELL, _ROW = "\x01", "\x02", "\x03"
_BREAKS = re.compile(f"[{_LINE}{_CELL}{_ROW}][{_LINE}{_CELL}{_ROW} ]*")
# Chinese has no spaces, so a line that the author's editor wrapped in mid-name goes on without one.
_WRAPPED_CHINESE = re.compile(r"\n(?<=[·\u3001-\u9fff\uff00-\uffef]\n)[ \t]*(?=[·\u3001-\u9fff\uff00-\uffef])")


def page_text(tree: LexborHTMLParser) -> str:
    """The title, then the text that a reader sees. This takes the tree apart, so read links first."""
    titles = tree.tags("title")
    title = titles[0].text() if titles and titles[0].parent.tag != "svg" else ""  # type: ignore[union-attr]
    if (body := tree.body) is None:
        return " ".join(title.split())
    marked, inline = [], []
    for element in body.traverse():
        if (tag := element.tag_id) in _BLOCK_IDS:
            continue
        if tag in _TREATMENTS:
            marked.append((_TREATMENTS[tag], element))
        else:
            inline.append(element)
    # Inner elements come first, so that an outer one sees their finished text.
    for treat, element in reversed(marked):
        treat(element)
    for element in inline:
        element.unwrap(True)
    body.merge_text_nodes()
    return _lines(f"{title}{_LINE}{body.text(separator=_LINE, skip_empty=True)}")


def _lines(text: str) -> str:
    text = " ".join(_WRAPPED_CHINESE.sub("", text).split()).replace("\xad", "")
    if _CELL in text or _ROW in text:
        text = _BREAKS.sub(lambda run: "\t" if _CELL in run[0] and _ROW not in run[0] else _LINE, text)
        text = text.replace(" \t", "\t")
    return "\n".join(filter(None, map(str.strip, text.split(_LINE))))


def _remove(element: LexborNode) -> None:
    element.decompose(False)


def _start_cell(element: LexborNode) -> None:
    element.insert_before(_CELL)


def _enclose_row(element: LexborNode) -> None:
    element.insert_before(_ROW)
    element.insert_after(_ROW)


def _keep_lines(element: LexborNode) -> None:
    for node in [node for node in element.traverse(include_text=True) if node.is_text_node]:
        if "\n" in (text := node.text_content or ""):
            node.replace_with(text.replace("\n", _LINE))


def _gloss(ruby: LexborNode) -> None:
    """Readings given character by character are gathered, so that the name stays in one piece."""
    readings = [child for child in ruby.iter() if child.tag in ("rt", "rtc")]
    gloss = " ".join(filter(None, (reading.text().strip() for reading in readings)))
    for reading in readings:
        _remove(reading)
    base = "".join(child.text().strip() for child in ruby.iter(include_text=True) if not child.is_comment_node)
    ruby.replace_with(f"{base}（{gloss}）" if gloss else base)


def _ids(tags: Iterable[str]) -> list[int]:
    """Lexbor's numbers for known tags, which cost less to read from an element than its name."""
    tree = LexborHTMLParser("")
    return [tree.create_node(tag).tag_id for tag in tags]


_BLOCK_IDS = frozenset(_ids(BLOCKS))
_TREATMENTS: dict[int, Callable[[LexborNode], None]] = {
    **dict.fromkeys(_ids(UNSEEN), _remove),
    **dict.fromkeys(_ids(PREFORMATTED), _keep_lines),
    **dict.fromkeys(_ids(["td", "th"]), _start_cell),
    **dict.fromkeys(_ids(["tr"]), _enclose_row),
    **dict.fromkeys(_ids(["ruby"]), _gloss),
}
