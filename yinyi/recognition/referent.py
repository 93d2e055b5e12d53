"""What the finders give: each person, place or organisation of a text, with every place where the text names it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from yinyi.established.name import Name

_MOST_NAMESAKES = 2
"""A surname that more people of one text share is a family's, and stands by itself."""
_HEADLINE = 1500
"""How many characters before its full name a short one may first come."""


class Occurrence(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(eq=False, slots=True)
class Referent:
    text: str
    """The longest form in which the text has the name."""
    type: str
    bearer: Name | None = None
    occurrences: list[Occurrence] = field(default_factory=list)
    gloss: str = ""
    """The name in the other language, where the text gives it in brackets."""
    parts: tuple[str, ...] = ()
    """The words of a Chinese name that is made of several, such as 丰田, 汽车 and 公司."""
    is_plain: bool = True
    """Whether something shows its type. A lone word with a capital may be anything."""


def with_short_forms_joined(
    referents: list[Referent], fuller: Callable[[Referent], Iterable[Referent]]
) -> list[Referent]:
    """The referents in the order of the text, once each short mention has gone to the full name last before it."""
    kept: dict[Referent, None] = {}
    for short in sorted(referents, key=lambda each: -len(each.text)):
        full = [each for each in dict.fromkeys(fuller(short)) if each in kept]
        # A name that stands alone long before its full form, as in a novel, may be a relative's.
        is_introduced = any(min(each.occurrences).start < min(short.occurrences).start + _HEADLINE for each in full)
        if len(full) > _MOST_NAMESAKES or not is_introduced:
            kept[short] = None
            continue
        marks = sorted((each.start, number) for number, one in enumerate(full) for each in one.occurrences)
        place = 0
        for occurrence in short.occurrences:
            while place + 1 < len(marks) and marks[place + 1][0] < occurrence.start:
                place += 1
            full[marks[place][1]].occurrences.append(occurrence)
        full[0].gloss = full[0].gloss or (short.gloss if len(full) == 1 else "")
    for referent in kept:
        referent.occurrences.sort()
    return sorted(kept, key=lambda each: each.occurrences[0])
