"""Pairing the names of a work: each name chooses among its candidates, and the surest claim their places first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from yinyi.mining.bilingual.candidates import GENERIC_ENDINGS, Evidence, Question, Work
from yinyi.mining.bilingual.latin_names import DATA, LatinName, Place, find_names
from yinyi.mining.bilingual.links import NO_SOUND, Link
from yinyi.mining.bilingual.native_sides import Span
from yinyi.mining.mention import ACCEPTED, DOUBTFUL
from yinyi.text.facts import fact_rows

_ROUNDS_OF_VARIANTS = 2
_VARIANT_SOUND = 0.0
_BATCH = 300
_EITHER_EXTENT = 0.15
"""How often a longer or shorter rival is as right as the form itself, unless it only has a generic ending."""


@dataclass(slots=True)
class Pair:
    name: LatinName
    form: str
    """Folded, and without affixes."""
    score: float
    sound: float
    places: list[tuple[Place, Span]]


@cache
def shipped_weights() -> NDArray[np.float64]:
    weights = {name: float(weight) for name, weight in fact_rows("weights", DATA)}
    return np.array([weights.get(name, 0.0) for name in Evidence._fields])


class Pairing:
    def __init__(self, work: Work, weights: NDArray[np.float64] | None = None) -> None:
        self.work, self.weights = work, shipped_weights() if weights is None else weights
        self.names = find_names(work.latins)
        self._claims: dict[int, list[tuple[Place, Span]]] = defaultdict(list)

    def questions(self, names: Sequence[LatinName]) -> list[Question]:
        """The candidates of each name. Words come first, since what they are found to be helps with longer names."""
        work, questions = self.work, []
        for _, alike in groupby(sorted(names, key=_length), _length):
            for batch in _batches(list(alike)):
                work.listen(asked := [work.ask(name, name.places) for name in batch])
                work.weigh(asked)
                questions += asked
                for question in asked:
                    for form, chance in zip(question.forms, self._chances(question.features), strict=True):
                        if chance >= DOUBTFUL:
                            work.links.add(question.name.words, form, Link(chance, False))
        return questions

    def pairs(self) -> list[Pair]:
        """The usual rendering of each name, and then its others."""
        pairs = last = list(self._settled(self.questions(self.names)))
        renderings = {pair.name: [pair] for pair in pairs}
        for _ in range(_ROUNDS_OF_VARIANTS):
            last = self._variants([renderings[pair.name] for pair in last if pair.score >= ACCEPTED])
            pairs = pairs + last
        return pairs

    def _variants(self, known: Sequence[list[Pair]]) -> list[Pair]:
        """A further rendering of each name, from the sentences that have none of its known ones."""
        questions, earlier = [], {pairs[0].name: pairs for pairs in known}
        for name, pairs in earlier.items():
            done = {place.sentence for pair in pairs for place, _ in pair.places}
            if left := [place for place in name.places if place.sentence not in done]:
                questions.append(self.work.ask(name, left))
        self.work.listen(questions)
        self.work.weigh(questions)
        for question in questions:
            fitting = [self._may_vary(question, at, earlier[question.name]) for at in range(len(question.forms))]
            question.forms = [form for form, fits in zip(question.forms, fitting, strict=True) if fits]
            question.features = question.features[fitting]
            # A variant is rare by its nature.
            question.features[:, Evidence._fields.index("share")] *= 0.3
        found = list(self._settled(questions))
        for pair in found:
            earlier[pair.name].append(pair)
        return found

    def _may_vary(self, question: Question, at: int, known: Sequence[Pair]) -> bool:
        """Where the usual rendering is missing, most translations have a pronoun, or a shorter name."""
        form, evidence = question.forms[at], Evidence(*question.features[at].tolist())
        if any(form in pair.form for pair in known):
            return False
        # Beside the established 台湾, 台海 is another word and no other spelling.
        is_word = len(form) == 2 and (evidence.ordinary_word or evidence.listed_name)
        if is_word and known[0].form in question.established and not evidence.established:
            return False
        if len(form) == 1:  # Any sentence has some character that sounds like one syllable.
            return len(known[0].form) == 1 and evidence.exclusiveness > -0.7 and evidence.repeats > 0
        if question.sounds.get(form, NO_SOUND) >= _VARIANT_SOUND + 2 * (
            evidence.ordinary_word or question.name.is_ordinary
        ):
            return True
        is_own = evidence.exclusiveness > -0.3
        if len(question.name.words) > 1:
            return is_own and evidence.all_rendered > 0.5
        is_akin = any(len(form) == len(pair.form) <= 2 * len(set(form) & set(pair.form)) for pair in known)
        return is_own and bool(evidence.established or evidence.fills_entry or (is_akin and evidence.sound > 1.5))

    def _chances(self, features: NDArray[np.float64]) -> list[float]:
        odds = np.exp((features @ self.weights).clip(max=50))
        return list((odds / (1 + odds.sum())).tolist())

    def _settled(self, questions: Sequence[Question]) -> Iterator[Pair]:
        asked = [question for question in questions if question.forms]
        for question in sorted(asked, key=lambda question: -(question.features @ self.weights).max()):
            chances, free = np.array(self._chances(question.features)), {}
            for at in np.flatnonzero(chances >= 0.01).tolist():
                free[at] = self._free_places(question, question.forms[at])
            best = max(free, key=lambda at: (bool(free[at]), chances[at]), default=0)
            # A form that stands only in other sentences is no rival: the name may have both.
            own = {place.sentence for place, _ in free.get(best, ())}
            lost = [at for at, places in free.items() if own.isdisjoint(place.sentence for place, _ in places)]
            chances[lost], scale = 0, 1 - min(chances[lost].sum(), 0.9)
            form = question.forms[best]
            chance = sum(chances[at] * _as_right(form, question.forms[at]) for at in free)
            if (score := min(chance / scale, 0.9999)) >= DOUBTFUL and free.get(best):
                for place, span in free[best] if score >= ACCEPTED else ():
                    self._claims[place.sentence].append((place, span))
                yield Pair(question.name, form, float(score), question.sounds.get(form, NO_SOUND), free[best])

    def _free_places(self, question: Question, form: str) -> list[tuple[Place, Span]]:
        """Where the form stands unclaimed by another name. Nowhere, if most of its places are taken."""
        found: list[tuple[Place, Span]] = []
        taken = 0
        for sentence, places in groupby(question.places, lambda place: place.sentence):
            spans = self.work.side.find(form, sentence)
            for place in places if spans else ():
                if free := [span for span in spans if self._is_free(place, span)]:
                    found.append((place, self.work.nearest(place, free)))
                    spans.remove(found[-1][1])
                else:
                    taken += bool(spans)
        return found if len(found) >= taken else []

    def _is_free(self, place: Place, span: Span) -> bool:
        """Renderings may overlap only as their names do: one inside the other."""
        for other, claimed in self._claims.get(place.sentence, ()):
            overlaps = span.start < claimed.end and claimed.start < span.end
            if overlaps and not (_holds(place, span, other, claimed) or _holds(other, claimed, place, span)):
                return False
        return True


def _as_right(form: str, rival: str) -> float:
    """The chance that a form is right if its rival is. 挑战者 is as good as 挑战者号."""
    shorter, longer = sorted((form, rival), key=len)
    if shorter in (longer, longer[:-1] if longer[-1] in GENERIC_ENDINGS else None):
        return 1.0 if form == rival else 0.8
    return _EITHER_EXTENT * (shorter in longer)


def _holds(outer: Place, outer_span: Span, inner: Place, inner_span: Span) -> bool:
    return (
        outer.start <= inner.start
        and inner.end <= outer.end
        and outer_span.start <= inner_span.start
        and inner_span.end <= outer_span.end
    )


def _length(name: LatinName) -> int:
    return min(len(name.words), 3)


def _batches(names: list[LatinName]) -> Iterator[list[LatinName]]:
    return (names[at : at + _BATCH] for at in range(0, len(names), _BATCH))
