"""Telling the line breaks that a narrow page forced from those that the writer meant.

A text is wrapped if most of its lines that stop in mid-sentence reach one margin, and sentences go on inside them. A
list has no such margin, or no sentences. Where no margin shows, only a break that cuts a gloss is taken for a wrap.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from yinyi.text.characters import HAN_RANGES, KANA_RANGES, LATIN_RANGES, NAME_DOTS, UNSPACED_RANGES
from yinyi.text.tracing import Edit

_NARROWEST, _WIDEST = 24, 280
"""Margins, in columns."""
_RAGGED = 0.8
"""The least share of the margin that a full line has, since letters in print differ in width."""
_LONGEST_SENTENCE = 12
"""In lines, on average."""

_LOOSE_BREAK = re.compile(r"\n(?<=[^。！？\n]\n)(?<![。！？][」”]\n)(?<![a-z]{3}\.\n)(?= *\S)")
_BRACKET_AHEAD = re.compile(r"[^\n（()）]{0,60}+[）)]|[^\n（()）]{0,16}+[（(]")
_STRETCH_LINES = 80
_STRETCH = re.compile(rf"(?:.*\n){{{_STRETCH_LINES}}}(.*)(?=(?:\n.*){{{_STRETCH_LINES // 2}}})")
"""About a page, with the first line of the next, if enough is left for one."""
_INNER_STOP = re.compile(r"[。，、；].|[.,] .")
_SENTENCE_END = re.compile(r"[。！？]|[a-zа-я가-힣)]\.(?!\S)")
_NEW_BLOCK = re.compile(r"[-*+•#>|] |\d{1,3}(?:[.)] |、\D)|[①-⑳●■◆▲※\u3000\t]|[一二三四五六七八九十]+、")
_UNSPACED = re.compile(f"[{UNSPACED_RANGES}]")
_LETTER = re.compile(f"[{LATIN_RANGES}]")

_NAME = re.compile(f"[{HAN_RANGES}{KANA_RANGES}{NAME_DOTS}]")
_GLOSS = rf"[（(] ?[{LATIN_RANGES}]"
_GLOSS_START = re.compile(r"[（(][^（()）\t]*$")
_REST_OF_A_GLOSS = re.compile(
    rf"(?P<end>[^（()）\t]{{0,60}}[）)])|(?P<latin>{_GLOSS})|(?P<native>[（(]{_NAME.pattern}+[）)])"
    rf"|(?P<name>{_NAME.pattern}{{1,12}}) ?{_GLOSS}[^（()）]{{1,60}}[）)].*[，。、；]"
)

_SYLLABLE = r"(?:[bcdfghj-npqr-twxyz]|[cskptz]h|hs|ts|tz|ng)?[wy]?[aeiouü]{1,3}(?:ng|[cr]k|[hklmnpt])?"
_CAPITALISED = f"(?=[A-Z])(?i:{_SYLLABLE})"
_HYPHEN_OF_ITS_OWN = re.compile(
    rf"(?<![{LATIN_RANGES}])(?:{_CAPITALISED} {_CAPITALISED}-\n{_SYLLABLE}(?![a-z])|(?:anti|non)-\n)"
)
"""Tsai Ing-wen keeps the hyphen that Schopen-hauer loses."""
_PARTICLE = re.compile(
    r"(?:al|bin|d[aeiu]|de[lnr]|della|dos|el|ibn|l[ae]|v[ao]n)[ -][A-Z]|(?:and|for|of|the|v[ao]n)(?: |$)"
)
_PREFIX = re.compile(r"\b(?:Mc|[OD]['’])$")


class _Break(NamedTuple):
    """A line end in mid-sentence, with the lines on its two sides."""

    at: int
    line: str
    following: str


class _Margin(NamedTuple):
    width: int
    measure: Callable[[str], int]
    cuts_words: bool = False
    """Whether lines end at the margin even inside a word, as `fold` ends them."""

    def is_filled_by(self, line: str) -> bool:
        return 0 <= self.width - self.measure(line) <= (self.measure is _columns and not line.isascii())

    def forced(self, end: _Break) -> bool:
        """Whether the line had no room for what follows it."""
        left, right = end.line.rstrip(), end.following.lstrip()
        width = self.measure(left)
        if _LETTER.match(left[-1:]) or not _UNSPACED.match(right):
            width = max(width, round(_RAGGED * (width + 1 + self.measure(right.partition(" ")[0]))))
        return width >= _RAGGED * self.width and self.measure(left) <= self.width / _RAGGED and "\t" not in left


def wraps(text: str, start: int = 0) -> Iterator[Edit]:
    """The edits that put each wrapped paragraph from `start` on one line. Each stretch has a margin of its own."""
    while _LOOSE_BREAK.search(text, start):
        stretch = _STRETCH.match(text, start) if start or text.count("\n") > _STRETCH_LINES else None
        end, next_start = (stretch.end(), stretch.start(1)) if stretch else (len(text), len(text))
        yield from ((start + first, start + past, joint) for first, past, joint in _wraps(text[start:end]))
        start = next_start


def _wraps(text: str) -> Iterator[Edit]:
    breaks = [match.start() for match in _LOOSE_BREAK.finditer(text)]
    ends = _with_lines(text, breaks) if _may_have_a_margin(text, len(breaks)) else []
    margin = _margin(text, ends) if ends else None
    for end in ends if margin else _with_lines(text, (at for at in breaks if _BRACKET_AHEAD.match(text, at + 1))):
        left, right = end.line.rstrip(" "), end.following.lstrip(" ")
        is_forced = margin and margin.forced(end) and not _NEW_BLOCK.match(right)
        if left and (is_forced or _cuts_a_gloss(left, right, or_its_name=not margin)):
            before, after = len(end.line) - len(left), len(end.following) - len(right)
            may_be_cut = not before + after and (not margin or margin.is_filled_by(left))
            run = left.rpartition(" ")[2] + right.partition(" ")[0]
            is_one_run = (margin and margin.cuts_words) or _UNSPACED.search(run)
            dropped, joint = _joint(left, right, bool(may_be_cut and is_one_run))
            yield end.at - before - dropped, end.at + 1 + after, joint


def name_on_one_line(name: str) -> str:
    """A name without the line breaks that cut it: Schopen-⏎hauer, 梅克⏎爾, Christopher⏎Nolan."""
    whole = ""
    for right in filter(None, map(str.strip, name.splitlines())):
        dropped, joint = _joint(whole, right, may_be_cut=True) if whole else (0, "")
        whole = whole[: len(whole) - dropped] + joint + right
    return whole


def _with_lines(text: str, breaks: Iterable[int]) -> list[_Break]:
    def lines_around(at: int) -> _Break:
        stop = text.find("\n", at + 1)
        return _Break(at, text[text.rfind("\n", 0, at) + 1 : at], text[at + 1 : stop if stop > 0 else None])

    return list(map(lines_around, breaks))


def _may_have_a_margin(text: str, loose_breaks: int) -> bool:
    """A quick look, which most text fails: its lines are long, or the few that end no sentence are short."""
    if 4 * loose_breaks <= text.count("\n") - text.count("\n\n"):
        return False
    lines = text.split("\n")
    longest = _longest(list(map(len, lines)))
    loose = sorted(len(line) for line in lines[:-1] if line[-1:] not in "。！？")
    return longest <= _WIDEST and bool(loose) and 2 * loose[len(loose) // 2] >= _RAGGED * longest


def _longest(widths: list[int]) -> int:
    """The greatest width, but for a few lines that a long address may have pushed past the margin."""
    return sorted(widths)[-1 - len(widths) // 20]


def _margin(text: str, ends: Sequence[_Break]) -> _Margin | None:
    """The margin of a wrapped text, in characters or in columns, whichever its lines fit better."""
    lines = text.split("\n")
    margins = [_Margin(_longest(list(map(measure, lines))), measure) for measure in (_columns, len)]
    if not _NARROWEST <= margins[0].width <= _WIDEST:
        return None
    margin = max(margins, key=lambda margin: sum(margin.is_filled_by(end.line) for end in ends))
    full = [end.line for end in ends if margin.forced(end)]
    is_prose = 4 * sum(bool(_INNER_STOP.search(line)) for line in full) >= len(full) and _LONGEST_SENTENCE * len(
        _SENTENCE_END.findall(text)
    ) >= len(full)
    if not is_prose or 2 * len(full) < len(ends):
        return None
    return margin._replace(cuts_words=10 * sum(map(margin.is_filled_by, full)) >= 9 * len(full) > 18)


def _columns(line: str) -> int:
    """The width of a line on a terminal: what takes three bytes of UTF-8 is wide, but for quotes and dashes."""
    stored = line.encode("utf-8", "replace")
    return len(stored) - len(line) + len(line.encode("ascii", "ignore")) - stored.count(b"\xe2\x80")


def _cuts_a_gloss(left: str, right: str, or_its_name: bool) -> bool:
    """Whether a break falls inside a name's brackets, just before them, or in the name that they follow."""
    match = _REST_OF_A_GLOSS.match(right)
    if not match:
        return False
    if match["end"]:
        return bool(_GLOSS_START.search(left[-60:]))
    if match["latin"] or match["native"]:
        return (left[-1].isalpha() or left[-1] in "」》”") and bool(_LETTER.match(left[-1])) == bool(match["native"])
    is_heading = match["name"] in left or _columns(right) > 100 or "\t" in left
    return or_its_name and bool(_NAME.match(left[-1])) and not is_heading


def _joint(left: str, right: str, may_be_cut: bool) -> tuple[int, str]:
    """How many characters to drop from the end of a line, and what to put between it and the next."""
    last, first = left[-1], right[0]
    if last in "-‐\xad" and left[-2:-1].isalpha():
        is_word = first.islower() and not _HYPHEN_OF_ITS_OWN.search(f"{left[-20:-1]}-\n{right[:10]}")
        return int(is_word or last == "\xad"), ""
    if _UNSPACED.match(last) or _UNSPACED.match(first) or last in "(/" or first in "),.":
        return 0, ""
    is_acronym = left[-2:].isalpha() and (left[-2:] + first).isupper()
    goes_on = (first.islower() and not _PARTICLE.match(right)) or is_acronym or first in "-'’"
    return 0, "" if _PREFIX.search(left[-3:]) or (may_be_cut and goes_on and last.isalpha()) else " "
