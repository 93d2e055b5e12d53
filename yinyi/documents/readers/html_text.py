"""A page as plain text: one block a line, a tab between table cells, ruby as 漢字（gloss）."""

import re

from frostwork.encoding import decode

from yinyi.documents.encodings import unescaped
from yinyi.documents.readers import html_kernel
from yinyi.documents.readers.html_kernel import stripped
from yinyi.text.characters import HAN_RANGES, UNSPACED_RANGES

_LINE, _CELL = chr(html_kernel.LINE), chr(html_kernel.CELL)
_RUBY_MARKS = bytes(range(html_kernel.RUBY, html_kernel.RUBY_END + 1))
_RUBY, _READING, _BASE, _RUBY_END = map(chr, _RUBY_MARKS)

_ONE_RUBY = f"{_RUBY}[^{_RUBY}{_RUBY_END}]*+{_RUBY_END}"
_RUBIES = re.compile(rf"{_ONE_RUBY}(?:\s*+{_ONE_RUBY})*+")
_ONE_READING = re.compile(f"{_READING}([^{_READING}{_BASE}{_RUBY_END}]*)")
_RUBY_MARK = re.compile(f"[{_RUBY}-{_RUBY_END}]")
_READING_AID = re.compile(r"[\u3041-\u309f\u3100-\u312fーˊˇˋ˙ ]+|(?=.*[āēīōūǎěǐǒǔǖǘǚǜ])[a-zà-ǜ ]+")
_GLOSS_AHEAD = re.compile(f"[{HAN_RANGES}·]{{0,8}} ?[（(]")
# Chinese has no spaces, so a line that the author's editor wrapped in mid-name goes on without one.
_WRAPPED_CHINESE = re.compile(f"\n(?<=[{UNSPACED_RANGES}]\n)(?=[{UNSPACED_RANGES}])")


def page_text(html: bytes, encoding: str = "utf-8") -> str:
    """The title, then the text that a reader sees. In the `encoding`, a byte such as `<` is always that character."""
    stored = stripped(html)
    text = decode(stored, encoding).removeprefix("\ufeff")
    if "]" in text:
        text = text.replace("]]>", "")
    text = " ".join(_WRAPPED_CHINESE.sub("", unescaped(text)).split())
    if any(map(stored.__contains__, _RUBY_MARKS)):
        text = _RUBY_MARK.sub("", _RUBIES.sub(_glossed, text))
    if _CELL in text:
        text = text.replace(f" {_CELL}", _CELL).replace(f"{_CELL} ", _CELL).replace(_CELL, "\t")
    return "\n".join(filter(None, map(str.strip, text.split(_LINE))))


def _glossed(rubies: re.Match[str]) -> str:
    """Neighbouring rubies as one name with its gloss. A reading aid is left out, since it would cut a name in two."""
    syllables = " ".join(_ONE_READING.findall(rubies[0])).split()
    base = "".join(map(str.strip, _RUBY_MARK.split(_ONE_READING.sub(_BASE, rubies[0]))))
    gloss = " ".join(syllables)
    is_by_character = len(syllables) == len(base)
    is_inside_a_name = is_by_character and (len(base) == 1 or _GLOSS_AHEAD.match(rubies.string, rubies.end()))
    return base if not gloss or is_inside_a_name or _READING_AID.fullmatch(gloss) else f"{base}（{gloss}）"
