"""Counting the `TextFacts` of a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices.character_kinds import HAN, OPEN
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.mining.glosses.candidates import Candidates
from yinyi.mining.glosses.features import folded_points
from yinyi.mining.glosses.text_facts import Fact, Facts
from yinyi.phonology.spellings import surnames

Keys = NDArray[np.int64]
_SHIFT = 20
"""Two code points make one key."""
LEAST_BIGRAMS = 6


@dataclass
class Collected:
    keys: list[Keys] = field(default_factory=list)

    def add(self, first: NDArray[np.integer], second: NDArray[np.integer] | None = None) -> None:
        self.keys.append(first.astype(np.int64) if second is None else first.astype(np.int64) << _SHIFT | second)

    def counted(self) -> "Counts":
        return Counts(*np.unique(np.concatenate([np.zeros(0, np.int64), *self.keys]), return_counts=True))


@dataclass(frozen=True)
class Counts:
    keys: Keys
    counts: Keys

    def of(self, keys: Keys) -> Keys:
        at = self.keys.searchsorted(keys)
        return np.where(np.append(self.keys, 0)[at] == keys, np.append(self.counts, 0)[at], 0)


@dataclass
class FactCounter:
    bigrams: Collected = field(default_factory=Collected)
    borders: dict[Fact, Collected] = field(default_factory=lambda: {Fact.BEFORE: Collected(), Fact.AFTER: Collected()})
    glossed: Collected = field(default_factory=Collected)
    rendered: Collected = field(default_factory=Collected)
    lower_case: Collected = field(default_factory=Collected)

    def count_words(self, found: Candidates, names: NDArray[np.void]) -> None:
        """`names` are the accepted chains."""
        words, windows = found.words, found.windows
        self.lower_case.add(words["key"][~words["capitalised"] & words["usable"]])
        glosses = windows[windows["gap_kinds"] >> OPEN & 1 == 1]
        is_glossed = np.isin(words["term"], words["term"][glosses["first_word"]])
        depth = np.bincount(names["first_word"], minlength=len(words) + 1)
        depth -= np.bincount(names["last_word"] + 1, minlength=len(words) + 1)
        is_rendered = depth.cumsum()[:-1] > 0
        # A given name often goes unrendered, but is never translated.
        is_given = np.append(is_rendered[1:] & (np.diff(words["term"]) == 0), False)
        self.glossed.add(words["key"][is_glossed & (is_rendered | ~is_given)])
        self.rendered.add(words["key"][is_glossed & is_rendered])

    def count_prose(self, found: Candidates, names: NDArray[np.void], sound: SoundModel) -> None:
        points = folded_points(found, sound, np.arange(len(found.joined)))
        is_han = found.text.kinds == HAN
        has_han = is_han[:-1] | is_han[1:]
        self.bigrams.add(points[:-1][has_han], points[1:][has_han])
        starts, ends = found.parts["start"][names["first"]], found.parts["end"][names["last"]]
        starts, ends = starts[is_han[starts - 1]], ends[is_han[ends]]
        self.borders[Fact.BEFORE].add(points[starts - 2], points[starts - 1])
        self.borders[Fact.AFTER].add(points[ends], points[ends + 1])

    def facts(self) -> list[Facts]:
        return [*self._character_facts(), *self._word_facts(), _surname_facts()]

    def _character_facts(self) -> Iterator[Facts]:
        bigrams = self.bigrams.counted()
        total, (lefts, rights) = bigrams.counts.sum(), np.divmod(bigrams.keys, 1 << _SHIFT)
        as_left, as_right = np.bincount(lefts, bigrams.counts), np.bincount(rights, bigrams.counts)
        expected = as_left[lefts] * as_right[rights] / total
        # Unknown must mean "does not hold together", so only what is commoner than a little under chance is kept.
        cohesion = np.log(bigrams.counts / (expected + 1)) + 1
        kept = np.flatnonzero((bigrams.counts >= LEAST_BIGRAMS) & (cohesion > 0))
        kept = kept[np.argsort(bigrams.counts[kept], kind="stable")]
        yield Fact.COHESION, lefts[kept], rights[kept], cohesion[kept]
        for fact, near, far in ((Fact.BEFORE, rights, lefts), (Fact.AFTER, lefts, rights)):
            seen = self.borders[fact].counted().of(bigrams.keys)
            expected = bigrams.counts * seen.sum() / total
            kept = np.flatnonzero((seen >= 2) | (expected >= 1))
            yield fact, near[kept], far[kept], np.log((seen + 0.5) / (expected + 0.5))[kept]
            characters = np.unique(near)
            ratios = (np.bincount(near, seen) + 0.5) / (np.bincount(near, expected) + 0.5)
            yield fact, characters, 0, np.log(ratios[characters])

    def _word_facts(self) -> Iterator[Facts]:
        lower_case, glossed = self.lower_case.counted(), self.glossed.counted()
        common = lower_case.counts >= 2
        yield Fact.LOWER_CASE, lower_case.keys[common], 0, np.log(lower_case.counts[common]) / 2
        translated = np.log((glossed.counts + 1) / (self.rendered.counted().of(glossed.keys) + 1))
        # Once may be the miner's own miss.
        kept = (glossed.counts >= 3) & (translated > 0.5)
        yield Fact.TRANSLATED, glossed.keys[kept], 0, translated[kept]


def _surname_facts() -> Facts:
    shares = {name: share for name, share in surnames("mandarin").items() if len(name) == 1}
    return Fact.SURNAME, [ord(name) for name in shares], 0, np.log1p(np.array(list(shares.values())) * 1e4) / 2
