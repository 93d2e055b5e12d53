"""What mining yields. This module is light, so that the database and the lexicon can import it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from yinyi.text.tracing import Traced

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


def as_written(mentions: Iterable[Mention], trace: Traced | None) -> Iterator[Mention]:
    """The mentions of a mended text, each with its two sides as they were written, in its context too."""
    at = 0
    for mention in mentions:
        if trace and not mention.latin_context:
            at = (
                later
                if (later := trace.text.find(mention.context, max(at, 0))) >= 0
                else trace.text.find(mention.context)
            )
            mention = _with_written_sides(mention, trace, at) if at >= 0 else mention
        yield mention


def _with_written_sides(mention: Mention, trace: Traced, at: int) -> Mention:
    context, growth = mention.context, 0
    sides = []
    for start, side in sorted([(mention.latin_start, mention.latin), (mention.native_start, mention.native)]):
        written = trace.written[slice(*trace.written_span(at + start, at + start + len(side)))]
        context = context[: start + growth] + written + context[start + growth + len(side) :]
        sides.append((written, start + growth))
        growth += len(written) - len(side)
    (latin, latin_start), (native, native_start) = sides[:: 1 if mention.latin_start < mention.native_start else -1]
    return mention._replace(
        latin=latin, native=native, context=context, latin_start=latin_start, native_start=native_start
    )


@dataclass(frozen=True, slots=True)
class Findings:
    """The outcome of mining a batch of documents."""

    mentions: list[list[Mention]]
    """One list for each document, in order."""
    drops: Counter[str]
    """How many documents and candidates were dropped, by a reason that a user can read."""
