"""What a check reports, and the text with it corrected."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from yinyi.text.tracing import Traced

NOT_PREFERRED, TWO_SPELLINGS, OTHER_REGION, NEAR_MISS = "not preferred", "two spellings", "other region", "near miss"
ANOTHER_NAME, MISSING = "another name", "missing"
_LINE_END = re.compile(r"\r\n?|\n")


class Doubt(NamedTuple):
    """A flag, placed in the text as a reader sees it."""

    start: int
    end: int
    preferred: str | None
    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Flag:
    line: int
    column: int
    found: str
    """Empty for a name that is missing."""
    preferred: str | None
    name: str
    """The other side of the pair if that is known, or the person for whom a rule holds."""
    reason: str
    """`deprecated`, `not preferred`, `two spellings`, `other region`, `near miss`, `another name` or `missing`."""
    start: int
    end: int
    """In the text as it was given, counted in characters."""

    @property
    def is_fixable(self) -> bool:
        """Whether `preferred` can take its place. Who is meant, and where a name goes, is for a person to say."""
        return bool(self.preferred) and self.reason not in (ANOTHER_NAME, MISSING)


def flags_in(text: Traced, doubts: Iterable[Doubt]) -> list[Flag]:
    """The doubts in the order of the text, by their written lines and columns. Of two that overlap, the first holds."""
    written, taken, flags = text.written, bytearray(len(text.text)), []
    starts = [0, *(match.end() for match in _LINE_END.finditer(written))]
    for doubt in doubts:
        if not any(taken[doubt.start : doubt.end]):
            taken[doubt.start : doubt.end] = b"\1" * (doubt.end - doubt.start)
            start, end = text.written_span(doubt.start, doubt.end)
            line, found = bisect_right(starts, start), text.text[doubt.start : doubt.end]
            flags.append(Flag(line, start - starts[line - 1] + 1, found, *doubt[2:], start, max(start, end)))
    return sorted(flags, key=lambda flag: (flag.start, flag.end))


def corrected(text: str, flags: Iterable[Flag]) -> str:
    """The text with the preferred spelling for each flag that can be fixed."""
    fixable = sorted((flag for flag in flags if flag.is_fixable), key=lambda flag: flag.start)
    return Traced(text).edited((flag.start, flag.end, _fixed(text, flag)) for flag in fixable).text


def _fixed(text: str, flag: Flag) -> str:
    """A line break or a tag inside the name stays, after it."""
    rest, letters = text[flag.start : flag.end], iter(flag.found)
    wanted, kept = next(letters, ""), []
    for character in rest if len(rest) > len(flag.found) and "&" not in rest else "":
        if character == wanted:
            wanted = next(letters, "")
        else:
            kept.append(character)
    return (flag.preferred or "") + ("" if wanted else "".join(kept).strip(" "))
