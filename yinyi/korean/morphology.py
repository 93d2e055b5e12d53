"""The morphological analyser, Kiwi. It takes a second to load, so it is loaded when a rule first asks for it."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from yinyi.extras import needs_extra

REMEMBERED_WORDS = 1 << 17


class Morpheme(NamedTuple):
    start: int
    end: int
    tag: str
    """A Sejong tag: NNG is a common noun, VV a verb, JKO an object particle, ETM an adnominal ending."""
    known: bool

    @property
    def is_nominal(self) -> bool:
        return self.tag.startswith(("N", "XSN", "XPN", "XR"))

    @property
    def is_stem(self) -> bool:
        return self.tag.startswith(("VV", "VA", "VX"))

    @property
    def is_grammatical(self) -> bool:
        """A particle, the copula or an ending."""
        return self.tag.startswith(("J", "VCP", "E"))


@lru_cache(REMEMBERED_WORDS)
def analyse(text: str) -> tuple[Morpheme, ...]:
    """The morphemes of a text. Two that share a syllable (하 and ㄹ in 할) both cover it."""
    # Kiwi's model of unknown nouns would take longer than all the rest of its work.
    tokens = _kiwi().tokenize(text, oov_handling="rule")
    return tuple(Morpheme(token.start, token.end, token.tag, not token.oov) for token in tokens)


def analyse_between(before: str, word: str, after: str) -> tuple[Morpheme, ...]:
    """The morphemes of a word that its neighbours make clear, with places counted from the word's start."""
    offset = len(before) + 1
    return tuple(
        Morpheme(start - offset, end - offset, tag, known)
        for start, end, tag, known in analyse(f"{before} {word} {after}")
        if offset <= start < offset + len(word)
    )


def is_noun(text: str) -> bool:
    # A particle keeps a bare syllable from being taken for a verb.
    first, *rest = analyse(text + "부터")
    return first.known and first.tag.startswith("N") and first.end == len(text) and len(rest) == 1


@cache
def _kiwi() -> Any:
    with needs_extra("korean", "Reading Korean"):
        from kiwipiepy import Kiwi
    # The extra dictionaries hold titles and names: they triple the loading time, and hide the parts of compounds.
    return Kiwi(num_workers=1, load_default_dict=False, load_typo_dict=False, load_multi_dict=False)
