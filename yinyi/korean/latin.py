"""Latin words: verified entries of a lexicon, then short tables, then letter names or the loanword model."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from yinyi.korean.acronyms import is_english, is_spelt_out, parts_of, spell_out
from yinyi.korean.morphology import REMEMBERED_WORDS
from yinyi.korean.numerals import ENGLISH
from yinyi.korean.reading import Change, Reading
from yinyi.korean.tables import readings

_WORD = re.compile(r"(?:[A-Za-z]\.){1,9}[A-Za-z](?![A-Za-z])(?:\.(?=[가-힣]))?|[A-Za-z]+(?:['’][A-Za-z]+)*")
_PHRASE = re.compile(rf"(?:{_WORD.pattern})(?:(?:[ \-]|(?<=\b[A-Z])\. )(?:{_WORD.pattern}))*")
_LONE_SYMBOL = re.compile("(?<![Α-ωἀ-ῼά-ώ])[Α-Ωα-ω](?![Α-ωἀ-ῼά-ώ])|%|[$₩€¥£]")
_LONGEST_ENTRY = 5
"""In words."""
_ROMAN = {"II": 2, "III": 3, "IV": 4, "VI": 6, "VII": 7, "VIII": 8, "IX": 9}


class Lookup(Protocol):
    """The Hangul of those words and phrases that it knows."""

    def __call__(self, latins: Sequence[str], /) -> Mapping[str, str]: ...


class _Part(NamedTuple):
    text: str
    rule: str
    """Empty while `text` is still a word for the model."""


class LatinWords:
    """The `latin` step. `speller` stands in for the loanword model; what it leaves out is spelt letter by letter."""

    def __init__(self, lexicon: Lookup | None = None, speller: Lookup | None = None) -> None:
        self.lexicon = lexicon
        self.speller = speller or _loanwords
        self.verified: dict[str, str] = {}
        self.spelt: dict[str, str] = {}

    def prepare(self, lines: Iterable[str]) -> None:
        """Ask the lexicon and the model about many lines at once, which is much quicker than a word at a time."""
        phrases = [phrase[0] for line in lines for phrase in _PHRASE.finditer(line)]
        if len(self.verified) + len(self.spelt) > REMEMBERED_WORDS:
            self.verified, self.spelt = {}, {}
        if self.lexicon:
            spans = {span[0] for phrase in phrases for span in _spans(phrase)} - self.verified.keys()
            if spans:
                self.verified |= dict.fromkeys(spans, "") | dict(self.lexicon(sorted(spans)))
        parts = (part for phrase in phrases for _, _, found in self._words(phrase) for part in found)
        if unknown := sorted({part.text for part in parts if not part.rule} - self.spelt.keys()):
            self.spelt |= dict.fromkeys(unknown, "") | dict(self.speller(unknown))

    def __call__(self, reading: Reading) -> Iterator[Change]:
        text, done = reading.text, 0
        if phrases := list(_PHRASE.finditer(text)):
            self.prepare([text])
        for phrase in phrases:
            for start, end, parts in self._words(phrase[0]):
                start, end = phrase.start() + start, phrase.start() + end
                # K-pop is one word, and the stop after an initial is no pause.
                start -= text[done:start] == "-" and done > 0
                end += end - start == 1 and text.startswith(". ", end) and end < phrase.end()
                rules = dict.fromkeys(part.rule or "loanword model" for part in parts)
                yield Change(start, end, "".join(map(self._said, parts)), "; ".join(rules))
                done = end
        for match in _LONE_SYMBOL.finditer(text):
            names = readings("letters") | readings("units") | readings("currencies")
            yield Change(match.start(), match.end(), names.get(match[0].upper(), match[0]), "name of a symbol")

    def say(self, text: str) -> str:
        reading = Reading(text, text)
        return reading.after("latin", self(reading)).text

    def _words(self, phrase: str) -> Iterator[tuple[int, int, Sequence[_Part]]]:
        longest = (
            {start: (text, end) for text, start, end in _spans(phrase) if self.verified.get(text)}
            if self.lexicon
            else {}
        )
        words = list(_WORD.finditer(phrase))
        in_capitals = len(words) > 1 and phrase.isupper() and any(is_english(word[0]) for word in words)
        done = 0
        for word in words:
            if word.start() in longest and word.start() >= done:
                entry, done = longest[word.start()]
                yield word.start(), done, [_Part(self.verified[entry], "lexicon")]
            elif word.start() >= done:
                is_article = word[0] == "a" and phrase.startswith(" ", word.end())
                parts = (_Part("어", "common word"),) if is_article else _parts(word[0].replace("’", "'"), in_capitals)
                yield word.start(), word.end(), parts

    def _said(self, part: _Part) -> str:
        return part.text if part.rule else self.spelt.get(part.text) or spell_out(part.text)


def _spans(phrase: str) -> Iterator[tuple[str, int, int]]:
    """Each run of a few words with its place. Of those that start together, the longest comes last."""
    words = list(_WORD.finditer(phrase))
    for index, first in enumerate(words):
        for last in words[index : index + _LONGEST_ENTRY]:
            yield phrase[first.start() : last.end()], first.start(), last.end()


@lru_cache(REMEMBERED_WORDS)
def _parts(word: str, in_capitals: bool) -> tuple[_Part, ...]:
    common = readings("english_words").get(word.lower())
    if "." in word:
        return (_Part(spell_out(word), "letter names"),)
    if word in _ROMAN:
        return (_Part(ENGLISH[_ROMAN[word]], "Roman numeral"),)
    if common and not (word.isupper() and is_spelt_out(word, in_capitals)):
        return (_Part(common, "common word"),)
    if len(word) > 1 and not word.isupper() and word in readings("units") and not is_english(word):
        return (_Part(readings("units")[word], "unit"),)
    if (stem := word.removesuffix("s").removesuffix("'")) != word and stem.isupper() and len(stem) > 1:
        return (*_parts(stem, in_capitals), _Part("스", "plural"))
    if not word.isupper() and (pieces := parts_of(word)) != [word]:
        return tuple(part for piece in pieces for part in _parts(piece, in_capitals))
    if is_spelt_out(word.replace("'", ""), in_capitals):
        return (_Part(spell_out(word), "letter names"),)
    return (_Part(word.lower(), ""),)


def _loanwords(words: Sequence[str]) -> dict[str, str]:
    # Imported here, so that text without English words never loads Numba.
    from yinyi.korean.loanwords import propose_hangul

    return {word: found[0][0] for word, found in zip(words, propose_hangul(words), strict=True) if found}
