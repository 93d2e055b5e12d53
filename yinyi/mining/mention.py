"""What mining yields. This module is light, so that the database and the lexicon can import it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

ACCEPTED = 0.5
"""The score from which a pair counts as a transliteration."""
DOUBTFUL = 0.2
"""The least score that is reported at all."""

ORIGINS = ("foreign", "mandarin", "cantonese", "hokkien", "japanese", "korean")
KINDS = ("sound", "mixed", "meaning")
TYPES = ("person", "place", "organisation", "work", "product", "other", "term")
UNMATCHED = "unmatched"
"""The origin of a Chinese name that stands beside a bracketed Latin one without matching its sound."""


class Mention(NamedTuple):
    """A pair at one place. A tuple, because millions are made and sent between processes."""

    doc: str
    latin: str
    native: str
    score: float
    origin: str
    context: str
    """The sentence, cut to a few hundred characters around the pair."""
    latin_start: int
    """Where `latin` starts in `context`."""
    native_start: int
    term: str
    """The whole Latin term, unrendered words included: "Barack Obama" where `latin` is "Obama"."""
    parts: tuple[tuple[str, str], ...] = ()
    """The (latin, native) of each word, for a name of several words."""
    language: str = "zh"
    kind: str = "sound"
    """How much of the native side is by sound: one of `KINDS`."""
    type: str = ""
    """What the name is of: one of `TYPES`, or empty where that was not asked."""
    whole_name: bool = False
    """Whether it is a name's whole extent (哈佛大學), and not just the spans that match by sound (哈佛)."""
    latin_context: str = ""
    """The sentence that holds `latin`, where that is not `context`. `latin_start` then counts in this one."""
    bare_native: str = ""
    """What an entry holds, where `native` is inflected: Барак Обама for Бараком Обамой. `parts` are always bare."""


@dataclass(frozen=True, slots=True)
class Findings:
    """The outcome of mining a batch of documents."""

    mentions: list[list[Mention]]
    """One list for each document, in order."""
    drops: Counter[str]
    """How many documents and candidates were dropped, by a reason that a user can read."""
