"""Compounds whose sound the spelling does not show, from `data/compounds.tsv` and `data/compound_words.tsv`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from yinyi.korean.facts import rows, word_list
from yinyi.korean.morphology import Morpheme, analyse, is_noun
from yinyi.korean.normalise.hanja import hanja_table, is_sino_korean
from yinyi.korean.normalise.particles import starts_with_particles
from yinyi.korean.pronounce.sound_rules import Boundary
from yinyi.korean.syllables import NO_CODA, split

_LONGEST_FIRST_PART = 5
_ALSO_GRAMMATICAL = frozenset(("가", "과", "건", "기", "자", "대", "요", "고기", "세", "수", "일", "입"))


@dataclass(frozen=True, slots=True)
class _Head:
    """The second part of compounds, with the first parts and the kinds of them after which it has its boundary."""

    text: str
    boundary: Boundary
    listed: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)
    exceptions: set[str] = field(default_factory=set)

    def follows_listed(self, word: str, place: int) -> bool:
        for start in range(max(place - _LONGEST_FIRST_PART, 0), place):
            if word[start:place] in self.listed:
                if start == 0 and self._ends_noun(word, place):
                    return True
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
        by_length = place > 1 and not self.kinds.isdisjoint(("*long", "*word"))
        if not (by_length or (closed and self._follows_any_coda(word[:place]))):
            return False
        first, second = meeting_at(analyse(word), place)
        before = word[first.start : place]
        if not ((first.is_nominal or first.tag == "MM") and second.is_nominal and second.end == place + len(self.text)):
            return False
        is_name = second.tag == "NNP" and self.boundary is Boundary.TENSING
        if is_name or before in self.exceptions:
            return False
        if self.boundary is Boundary.TENSING and before in word_list("no tensing after"):
            return False
        by_coda = closed and self._follows_any_coda(before)
        if len(before) == 1:
            return by_coda and (first != second or self.boundary is Boundary.INSERTION or is_noun(before))
        # A native head after a vowel would have its ㅅ written.
        by_word = "*word" in self.kinds and second.tag != "NNP" and (closed or "*native" not in self.kinds)
        fits = "*long" in self.kinds or by_word or by_coda
        # A first part that the analyser lacks will do, unless the word is better cut elsewhere: 대|혼란.
        return fits and (first != second or is_noun(before) or not is_noun(word[place - 1 : second.end]))

    def _follows_any_coda(self, first_part: str) -> bool:
        return "*" in self.kinds or ("*native" in self.kinds and not is_sino_korean(first_part))

    def _ends_noun(self, word: str, place: int) -> bool:
        """Whether nothing but particles follows, and the head itself could be no particle or ending."""
        end = place + len(self.text)
        return self.text not in _ALSO_GRAMMATICAL and (end == len(word) or starts_with_particles(word, end))


class _Word(NamedTuple):
    text: str
    place: int
    boundary: Boundary


def may_be_listed(pair: str) -> bool:
    """Whether the tables may know of a boundary between these two syllables."""
    return pair[1] in _heads() or pair in _words()


def marked_boundary(word: str, place: int) -> Boundary | None:
    """The boundary before `word[place]`, if the word is listed whole."""
    for listed in _words().get(word[place - 1 : place + 1], ()):
        start = place - listed.place
        # 산보 is not in 등산보험 or 산보다.
        stands_out = len(listed.text) > 2 or (start == 0 and (len(word) == 2 or not starts_with_particles(word, place)))
        if start >= 0 and word.startswith(listed.text, start) and stands_out:
            return listed.boundary
    return None


def listed_boundary(word: str, place: int) -> Boundary | None:
    """The boundary before `word[place]`, if the compound's second part is listed."""
    for head in _heads().get(word[place], ()):
        if word.startswith(head.text, place) and (head.follows_listed(word, place) or head.follows_noun(word, place)):
            return head.boundary
    return None


def covering(morphemes: Sequence[Morpheme], place: int) -> Morpheme:
    """The first morpheme that has a share in the syllable."""
    return next((morpheme for morpheme in morphemes if morpheme.end > place), morphemes[-1])


def meeting_at(morphemes: Sequence[Morpheme], place: int) -> tuple[Morpheme, Morpheme]:
    """The morphemes before and after the start of a syllable. They are the same one if it goes on there."""
    return covering(morphemes, place - 1), covering(morphemes, place)


@cache
def _words() -> dict[str, list[_Word]]:
    """The listed words by the two syllables that meet in them, the longest first."""
    words = defaultdict(list)
    marked = ((word.split("·"), boundary) for boundary, cell in rows("compound_words") for word in cell.split())
    for (first, second), boundary in sorted(marked, key=lambda entry: -sum(map(len, entry[0]))):
        words[first[-1] + second[0]].append(_Word(first + second, len(first), Boundary(boundary)))
    return dict(words)


@cache
def _heads() -> dict[str, list[_Head]]:
    """The heads by their first syllable."""
    heads: dict[str, _Head] = {}
    for boundary, texts, first_parts in rows("compounds"):
        for text in texts.split():
            head = heads.setdefault(text, _Head(text, Boundary(boundary)))
            for part in first_parts.split():
                if part.startswith("!"):
                    head.exceptions.add(part[1:])
                else:
                    (head.kinds if part.startswith("*") else head.listed).add(part)
    for text, parts in hanja_table().tensing.items():
        head = heads.setdefault(text, _Head(text, Boundary.TENSING))
        head.listed.update(set(parts.split(",")) - head.exceptions)
    by_syllable = defaultdict(list)
    for head in heads.values():
        by_syllable[head.text[0]].append(head)
    return dict(by_syllable)
