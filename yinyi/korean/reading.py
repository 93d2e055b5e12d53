"""A line on its way from writing to speech, with every change that was made to it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, Protocol

from yinyi.errors import InputError

PLAIN_FORM = "plain form"
"""The rule of a change that gives another form of the same characters."""


class Change(NamedTuple):
    """Put `text` in the place of `start:end` of the text that the step was given."""

    start: int
    end: int
    text: str
    rule: str


@dataclass(frozen=True, slots=True)
class Span:
    """A change, traced back to `start:end` of the input line."""

    start: int
    end: int
    before: str
    after: str
    step: str
    rule: str


class _Pass(NamedTuple):
    step: str
    given: str
    changes: list[Change]

    def shifts(self) -> list[int]:
        """How far the text has moved before each change, and after the last."""
        return [0, *accumulate(len(change.text) - (change.end - change.start) for change in self.changes)]

    def trace_back(self, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Where spans of the result stood in the given text. One that touches a change takes in all of it."""
        shifts = self.shifts()
        new_ends = [change.end + shift for change, shift in zip(self.changes, shifts[1:], strict=True)]

        def origin(position: int) -> tuple[int, int]:
            index = bisect_right(new_ends, position)
            if index < len(self.changes) and position - shifts[index] >= self.changes[index].start:
                return self.changes[index].start, self.changes[index].end
            return position - shifts[index], position - shifts[index] + 1

        return [(origin(start)[0], origin(end - 1)[1] if end > start else origin(start)[0]) for start, end in spans]


@dataclass(frozen=True, slots=True)
class Reading:
    source: str
    text: str
    passes: tuple[_Pass, ...] = ()

    def after(self, step: str, changes: Iterable[Change]) -> "Reading":
        """The reading once a step's changes, which must not overlap, are made."""
        ordered = sorted(changes)
        if not ordered:
            return self
        pieces: list[str] = []
        done = 0
        for start, end, text, _ in ordered:
            if not done <= start <= end <= len(self.text):
                raise InputError(f"step {step}: the change at {start}:{end} overlaps another or lies outside the line")
            pieces += self.text[done:start], text
            done = end
        pieces.append(self.text[done:])
        return Reading(self.source, "".join(pieces), (*self.passes, _Pass(step, self.text, ordered)))

    def rewrites(self) -> list[tuple[int, int]]:
        """The spans of `text` that were not written in Hangul, and are now."""
        spans: list[tuple[int, int]] = []
        for made in self.passes:
            shifts, ends = made.shifts(), [change.end for change in made.changes]
            spans += [(start, end) for start, end, text, rule in made.changes if text and rule != PLAIN_FORM]
            spans = [(a + shifts[bisect_right(ends, a)], b + shifts[bisect_right(ends, b)]) for a, b in spans]
        return spans

    def spans(self) -> Iterator[Span]:
        """Every change, in the order in which they were made."""
        for index, made in enumerate(self.passes):
            places = [(change.start, change.end) for change in made.changes]
            for earlier in reversed(self.passes[:index]):
                places = earlier.trace_back(places)
            for (start, end), change in zip(places, made.changes, strict=True):
                yield Span(start, end, made.given[change.start : change.end], change.text, made.step, change.rule)


class Step(Protocol):
    """One step of reading: the changes that it makes to `reading.text`."""

    def __call__(self, reading: Reading, /) -> Iterable[Change]: ...
