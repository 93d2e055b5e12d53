"""The paper's candidates: each Latin word, with the Chinese next to its term or in another link to the same URL."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

REACH = 12
"""How many characters beside a term are searched."""

_HAN = "[\u3400-\u9fff·‧•．]"
_WORD = "[A-Za-zÀ-ÖØ-öø-ɏ]+(?:['’-][A-Za-zÀ-ÖØ-öø-ɏ]+)*"
_TERM = re.compile(rf"{_WORD}(?:\.? {_WORD})*")
_GAP = r"[ \t()（）「」『』“”\"《》〈〉，,:：]{0,3}"
_BEFORE = re.compile(f"({_HAN}+){_GAP}$")
_AFTER = re.compile(f"{_GAP}({_HAN}{{1,{REACH}}})")
_NAME = re.compile("[\u3400-\u9fff]+")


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
        for latin in sorted(text for text in texts if not _NAME.search(text)):
            yield from _candidates(latin, natives)


def _candidates(term: str, sides: list[str]) -> Iterator[Candidate]:
    if contexts := tuple(_NAME.findall(" ".join(sides))):
        yield from (Candidate(word, contexts) for word in re.findall(_WORD, term) if len(word) > 1)
