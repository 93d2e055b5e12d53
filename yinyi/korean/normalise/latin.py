"""Latin words: verified entries of a lexicon, then short tables, then letter names or the loanword model."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from yinyi.korean.facts import readings
from yinyi.korean.morphology import REMEMBERED_WORDS
from yinyi.korean.normalise.latin_parts import Part, is_english, is_title, parts, spell_out
from yinyi.korean.reading import Change, Reading

_WORD = re.compile(r"(?:[A-Za-z]\.){1,9}[A-Za-z](?![A-Za-z])(?:\.(?=[가-힣]))?|[A-Za-z]+(?:['’][A-Za-z]+)*")
_PHRASE = re.compile(rf"(?:{_WORD.pattern})(?:(?:[ \-]|(?<=\b[A-Z])\. )(?:{_WORD.pattern}))*")
_LONE_SYMBOL = re.compile("(?<![Α-ωἀ-ῼά-ώ])[Α-Ωα-ω](?![Α-ωἀ-ῼά-ώ])|%|[$₩€¥£]")
_LONGEST_ENTRY = 5
"""The most words that an entry of the lexicon is looked up with."""


class WordSpeller(Protocol):
    """Spells Latin words in Hangul, and leaves out those that it does not know."""

    def __call__(self, latins: Sequence[str], /) -> Mapping[str, str]: ...


class _Entry(Protocol):
    @property
    def native(self) -> str: ...


class VerifiedNames(Protocol):
    """What reading needs of a `yinyi.Lexicon`."""

    def attested(
        self, names: Iterable[str], language: str, *, verified_only: bool
    ) -> Mapping[str, Sequence[_Entry]]: ...


class LatinWords:
    """The `latin` step. `speller` stands in for the loanword model; what it leaves out is spelt letter by letter."""

    def __init__(self, lexicon: VerifiedNames | None = None, speller: WordSpeller | None = None) -> None:
        self.lexicon = lexicon
        self.speller = speller or _loanwords
        self.verified: dict[str, str] = {}
        self.spelt: dict[str, str] = {}

    def prepare(self, lines: Iterable[str]) -> None:
        """Ask the lexicon and the model about many lines at once, which is much quicker than a word at a time."""
        phrases = [phrase[0] for line in lines for phrase in _PHRASE.finditer(line)]
        if len(self.verified) + len(self.spelt) > REMEMBERED_WORDS:
            self.verified, self.spelt = {}, {}
        if self.lexicon is not None:
            spans = {span[0] for phrase in phrases for span in _spans(phrase)} - self.verified.keys()
            if spans:
                entries = self.lexicon.attested(sorted(spans), "ko", verified_only=True)
                self.verified |= {span: entries[span][0].native if entries.get(span) else "" for span in spans}
        pieces = (part for phrase in phrases for _, _, found in self._words(phrase) for part in found)
        if unknown := sorted({part.text for part in pieces if not part.rule} - self.spelt.keys()):
            self.spelt |= dict.fromkeys(unknown, "") | dict(self.speller(unknown))

    def __call__(self, reading: Reading) -> Iterator[Change]:
        text, done = reading.text, 0
        if phrases := list(_PHRASE.finditer(text)):
            self.prepare([text])
        for phrase in phrases:
            for start, end, found in self._words(phrase[0]):
                start, end = phrase.start() + start, phrase.start() + end
                # K-pop is one word, and the stop after an initial is no pause.
                if done > 0 and text[done:start] == "-":
                    start -= 1
                if end - start == 1 and text.startswith(". ", end) and end < phrase.end():
                    end += 1
                rules = dict.fromkeys(part.rule or "loanword model" for part in found)
                yield Change(start, end, "".join(map(self._said, found)), "; ".join(rules))
                done = end
        for match in _LONE_SYMBOL.finditer(text):
            names = readings("letters") | readings("units") | readings("currencies")
            yield Change(match.start(), match.end(), names.get(match[0].upper(), match[0]), "name of a symbol")

    def say(self, text: str) -> str:
        reading = Reading(text, text)
        return reading.after("latin", self(reading)).text

    def _words(self, phrase: str) -> Iterator[tuple[int, int, Sequence[Part]]]:
        spans = _spans(phrase) if self.verified else ()
        longest = {start: (text, end) for text, start, end in spans if self.verified.get(text)}
        words = list(_WORD.finditer(phrase))
        in_title = is_title([word[0] for word in words])
        done = 0
        for word in words:
            if word.start() in longest and word.start() >= done:
                entry, done = longest[word.start()]
                yield word.start(), done, [Part(self.verified[entry], "lexicon")]
            elif word.start() >= done:
                yield word.start(), word.end(), _parts(word[0], phrase[word.end() : word.end() + 1], in_title)

    def _said(self, part: Part) -> str:
        return part.text if part.rule else self.spelt.get(part.text) or spell_out(part.text)


def _spans(phrase: str) -> Iterator[tuple[str, int, int]]:
    """Each run of a few words with its place. Of those that start together, the longest comes last."""
    words = list(_WORD.finditer(phrase))
    for index, first in enumerate(words):
        for last in words[index : index + _LONGEST_ENTRY]:
            yield phrase[first.start() : last.end()], first.start(), last.end()


def _parts(word: str, following: str, in_title: bool) -> Sequence[Part]:
    if word == "a" and following == " ":
        return [Part("어", "common word")]
    if len(word) > 1 and not (word.isupper() or word.istitle()) and word in readings("units") and not is_english(word):
        return [Part(readings("units")[word], "unit")]
    return parts(word.replace("’", "'"), in_title)


def _loanwords(words: Sequence[str]) -> dict[str, str]:
    # Imported here, so that text without English words never loads Numba.
    from yinyi.korean.normalise.loanwords import shipped_model

    return {word: found[0][0] for word, found in zip(words, shipped_model().spell(words, 1), strict=True) if found}
