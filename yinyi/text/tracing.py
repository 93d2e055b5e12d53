"""Text that remembers what it was made from, so that a name found in it can be shown or corrected as written."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

Edit = tuple[int, int, str]
"""The start and the end of a span, and what takes its place."""


class Traced(NamedTuple):
    text: str
    before: "Traced | None" = None
    edits: Sequence[Edit] = ()
    """What turned `before` into this text."""
    starts: Sequence[int] = ()
    """Where the replacement of each edit starts in this text."""

    @property
    def written(self) -> str:
        """The text before any edit."""
        return self.before.written if self.before else self.text

    def edited(self, edits: Iterable[Edit]) -> "Traced":
        """The text with edits made, which come in order and do not overlap."""
        parts: list[str] = []
        made, starts, position, growth = [], [], 0, 0
        for start, end, replacement in edits:
            if self.text[start:end] != replacement:
                parts += self.text[position:start], replacement
                made.append((start, end, replacement))
                starts.append(start + growth)
                position, growth = end, growth + len(replacement) - (end - start)
        return Traced("".join([*parts, self.text[position:]]), self, made, starts) if made else self

    def replaced(self, pattern: re.Pattern[str], by: str | Callable[[re.Match[str]], str] = "") -> "Traced":
        """The text with each match of a pattern replaced by a plain string, or by what a function makes of it."""
        if not (first := pattern.search(self.text)):
            return self
        matches = pattern.finditer(self.text, first.start())
        return self.edited((*match.span(), by if isinstance(by, str) else by(match)) for match in matches)

    def written_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span stood in `written`. What was deleted at its edges is left out."""
        if not self.before:
            return start, end
        if last := bisect_right(self.starts, start):
            first, past, replacement = self.edits[last - 1]
            beyond = start - self.starts[last - 1] - len(replacement)
            start = past + beyond if beyond >= 0 else first
        if last := bisect_left(self.starts, end):
            _, past, replacement = self.edits[last - 1]
            end = past + max(0, end - self.starts[last - 1] - len(replacement))
        return self.before.written_span(start, end)
