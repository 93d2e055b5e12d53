"""Comparators: each says, in its own way, how well the two sides of each candidate match."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from yinyi.alignment.ranges import Floats
from yinyi.confusion_matrices.perceptron import Perceptron, raw_symbols
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.mining.comparable.corpus import Candidates
from yinyi.mining.comparable.correlation import correlations
from yinyi.mining.comparable.phonetic import phonetic_similarity
from yinyi.phonology.pronouncers import Pronouncer

BY_SOUND = ("odds", "perceptron", "phonetic")
BUILT_IN = (*BY_SOUND, "correlation")


class Comparator(Protocol):
    def compare(self, candidates: Candidates) -> ArrayLike:
        """A number for each candidate. That of a user's own comparator is added to the log-odds, so 0 is no opinion."""
        ...


@dataclass(frozen=True)
class OddsComparator:
    model: SoundModel

    def compare(self, candidates: Candidates) -> Floats:
        encoded = candidates.corpus.encoded_letters, self.model.encode(candidates.symbols)
        return self.model.table_odds(*encoded, candidates.rows)[0].astype(np.float64)


@dataclass(frozen=True)
class PerceptronComparator:
    perceptron: Perceptron

    def compare(self, candidates: Candidates) -> Floats:
        return self.perceptron.scores(
            candidates.corpus.encoded_letters, raw_symbols(candidates.symbols), candidates.rows
        )


@dataclass(frozen=True)
class PhoneticComparator:
    latin: Pronouncer
    native: Pronouncer

    def compare(self, candidates: Candidates) -> Floats:
        corpus = candidates.corpus
        words, word_rows = np.unique(candidates.words, return_inverse=True)
        forms, form_rows = np.unique(candidates.forms, return_inverse=True)
        return phonetic_similarity(
            self.latin.pronounce([corpus.latin.forms[word] for word in words.tolist()]),
            self.native.pronounce([corpus.native.forms[form] for form in forms.tolist()]),
            np.column_stack([word_rows, form_rows]),
        )


class CorrelationComparator:
    def compare(self, candidates: Candidates) -> Floats:
        return correlations(candidates)
