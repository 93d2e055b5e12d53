"""The native side of a work: the stretches of a sentence that may be a name, and how common each is."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import NamedTuple, Protocol

import numpy as np

from yinyi.established.vocabulary import Vocabulary
from yinyi.mining.comparable.extractors import UNSPACED
from yinyi.mining.comparable.morphology import Form, morphology_for
from yinyi.text.characters import HAN_RANGES, HYPHENS, NAME_DOT, NAME_DOTS
from yinyi.text.folding import fold_script
from yinyi.text.scripts import HAN, KANA, letters_of

LONGEST = 16
"""Characters, in a script that has no spaces."""
WORST_CUT = 8.0
_LIKELY_CUT = 6.5
_UNKNOWN_CHARACTER = 15.0
_LETTERS_A_CHARACTER = {HAN: 2.3, KANA: 1.4, "HANGUL": 2.0}
_ONE_DOT = dict.fromkeys(map(ord, NAME_DOTS), NAME_DOT)
_KATAKANA = re.compile("[\u30a1-\u30fa\u30fc]{2}")
_MOST_WORDS = 5


class Span(NamedTuple):
    start: int
    end: int


class Edges(NamedTuple):
    """What speaks against a name that starts and ends at two places, in nats."""

    cut_before: float
    cut_after: float
    stray_before: float = 0.0
    """How rare the character beside it is as a word. A rare one is more likely a part of the name."""
    stray_after: float = 0.0
    first_word: float = 0.0
    """How common the word that opens it is."""
    last_word: float = 0.0
    rarity: float = 0.0
    """Its cost as ordinary text, for each character."""


class NativeSide(Protocol):
    texts: Sequence[str]
    """Folded for matching, with every character in its place."""
    letters_a_character: float

    def forms(self, sentence: int, start: int, end: int, longest: int) -> Mapping[str, Span]:
        """The names that a part of a sentence may hold, in their bare forms."""
        ...

    def find(self, form: str, sentence: int) -> list[Span]: ...

    def counts(self, forms: Sequence[str]) -> list[int]:
        """How often each stands in the work."""
        ...

    def edges(self, form: str, sentence: int, span: Span) -> Edges: ...


def native_side(texts: Sequence[str], script: str, language: str) -> NativeSide:
    return CharacterSide(texts, script) if script in (HAN, KANA, *UNSPACED) else WordSide(texts, script, language)


@cache
def chinese_words() -> dict[str, tuple[float, bool]]:
    """Each word's cost in nats, and whether it is mostly something other than a name."""
    vocabulary = Vocabulary.shipped()
    facts = zip((vocabulary.costs / 10).tolist(), vocabulary.ordinary.tolist(), strict=True)
    return dict(zip(vocabulary.words, facts, strict=True))


@cache
def letter_class(script: str) -> str:
    """The inside of a regular expression's `[]`."""
    return {HAN: HAN_RANGES, KANA: f"{HAN_RANGES}\u30a1-\u30fa\u30fc", "HANGUL": "가-힣"}.get(script) or "".join(
        letters_of(script)
    )


class _Cuts(NamedTuple):
    """The cheapest ways to cut a sentence into words."""

    before: list[float]
    """The cost of the text up to each place."""
    after: list[float]
    word_before: list[int]
    """The length of the word that then ends there."""
    word_after: list[int]

    def cost(self, at: int) -> float:
        return min(self.before[at] + self.after[at] - self.after[0], WORST_CUT)


class CharacterSide:
    """For scripts without spaces: any run of characters may be a name."""

    def __init__(self, texts: Sequence[str], script: str) -> None:
        self.texts: Sequence[str] = fold_script("\n".join(texts)).translate(_ONE_DOT).split("\n")
        self.script, self.letters_a_character = script, _LETTERS_A_CHARACTER.get(script, 1.0)
        own = f"[{letter_class(script)}]"
        number = r"(?:[0-9]{1,2}|[IVX]{1,4})(?![0-9A-Za-z.%])"
        self._run = re.compile(rf"{own}(?:{own}|[{NAME_DOT}.{re.escape(HYPHENS[:3])}](?={own})|{number})*")
        self._cuts: dict[int, _Cuts] = {}
        self._places: dict[int, list[list[int]]] = {}

    def forms(self, sentence: int, start: int, end: int, longest: int) -> dict[str, Span]:
        text, longest, found = self.texts[sentence], min(longest, LONGEST), {}
        for places in self._likely_cuts(sentence):
            places = [at for at in places if start <= at <= end]
            for number, first in enumerate(places):
                if text[first : first + 1].isalpha() and not text[first].isascii():
                    for last in places[number + 1 : number + 1 + longest]:
                        if last - first <= longest and text[last - 1] not in "·.-":
                            found[text[first:last]] = first, last
        return found  # type: ignore[return-value]  # Plain tuples take a third of the time.

    def find(self, form: str, sentence: int) -> list[Span]:
        if form not in (text := self.texts[sentence]):
            return []
        at, spans = text.find(form), []
        while at >= 0:
            spans.append(Span(at, at + len(form)))
            at = text.find(form, at + len(form))
        return spans

    def counts(self, forms: Sequence[str]) -> list[int]:
        heads = [form[:8] for form in forms]
        first, last = (np.array([head + end for head in heads], "U9") for end in ("", "\uffff"))
        return list((self._suffixes.searchsorted(last) - self._suffixes.searchsorted(first)).tolist())

    def edges(self, form: str, sentence: int, span: Span) -> Edges:
        cuts, text, (start, end) = self._cuts_of(sentence), self.texts[sentence], span
        if self.script != HAN:
            return Edges(cuts.cost(start), cuts.cost(end), rarity=WORST_CUT)
        lone_before = text[start - 1] if cuts.word_before[start] == 1 else ""
        lone_after = text[end] if cuts.word_after[end] == 1 else ""
        return Edges(cuts.cost(start), cuts.cost(end), _strayness(lone_before), _strayness(lone_after), *_inside(form))

    def _likely_cuts(self, sentence: int) -> list[list[int]]:
        if (places := self._places.get(sentence)) is None:
            cost, runs = self._cuts_of(sentence).cost, self._run.finditer(self.texts[sentence])
            places = [[at for at in range(run.start(), run.end() + 1) if cost(at) < _LIKELY_CUT] for run in runs]
            self._places[sentence] = places
        return places

    def _cuts_of(self, sentence: int) -> _Cuts:
        if not (cuts := self._cuts.get(sentence)):
            text = self.texts[sentence]
            cuts = self._cuts[sentence] = _cut(text) if self.script == HAN else _cut_by_letters(text)
        return cuts

    @cached_property
    def _suffixes(self) -> np.ndarray:
        """The nine characters from each place of the work, sorted."""
        points = np.frombuffer(("\n".join(self.texts) + "\n" * 9).encode("utf-32-le", "replace"), np.uint32)
        windows = np.lib.stride_tricks.sliding_window_view(points, 9)[points[:-8] > 0x7F]
        return np.sort(windows.view("U9")[:, 0])


def _cut(text: str) -> _Cuts:
    words, size = chinese_words(), len(text)
    edges = []
    for start, character in enumerate(text):
        edges.append((start, start + 1, words.get(character, (_UNKNOWN_CHARACTER,))[0]))
        for end in range(start + 2, min(start + 4, size) + 1):
            if word := words.get(text[start:end]):
                edges.append((start, end, word[0]))
    cuts = _Cuts([0.0] + [np.inf] * size, [np.inf] * size + [0.0], [0] * (size + 1), [0] * (size + 1))
    before, after, word_before, word_after = cuts
    for start, end, cost in edges:
        if before[start] + cost < before[end]:
            before[end], word_before[end] = before[start] + cost, end - start
    for start, end, cost in reversed(edges):
        if after[end] + cost < after[start]:
            after[start], word_after[start] = after[end] + cost, end - start
    return cuts


@lru_cache(1 << 12)
def _inside(form: str) -> tuple[float, float, float]:
    """The last three fields of `Edges`."""
    cuts = _cut(form)
    first, last = form[: cuts.word_after[0]], form[-cuts.word_before[-1] :]
    return _commonness(first), _commonness(last), cuts.after[0] / len(form)


def _cut_by_letters(text: str) -> _Cuts:
    """With no list of words, only a cut inside katakana or before a vowel sign is unlikely."""
    costs = [
        WORST_CUT
        if at and (_KATAKANA.match(text, at - 1) or ("\u0e00" < letter < "\u1800" and not letter.isalpha()))
        else 0
        for at, letter in enumerate(text)
    ]
    return _Cuts([*costs, 0.0], [0.0] * (len(text) + 1), [], [])


def _strayness(character: str) -> float:
    if character < "\u3400" or character > "\uf900":
        return 0.0
    return min(max(chinese_words().get(character, (_UNKNOWN_CHARACTER,))[0] - 7.5, 0), 4)


def _commonness(word: str) -> float:
    return max(9 - chinese_words().get(word, (9,))[0], 0)


class WordSide:
    """For scripts with spaces: a name is a few words, each without its affixes."""

    def __init__(self, texts: Sequence[str], script: str, language: str) -> None:
        self.texts, self.letters_a_character = texts, _LETTERS_A_CHARACTER.get(script, 1.0)
        self._word = re.compile(rf"[{letter_class(script)}]+(?:['’\u200c-][{letter_class(script)}]+)*")
        self._bare = cache(lambda word: sorted(morphology_for(script, language).forms(word), key=_doubt))
        self._found: dict[int, dict[str, list[tuple[Span, float]]]] = {}

    def forms(self, sentence: int, start: int, end: int, longest: int) -> dict[str, Span]:
        return {
            form: span
            for form, places in self._forms_of(sentence).items()
            for span, _ in places
            if span.end > start and span.start < end and len(form) <= 2 * longest
        }

    def find(self, form: str, sentence: int) -> list[Span]:
        return [span for span, _ in self._forms_of(sentence).get(form, ())]

    def counts(self, forms: Sequence[str]) -> list[int]:
        """A phrase counts as its rarest word."""
        return [min(self._counts[word] for word in form.split()) for form in forms]

    def edges(self, form: str, sentence: int, span: Span) -> Edges:
        doubt = next(doubt for own, doubt in self._forms_of(sentence)[form] if own == span)
        return Edges(WORST_CUT / 2 * form.islower(), doubt, rarity=WORST_CUT)

    def _forms_of(self, sentence: int) -> dict[str, list[tuple[Span, float]]]:
        if sentence not in self._found:
            found = self._found[sentence] = {}
            for form, span, doubt in self._phrases(self.texts[sentence]):
                if all(own != span for own, _ in found.setdefault(form, [])):
                    found[form].append((span, doubt))
        return self._found[sentence]

    def _phrases(self, text: str) -> Iterator[tuple[str, Span, float]]:
        words = list(self._word.finditer(text))
        for number, first in enumerate(words):
            for form in self._bare(first[0]):
                yield form.text, Span(first.start() + form.start, first.start() + form.end), form.doubt
            inner: list[list[Form]] = [self._whole(first[0])]
            for before, last in zip(words[number:], words[number + 1 : number + _MOST_WORDS], strict=False):
                if text[before.end() : last.start()] != " " or first[0].islower():
                    break
                inner.append(self._whole(last[0]))
                # Only a short name is tried in every form of each word.
                choices = inner if len(inner) < 4 else [*(forms[:1] for forms in inner[:-1]), inner[-1]]
                for forms in product(*choices):
                    doubt = sum(map(_doubt, forms)) / len(forms)
                    yield " ".join(form.text for form in forms), Span(first.start(), last.end()), doubt

    def _whole(self, word: str) -> list[Form]:
        return [form for form in self._bare(word) if form.end - form.start == len(word)][:3]

    @cached_property
    def _counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for word, count in Counter(self._word.findall("\n".join(self.texts))).items():
            counts.update(dict.fromkeys((form.text for form in self._bare(word)), count))
        return counts


def _doubt(form: Form) -> float:
    return form.doubt
