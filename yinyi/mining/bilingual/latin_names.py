"""The names on the Latin side of a work: runs of capitalised words, and the shorter names inside them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, dropwhile, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from yinyi.mining.comparable.morphology import common_words
from yinyi.text.characters import LATIN_RANGES
from yinyi.text.english import ordinary_words
from yinyi.text.facts import fact_rows

DATA = Path(__file__).with_name("data")
MOST_WORDS = 7
_PATTERN, _COMMON = 4, 5
LINKING_WORDS = frozenset(
    ["of", "the", "'s", "de", "del", "da", "di", "du", "la", "le", "van", "von", "der", "al", "bin"]
)
UNRENDERED = LINKING_WORDS | {"and", "&", "for", "on"}
"""The words of a name that need no rendering."""

_CAPITALS = "".join(filter(str.isupper, map(chr, (*range(0x41, 0x250), *range(0x1E00, 0x1F00)))))
_CARRIED = "like|bound|made|born|style|class|speaking|built|held|led|area|era|[a-z]{3,}ed"
"""Endings that make an adjective of a name: Mars-bound."""
_REST = rf"[{LATIN_RANGES}]*(?:(?:-(?!(?:{_CARRIED})\b)|['’‘](?!(?:s|d|m|t|ll|re|ve|S)\b))[{LATIN_RANGES}0-9]+)*"
_CAPITALISED = rf"(?:(?:[A-Z]\.){{2,}}|(?:Mrs?|Ms|Dr|St|Mt|Prof|[A-HJ-Z])\.(?= [A-Z])|[{_CAPITALS}]{_REST}[0-9]*)"
_LINK = "|".join(sorted(LINKING_WORDS - {"'s"}))
_RUN = re.compile(
    rf"(?=[{_CAPITALS}])(?<![\w/\\.%$@°])(?<!\w['’]){_CAPITALISED}"
    rf"(?:(?:['’]s)? (?:(?:{_LINK}) ){{0,2}}{_CAPITALISED}| [0-9]{{1,2}}\b(?![,.:][0-9]|%))*"
)
_TOKEN = re.compile(r"['’]s\b|\S+?(?=['’]s\b| |$)")
_SMALL_WORD = re.compile(r"(?<![\w'’-])[a-z]+")
_PROSE = re.compile(r"(?<![\w'’(-])(?!(?:the|and|for|with|from)\b)[a-z]{3}")
_OPENING = re.compile(r"""(?:^|[.!?:…"“‘(\[—–*•|>-]|(?<!\w)')[\s"'”’_♪]*$""")
_NUMBER = re.compile(r"[0-9]+|[IVX]+")
_NO_NUMBER = re.compile(r"\b[VX]i+\b")
_OPENERS = ("he", "she", "people", "secretary")
"""A capital seldom follows these at the start of a sentence, unless it is in a name."""
_JOINT = re.compile(" (and|&|for|on)(?: (the))? ")
_CRY = re.compile(r"([a-hj-z]|h[aeo])\1\1|^[tsw]h$|^(?:uh|mm)-")


class Place(NamedTuple):
    sentence: int
    start: int
    end: int


@dataclass(slots=True, eq=False)
class LatinName:
    words: tuple[str, ...]
    """Folded by `word_key`."""
    places: list[Place] = field(default_factory=list)
    written: str = ""
    """Its commonest spelling."""
    is_ordinary: bool = False
    """Whether all its words are also ordinary English."""
    in_prose: bool = False
    """Whether it was seen inside a sentence, where only a name has a capital."""


class _Run(NamedTuple):
    sentence: int
    words: tuple[str, ...]
    spans: list[tuple[int, int]]
    opens: bool
    """Whether its first word opens a sentence."""
    in_heading: bool
    is_alone: bool
    """Whether it is all of its text, as in a catalogue's entry for a name."""


def word_key(word: str) -> str:
    """Ch'in and Chin are different names, so apostrophes stay."""
    return word.lower().replace("’", "'").replace("‘", "'")


@cache
def name_words(role: str) -> Mapping[str, Sequence[str]]:
    """The words that have a role in `name_words.tsv`, each with its Chinese."""
    listed = (each for own, words in fact_rows("name_words", DATA) if own == role for each in words.split())
    return {word: chinese.split(",") for word, _, chinese in (each.partition(":") for each in listed)}


@cache
def _never() -> frozenset[str]:
    return frozenset({*common_words(), *name_words("never")})


def find_names(sentences: Sequence[str]) -> list[LatinName]:
    """Every name that the sentences may hold, with all its places, also those inside a longer name."""
    runs = [run for number, sentence in enumerate(sentences) for run in _runs(number, sentence)]
    usage = _Usage(sentences, runs)
    names = {words: LatinName(words) for run in runs for words in usage.proposals(run)}
    plurals = {words: (*words[:-1], words[-1][:-1]) for words in names if words[-1].endswith("s")}
    same = {plural: own for plural, own in plurals.items() if own in names and usage.is_plural(plural[-1])}
    for run in runs:
        for first, last in _ranges(len(run.words)):
            if (words := run.words[first:last]) in names and usage.counts_at(run, first, last):
                name = names[same.get(words, words)]
                name.places.append(Place(run.sentence, run.spans[first][0], run.spans[last - 1][1] - (words in same)))
                name.in_prose |= not run.in_heading and not (run.opens and last == 1)
    for words, place in _institutions(sentences, runs, usage):
        names.setdefault(words, LatinName(words, in_prose=True)).places.append(place)
    for name in names.values():
        spellings = Counter(sentences[sentence][start:end] for sentence, start, end in name.places)
        name.written = max(spellings, key=lambda each: (not each.isupper(), spellings[each]), default="")
        name.is_ordinary = all(map(usage.is_ordinary, name.words))
    # A catalogue's entries follow patterns, such as "Death of …".
    heads = Counter(words[0] for words, name in names.items() if words[1:2] == ("of",) and not name.in_prose)
    patterns = {(head, "of") for head, count in heads.items() if count >= _PATTERN and head not in usage.generic}
    return [name for name in names.values() if name.places and name.words[:2] not in patterns and usage.bears_out(name)]


def _runs(number: int, sentence: str) -> Iterator[_Run]:
    in_heading = None
    for found in _RUN.finditer(sentence):
        if found[0].lower() in _never():
            continue
        start, end = found.span()
        if in_heading is None:
            in_heading = not _PROSE.search(sentence) and not (sentence[-1] in ".!?," and not sentence.isupper())
        spans = [token.span() for token in _TOKEN.finditer(sentence, start, end)]
        words = tuple([word_key(sentence[first:last]) for first, last in spans])
        opens = bool(_OPENING.search(sentence[max(start - 6, 0) : start]))
        yield _Run(number, words, spans, opens, in_heading, end - start == len(sentence))


def _institutions(
    sentences: Sequence[str], runs: Sequence[_Run], usage: "_Usage"
) -> Iterator[tuple[tuple[str, ...], Place]]:
    """The names that span several runs: Center for Strategic and International Studies, Food and Drug Agency."""
    bodies, words, start = name_words("institution"), tuple[str, ...](), 0
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        if following and following.sentence == run.sentence and not run.in_heading:
            joint = _JOINT.fullmatch(sentences[run.sentence], run.spans[-1][1], following.spans[0][0])
            first = len(run.words) > 1 and run.words[0] in _never()
            if joint and usage.joins(own := words or run.words[first:], joint[1], following.words, bool(joint[2])):
                start = start if words else run.spans[first][0]
                words = (*own, *filter(None, joint.groups()), *following.words)
                continue
        if len(words) <= MOST_WORDS + 2 and any(word in bodies for word in words):
            yield words, Place(run.sentence, start, run.spans[-1][1])
        words = ()


@cache
def _ranges(size: int) -> list[tuple[int, int]]:
    return [(first, last) for first, last in combinations(range(size + 1), 2) if last - first <= MOST_WORDS]


class _Usage:
    """How a work writes each word, which tells its names from words that only open a sentence or fill a heading."""

    def __init__(self, sentences: Sequence[str], runs: Sequence[_Run]) -> None:
        self.small = Counter(_SMALL_WORD.findall(text := "\n".join(sentences)))
        self.no_numbers = set(map(str.lower, _NO_NUMBER.findall(text)))
        self.capital = Counter(word for run in runs if not run.in_heading for word in run.words[run.opens :])
        self.phrases = Counter(run.words for run in runs)
        self.never = _never() - LINKING_WORDS - {"my"}
        self.titles, self.generic, self.listed = name_words("title"), name_words("generic"), ordinary_words()

    def is_ordinary(self, word: str) -> bool:
        if "-" in word:
            return all(len(part) > 3 and self.is_ordinary(part) for part in word.split("-"))
        is_listed = word in self.listed or word in self.generic or word in LINKING_WORDS
        return is_listed or self.small[word] > self.capital[word] or self._is_number(word)

    def _is_number(self, word: str) -> bool:
        """Xi is a surname, and XI a number."""
        return word not in self.no_numbers and bool(_NUMBER.fullmatch(word.upper()))

    def joins(self, before: tuple[str, ...], joint: str, after: tuple[str, ...], has_article: bool) -> bool:
        """Whether two runs are one institution's name, and not a list of two."""
        bodies = name_words("institution")
        if joint in ("for", "on"):
            return before[-1] in bodies and self.is_ordinary(after[0]) and after[0] not in self.never
        are_both_bodies = any(word in bodies for word in before) and any(word in bodies for word in after)
        are_plain = all(word in self.listed and word not in bodies for word in (before[-1], after[0]))
        return are_plain and not (has_article or are_both_bodies)

    def is_name(self, word: str) -> bool:
        """Whether a word is a name wherever it has a capital: Stark may be one, in a work that is seldom stark."""
        return not self.is_ordinary(word) or self.capital[word] > 2 * self.small[word]

    def is_plural(self, word: str) -> bool:
        return self.is_name(word[:-1]) and self.capital[word[:-1]] > self.capital[word]

    def bears_out(self, name: LatinName) -> bool:
        """One ordinary word is a name only where a work often gives it a capital, and more so one such as Gate."""
        if len(name.words) > 1 or not name.is_ordinary:
            return True
        word, count = name.words[0], min(len(name.places), self.capital[name.words[0]])
        small = self.small[word] + self.small[word.removesuffix("s") if word.endswith("s") else f"{word}s"] / 2
        return 4 * count > small and (count > 2 or word.removesuffix("s") not in self.generic)

    def counts_at(self, run: _Run, first: int, last: int) -> bool:
        """The Wall is not in Wall Street, nor in a sentence that opens with that word."""
        word = run.words[first]
        if last - first > 1 or not self.is_ordinary(word):
            return True
        if self.is_name(word) and word not in self.generic:
            return True
        return any(own == (word,) for own in self._phrases(run)) and (run.is_alone or not run.in_heading)

    def proposals(self, run: _Run) -> Iterator[tuple[str, ...]]:
        for word in run.words:
            if not self.is_ordinary(word) and self._may_stand(word):
                yield (word,)
        for phrase in self._phrases(run):
            pieces = [tuple(own) for links, own in groupby(phrase, ("of", "the", "'s").__contains__) if not links]
            if len(pieces) > 1 and self._is_title(pieces[0][-1]) and not self.is_ordinary(pieces[1][-1]):
                pieces[1] = tuple(dropwhile(self.listed.__contains__, pieces[1]))  # Secretary of State Rubio
            for words in {self._untitled(piece) for piece in pieces} | self._wholes(phrase, pieces, run):
                if words and len(words) <= MOST_WORDS and self._is_plausible(words, run):
                    yield words

    def _phrases(self, run: _Run) -> Iterator[tuple[str, ...]]:
        """A run, cut at the words that are never names, and without one whose capital is that of its sentence."""
        words, first = run.words, run.words[0]
        if words[1:] and first in name_words("verb") and words[1] != "of":
            words = words[1:]
        elif run.opens and not run.is_alone and not self.is_name(first):
            words = words[not self._may_open(words) :]
        is_plain = run.in_heading or self.never.isdisjoint(words)
        kept = () if is_plain else self._kept(words, opens=run.opens and len(words) == len(run.words))
        for is_gap, group in groupby(words, lambda word: word in self.never and word not in kept):
            own = [] if is_gap else list(group)
            while own and own[0] in ("of", "the", "'s", "my"):
                del own[0]
            while own and own[-1] in LINKING_WORDS:
                del own[-1]
            if own:
                yield tuple(own)

    def _may_open(self, words: tuple[str, ...]) -> bool:
        """Whether an ordinary word that opens a sentence may open a name too: Lake Volta, Apartheid Museum."""
        if len(words) == 2 and words[1] in self.generic and words[0] not in self.never:
            return words[0] not in LINKING_WORDS and self.small[words[0]] < _COMMON
        return len(words) > 1 and (words[0] in self.generic or words[0] in _OPENERS)

    def _kept(self, words: tuple[str, ...], *, opens: bool) -> set[str]:
        """The common words of a run that are part of a name there: He Jiankui, Chia She, Long March, Last Hearth."""
        others = [word for word in words if word not in self.never and word not in LINKING_WORDS]
        kept = set(name_words("inner")) if others else set()
        if any(not self.is_ordinary(word) for word in others):
            kept.update(name_words("syllable"))
        if opens and (words[0] not in _OPENERS or words[:2] in (("he", "'s"), ("she", "'s"))):
            kept.discard(words[0])
        return kept | {word for before, word in pairwise(words) if word in ("march", "august") and before in others}

    def _wholes(self, phrase: tuple[str, ...], pieces: list[tuple[str, ...]], run: _Run) -> set[tuple[str, ...]]:
        """The Ruby of Fire and King's Landing are names, but not Robb of House Stark, nor Ned's Hand."""
        if len(pieces) == 1:
            return {phrase} if run.is_alone and phrase == run.words and len(phrase) > 1 else set()
        is_owned = "'s" in phrase
        head = pieces[0][-1]
        if is_owned and self.phrases[phrase] >= max(3, self.capital[head]):
            return {phrase}
        return (
            {phrase} if run.is_alone or (self.is_ordinary(head) and (is_owned or not self._is_title(head))) else set()
        )

    def _untitled(self, words: tuple[str, ...]) -> tuple[str, ...]:
        """What follows the last title. One that ends a name is part of it: the Night King."""
        titles = [at for at, word in enumerate(words[:-1]) if self._is_title(word)]
        return words[titles[-1] + 1 :] if titles else words

    def _is_title(self, word: str) -> bool:
        return word.removesuffix(".") in self.titles

    def _may_stand(self, word: str) -> bool:
        is_cut_short = word.endswith(".") and word.count(".") == 1
        return len(word) > 1 and not (is_cut_short or word in self.never or self._is_title(word) or _CRY.search(word))

    def _is_plausible(self, words: tuple[str, ...], run: _Run) -> bool:
        if self._is_number(words[0]) or (len(words) == 1 and not self._may_stand(words[0])):
            return False
        if not run.in_heading:
            return not (words[0] == "may" and words[-1].isdigit())
        # Any word of a heading may have a capital.
        plain = [word for word in words if not self.is_name(word) and word not in LINKING_WORDS]
        is_named = any(not self.is_ordinary(word) for word in words)
        return is_named and all(
            word.rstrip("s.") in self.generic or word in self.generic or self._is_title(word) or len(word) < 4
            for word in plain[run.is_alone and "of" in words :]
        )
