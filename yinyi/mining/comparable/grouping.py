"""Which documents of two corpora speak of the same things."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from yinyi.documents.document import Document
from yinyi.errors import InputError

log = logging.getLogger(__name__)

MAX_WINDOW = 31
_SAME_STORY_DAYS = 7


class Passage(NamedTuple):
    """A document, or a part of one, and the number of its group."""

    group: int
    document: Document
    counts: Sequence[int] = ()
    """For a text that lists one term a line, how often each was met."""


@dataclass(frozen=True)
class Groups:
    latin: Sequence[Passage]
    native: Sequence[Passage]
    window: int = 0
    """A term meets those of the other side whose group's number is at most this far from its own."""


class Grouping(Protocol):
    def group(self, latin: Sequence[Document], native: Sequence[Document]) -> Groups: ...


@dataclass(frozen=True)
class ById:
    """Documents that share an id. The others are left out."""

    roots: tuple[str, str] = ("", "")
    """The paths of the corpora. Where an id is a path, what follows the root counts: en/a.txt goes with ko/a.txt."""

    def group(self, latin: Sequence[Document], native: Sequence[Document]) -> Groups:
        keys = _keys(latin, self.roots[0]), _keys(native, self.roots[1])
        shared = sorted(set(keys[0]) & set(keys[1]))
        if not shared:
            raise InputError(f"the corpora share no id: one has {latin[0].id!r} and the other {native[0].id!r}")
        numbers = {name: number for number, name in enumerate(shared)}
        sides = [
            [Passage(numbers[key], document) for key, document in zip(own, side, strict=True) if key in numbers]
            for own, side in zip(keys, (latin, native), strict=True)
        ]
        _tell_left_out(len(latin) + len(native) - sum(map(len, sides)), "an id that the other corpus lacks")
        return Groups(sides[0], sides[1])


@dataclass(frozen=True)
class ByDate:
    """Documents of the same day, or up to `window` days apart. Undated ones are left out."""

    window: int = 1

    def group(self, latin: Sequence[Document], native: Sequence[Document]) -> Groups:
        if not 0 <= self.window <= MAX_WINDOW:
            raise InputError(f"the window is {self.window} days, and must be from 0 to {MAX_WINDOW}")
        sides = [[Passage(doc.date.toordinal(), doc) for doc in side if doc.date] for side in (latin, native)]
        if not all(sides):
            raise InputError(f"no document of the {'second' if sides[0] else 'first'} corpus has a date")
        first, second = ({passage.group for passage in side} for side in sides)
        if not any(day + step in second for day in first for step in range(-self.window, self.window + 1)):
            raise InputError(f"no two documents of the corpora are dated within {self.window} days of each other")
        _tell_left_out(len(latin) + len(native) - sum(map(len, sides)), "no date")
        return Groups(sides[0], sides[1], self.window)


class ByLine:
    """Parallel texts: each line with the line of the same number."""

    def group(self, latin: Sequence[Document], native: Sequence[Document]) -> Groups:
        first, second = _lines(latin), _lines(native)
        if len(first) != len(second):
            raise InputError(f"parallel texts need as many lines each, and these have {len(first)} and {len(second)}")
        return Groups(first, second)


class AllTogether:
    """Everything in one group, for two texts with no finer link."""

    def group(self, latin: Sequence[Document], native: Sequence[Document]) -> Groups:
        return Groups([Passage(0, document) for document in latin], [Passage(0, document) for document in native])


@dataclass(frozen=True)
class Automatic:
    """By id, date or line: whichever the documents show."""

    window: int = 1
    roots: tuple[str, str] = ("", "")

    def group(self, latin: Sequence[Document], native: Sequence[Document]) -> Groups:
        return self._choose(latin, native).group(latin, native)

    def _choose(self, latin: Sequence[Document], native: Sequence[Document]) -> Grouping:
        dates = {key: doc.date for key, doc in zip(_keys(latin, self.roots[0]), latin, strict=True)}
        keyed = zip(_keys(native, self.roots[1]), native, strict=True)
        shared = [(dates[key], document.date) for key, document in keyed if key in dates]
        if any(dates.values()) and any(document.date for document in native):
            # Two feeds that each number their items from 1 share ids, and mean nothing by it.
            gaps = [abs((first - second).days) for first, second in shared if first and second]
            numbered = all(key.isdecimal() and len(key) < 10 and int(key) <= len(latin) for key in dates)
            agree = sum(gap <= _SAME_STORY_DAYS for gap in gaps) >= 0.9 * len(gaps)
            if numbered or not agree or 2 * len(shared) < min(len(latin), len(native)):
                log.info("Grouping documents by date, with a window of %d.", self.window)
                return ByDate(self.window)
        if shared and len(latin) + len(native) > 2:
            return ById(self.roots)
        lines = len(_lines(latin)), len(_lines(native))
        if lines[0] == lines[1] and len(latin) == len(native):
            log.info("Grouping by line: both texts have %d.", lines[0])
            return ByLine()
        if len(latin) == len(native) == 1:
            log.info("The texts have %d and %d lines, so each is taken whole.", *lines)
            return AllTogether()
        raise InputError(
            "the corpora share no id, are not both dated, and are not parallel lines; "
            "give their records an `id` or a `date`, or use --group all"
        )


def grouping_named(name: str, window: int, roots: tuple[str, str]) -> Grouping:
    groupings: dict[str, Grouping] = {"auto": Automatic(window, roots), "id": ById(roots), "date": ByDate(window)}
    groupings |= {"line": ByLine(), "all": AllTogether()}
    if name not in groupings:
        raise InputError(f"{name!r} is not a grouping; choose from {', '.join(groupings)}")
    return groupings[name]


def _keys(documents: Sequence[Document], root: str) -> list[str]:
    path = re.compile(re.escape(root.rstrip("/\\")) + r"(?:[/\\:]+|$)")
    return [doc.id[found.end() :] if root and (found := path.match(doc.id)) else doc.id for doc in documents]


def _lines(documents: Sequence[Document]) -> list[Passage]:
    lines = [
        Document(f"{document.id}:{number}", line, document.url, document.date)
        for document in documents
        for number, line in enumerate(document.text.split("\n"), 1)
    ]
    while lines and not lines[-1].text.strip():
        lines.pop()
    return [Passage(number, line) for number, line in enumerate(lines)]


def _tell_left_out(count: int, reason: str) -> None:
    if count:
        log.warning("Documents left out for having %s: %d.", reason, count)
