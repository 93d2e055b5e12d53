"""`yinyi.names`: the people, places and organisations of a text, each with its rendering in the other language."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from yinyi.errors import InputError
from yinyi.established.name import REGIONS, table_region
from yinyi.lexicons.query.lookup import DEFAULT_LEXICON
from yinyi.lexicons.query.ranking import Side
from yinyi.lexicons.style.drafts import readable, side_of
from yinyi.lexicons.style.rendering import Alternative, Renderer, Rendering, short_pairs
from yinyi.recognition.referent import Referent
from yinyi.text.tracing import Traced

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import Lexicon

_GIVEN_COST = 11.0
"""What a spelling of the lexicon costs in the cut of a text: as much as a fairly rare word."""


@dataclass(frozen=True, slots=True)
class StoryName:
    latin: str
    native: str
    type: str
    source: str
    """Of the rendering: `verified`, `mined`, `established` or `proposed`."""
    count: int
    evidence: str
    alternatives: tuple[Alternative, ...]
    """The other renderings, the best first."""
    short: tuple[tuple[str, str], ...]
    """The Latin and native sides of its shorter mentions."""
    side: Side
    """The one that the text has."""
    spans: tuple[tuple[int, int], ...]
    """Where each mention starts and ends, in the text as it was given."""

    @property
    def written(self) -> str:
        return self.latin if self.side == "latin" else self.native

    @property
    def rendering(self) -> str:
        return self.native if self.side == "latin" else self.latin

    def rendered_as(self, spelling: str, source: str) -> Self:
        """The name with another rendering, which its shorter mentions follow."""
        latin, native = (self.latin, spelling) if self.side == "latin" else (spelling, self.native)
        shorts = [pair[self.side == "native"] for pair in self.short]
        known = (Alternative(self.rendering, self.source, 0), *self.alternatives)
        return replace(
            self,
            latin=latin,
            native=native,
            source=source,
            evidence=self.evidence if spelling == self.rendering else "",
            alternatives=tuple(each for each in known if each.spelling != spelling),
            short=short_pairs(latin, native, shorts, self.side, self.type),
        )


def names(
    text: str, *, region: str | None = None, db: "str | Path | Lexicon | None" = None, markup: str = ""
) -> list[StoryName]:
    """The names of an English or a Chinese text, in the order in which they first come.

    `db` defaults to yinyi.db, if that is there. `markup` is a file name whose ending tells the markup, such as a.srt.
    """
    with opened_lexicon(db) as lexicon:
        return names_of([readable(text, markup)], checked_region(region), lexicon)[0]


def names_of(texts: Sequence[Traced], region: str | None, lexicon: "Lexicon | None") -> list[list[StoryName]]:
    """The names of each of many texts. The speller works faster on all their unknown names at once."""
    sides = [side_of(text.text) for text in texts]
    found = [referents_of(text.text, side, lexicon) for text, side in zip(texts, sides, strict=True)]
    renderings: dict[Referent, Rendering] = {}
    for side in set(sides):
        referents = [referent for each, own in zip(found, sides, strict=True) if own == side for referent in each]
        renderings |= dict(zip(referents, Renderer(side, region, lexicon).render(referents), strict=True))

    def story_name(referent: Referent, text: Traced, side: Side) -> StoryName:
        (spelling, source, _), evidence, alternatives = renderings[referent]
        latin, native = (referent.text, spelling) if side == "latin" else (spelling, referent.text)
        spans = tuple(text.written_span(each.start, each.end) for each in referent.occurrences)
        short = short_pairs(latin, native, [each.text for each in referent.occurrences], side, referent.type)
        return StoryName(latin, native, referent.type, source, len(spans), evidence, alternatives, short, side, spans)

    return [[story_name(each, text, side) for each in own] for own, text, side in zip(found, texts, sides, strict=True)]


def referents_of(text: str, side: Side, lexicon: "Lexicon | None") -> list[Referent]:
    if side == "latin":
        from yinyi.recognition.english.finder import english_referents

        return english_referents(text)
    from yinyi.recognition.chinese.finder import chinese_referents

    return chinese_referents(text, lexicon_spellings(text, lexicon))


def lexicon_spellings(text: str, lexicon: "Lexicon | None") -> dict[str, float]:
    """Those that a text holds, each with its cost as a word."""
    if lexicon is None:
        return {}
    from yinyi.lexicons.style.rules import spellings_in

    with lexicon.engine.connect() as connection:
        return dict.fromkeys(spellings_in(connection, text), _GIVEN_COST)


def checked_region(region: str | None) -> str | None:
    if region and not table_region(region.lower()):
        raise InputError(f"there is no region {region!r}: choose from {', '.join(REGIONS)}")
    return table_region(region and region.lower())


@contextmanager
def opened_lexicon(db: "str | Path | Lexicon | None") -> "Iterator[Lexicon | None]":
    if db is None and Path(DEFAULT_LEXICON).is_file():
        db = DEFAULT_LEXICON
    if isinstance(db, str | os.PathLike):
        from yinyi.lexicons.lexicon import Lexicon  # SQLAlchemy takes much of a second.

        with Lexicon(db) as lexicon:
            yield lexicon
    else:
        yield db
