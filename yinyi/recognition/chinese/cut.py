"""A Chinese text as the lattice has cut it, with what stands between and around its tokens."""

import re
from collections import Counter
from typing import NamedTuple

from yinyi.established.name import Name
from yinyi.recognition.chinese.bearers import COUNTRY, bearers_of_native
from yinyi.recognition.chinese.lattice import WORD, Tokens
from yinyi.recognition.known import PERSON
from yinyi.text.characters import LATIN_RANGES
from yinyi.text.folding import fold_script

OFTEN = 4
"""From so many mentions on, a text itself shows what is a word."""
_LONG_TEXT = 10_000
_GLOSS = re.compile(
    rf"[」』”\"》]? ?[(（] ?((?:[a-z]{{2,3}}[ -])?[A-ZÀ-Þ][{LATIN_RANGES} .'’&-]{{1,70}}?) ?[)）,，;；]"
)
_OPENING, _CLOSING = '“「『"', '”」』"'


class Span(NamedTuple):
    """The tokens from `first` to before `last`."""

    first: int
    last: int
    type: str | None


class Cut:
    """Tokens are told by their numbers. `words` has them folded."""

    def __init__(self, text: str, tokens: Tokens) -> None:
        self.text, self.personal, self.local = text, tokens.personal, tokens.local
        self.starts, self.ends, self.kinds = tokens.start.tolist(), tokens.end.tolist(), tokens.kind.tolist()
        folded = fold_script(text)
        self.words = [folded[start:end] for start, end in zip(self.starts, self.ends, strict=True)]
        self.counts = Counter(self.words)
        self.is_long = len(self.words) > _LONG_TEXT

    def written(self, span: Span) -> str:
        return self.text[self.starts[span.first] : self.ends[span.last - 1]]

    def touches(self, at: int) -> bool:
        """Whether a token follows the one before it with nothing between."""
        return 0 < at < len(self.words) and self.ends[at - 1] == self.starts[at]

    def before(self, at: int) -> str:
        """What stands between a token and the one before it."""
        return self.text[self.ends[at - 1] : self.starts[at]] if 0 < at < len(self.words) else ""

    def is_enclosed(self, first: int, last: int, opening: str = _OPENING, closing: str = _CLOSING) -> bool:
        """Whether marks, as a rule those of a quotation, open one token and close another."""
        start, end = self.starts[first], self.ends[last]
        return self.text[start - 1 : start] in tuple(opening) and self.text[end : end + 1] in tuple(closing)

    def gloss(self, at: int) -> str:
        return gloss_after(self.text, self.ends[at])

    def odds(self, at: int) -> float:
        """How far a token's neighbours speak for a name."""
        return float(max(self.personal[at], self.local[at]))

    def bearer(self, at: int) -> Name | None:
        """The likeliest of a token that is no ordinary word."""
        return next(iter(bearers_of_native(self.words[at])), None) if self.kinds[at] != WORD else None

    def is_country(self, at: int) -> bool:
        """Or a place or a body as famous. Such a name stands before others, and is no part of them."""
        bearer = self.bearer(at)
        return bool(bearer and bearer.type != PERSON and bearer.fame >= COUNTRY)


def gloss_after(text: str, end: int) -> str:
    """The Latin name in the brackets that follow a place in a text, if there are any."""
    gloss = _GLOSS.match(text, end)
    return gloss[1].strip() if gloss else ""
