"""The paper's candidates: each Latin word, with the Chinese next to its term or in another link to the same URL."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from yinyi.text.characters import HAN_RANGES, HAN_RUN, LATIN_RANGES, NAME_DOTS

REACH = 12
"""How many characters beside a term are searched."""

_HAN = f"[{HAN_RANGES}{NAME_DOTS}]"
_WORD = f"[{LATIN_RANGES}]+(?:['’-][{LATIN_RANGES}]+)*"
_TERM = re.compile(rf"{_WORD}(?:\.? {_WORD})*")
_GAP = r"[ \t()（）「」『』“”\"《》〈〉，,:：]{0,3}"
_BEFORE = re.compile(f"({_HAN}+){_GAP}$")
_AFTER = re.compile(f"{_GAP}({_HAN}{{1,{REACH}}})")


class Candidate(NamedTuple):
    word: str
    contexts: tuple[str, ...]
    """Runs of Han characters, one of which may hold the word's rendering."""


def page_candidates(text: str) -> Iterator[Candidate]:
    for term in _TERM.finditer(text):
        before = _BEFORE.search(text, max(term.start() - REACH - 1, 0), term.start())
        after = _AFTER.match(text, term.end())
        yield from _candidates(term[0], [side[1] for side in (before, after) if side])


def anchor_candidates(texts_by_url: Mapping[str, Collection[str]]) -> Iterator[Candidate]:
    for texts in texts_by_url.values():
        natives = [text[: 2 * REACH] for text in sorted(texts) if not _TERM.search(text)]
        for latin in sorted(text for text in texts if not HAN_RUN.search(text)):
            yield from _candidates(latin, natives)


def _candidates(term: str, sides: list[str]) -> Iterator[Candidate]:
    if contexts := tuple(HAN_RUN.findall(" ".join(sides))):
        yield from (Candidate(word, contexts) for word in re.findall(_WORD, term) if len(word) > 1)
