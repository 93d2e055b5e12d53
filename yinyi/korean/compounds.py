"""Compounds whose sound the spelling does not show, found from the tables in `data/compounds.tsv`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from yinyi.korean.hanja_table import hanja_table, is_sino_korean
from yinyi.korean.morphology import Morpheme, analyse, is_noun
from yinyi.korean.sound_rules import Boundary
from yinyi.korean.syllables import NO_CODA, split
from yinyi.korean.tables import rows, word_list

_LONGEST_FIRST_PART = 5


@dataclass(frozen=True, slots=True)
class _Head:
    text: str
    boundary: Boundary
    listed: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)
    exceptions: set[str] = field(default_factory=set)

    def follows_listed(self, word: str, place: int) -> bool:
        for start in range(max(place - _LONGEST_FIRST_PART, 0), place):
            if word[start:place] in self.listed:
                morphemes = analyse(word)
                first, second = covering(morphemes, start), covering(morphemes, place)
                # A long compound that the analyser keeps whole is made of two-syllable words: 살인|사건.
                starts_word = (start - first.start) % 2 == 0 or first.tag == "NR"
                if starts_word and not (first.is_grammatical or second.is_grammatical):
                    if second.is_stem:
                        return self.boundary is Boundary.INSERTION
                    return first == second or second.end == place + len(self.text)
        return False

    def follows_noun(self, word: str, place: int) -> bool:
        closed = split(word[place - 1]).coda != NO_CODA
        if not self.kinds or (not closed and (place < 2 or not self.kinds & {"*long", "*word"})):
            return False
        morphemes = analyse(word)
        first, second = covering(morphemes, place - 1), covering(morphemes, place)
        before = word[first.start : place]
        if not ((first.is_nominal or first.tag == "MM") and second.is_nominal and second.end == place + len(self.text)):
            return False
        if before in self.exceptions or (self.boundary is Boundary.TENSING and before in word_list("no tensing after")):
            return False
        if len(before) == 1:
            fits = closed and ("*" in self.kinds or ("*native" in self.kinds and not is_sino_korean(before)))
            return fits and (first != second or self.boundary is Boundary.INSERTION or is_noun(before))
        # A native head after a vowel would have its ㅅ written.
        fits = (
            "*long" in self.kinds
            or ("*word" in self.kinds and second.tag != "NNP" and (closed or "*native" not in self.kinds))
            or (closed and ("*" in self.kinds or ("*native" in self.kinds and not is_sino_korean(before))))
        )
        # A first part that the analyser lacks will do, unless the word is better cut elsewhere: 대|혼란.
        return fits and (first != second or is_noun(before) or not is_noun(word[place - 1 : second.end]))


def listed_boundary(word: str, place: int) -> Boundary | None:
    """The boundary before `word[place]`, if the tables know the compound."""
    for head in _heads().get(word[place], ()):
        if word.startswith(head.text, place) and (head.follows_listed(word, place) or head.follows_noun(word, place)):
            return head.boundary
    return None


def covering(morphemes: Sequence[Morpheme], place: int) -> Morpheme:
    """The first morpheme that has a share in the syllable."""
    return next((morpheme for morpheme in morphemes if morpheme.end > place), morphemes[-1])


@cache
def _heads() -> dict[str, list[_Head]]:
    """By their first syllable."""
    heads: dict[str, _Head] = {}
    for boundary, texts, first_parts in rows("compounds"):
        for text in texts.split():
            head = heads.setdefault(text, _Head(text, Boundary(boundary)))
            for part in first_parts.split():
                {"*": head.kinds, "!": head.exceptions}.get(part[0], head.listed).add(part.removeprefix("!"))
    for text, parts in hanja_table().tensing.items():
        head = heads.setdefault(text, _Head(text, Boundary.TENSING))
        head.listed.update(set(parts.split(",")) - head.exceptions)
    by_syllable = defaultdict(list)
    for head in heads.values():
        by_syllable[head.text[0]].append(head)
    return dict(by_syllable)
