"""The method from end to end: index both sides, shortlist by sound, weigh the evidence, and let the terms compete."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

import numpy as np

from yinyi.alignment.ranges import Floats, Integers
from yinyi.confusion_matrices.counting import cut_by_sound
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.confusion_matrices.syllabaries import Syllabary
from yinyi.errors import InputError
from yinyi.mining.comparable.combiner import choice_name, shipped_combiner
from yinyi.mining.comparable.comparators import (
    BUILT_IN,
    BY_SOUND,
    Comparator,
    CorrelationComparator,
    OddsComparator,
    PerceptronComparator,
    PhoneticComparator,
)
from yinyi.mining.comparable.competition import Winner, compete
from yinyi.mining.comparable.corpus import Candidates, Corpus
from yinyi.mining.comparable.features import Features, comparator_features, text_features
from yinyi.mining.comparable.han_evidence import cut_doubts, name_likeness
from yinyi.mining.comparable.search import shortlist
from yinyi.mining.comparable.sort_keys import frequency_keys, sound_keys
from yinyi.phonology.pronouncers import Pronouncer
from yinyi.phonology.spellings import name_characters

GIVE_UP = -6.0
"""The search drops an alignment whose log-odds fall this low on the way."""
_LEAST_ODDS = -3.0
_ROUNDS = 3
_FEWEST_TO_LEARN_FROM = 10
_MOST_TO_LEARN_FROM = 20_000


@dataclass(frozen=True)
class Weighed:
    """Candidates with all that is known of them."""

    candidates: Candidates
    text: Features
    verdicts: dict[str, Floats]
    """Of the built-in comparators."""
    name_likeness: Floats
    own_log_odds: Floats
    """The sum of the user's own comparators."""

    def features(self, comparators: Sequence[str]) -> Features:
        verdicts = {name: self.verdicts[name] for name in comparators}
        return self.text | comparator_features(self.candidates, self.text, verdicts, self.name_likeness)


@dataclass(frozen=True)
class Aligner:
    corpus: Corpus
    model: SoundModel
    language: str
    latin_script: str
    pronouncers: tuple[Pronouncer, Pronouncer]
    comparators: Sequence[str] = BUILT_IN
    own_comparators: Sequence[Comparator] = ()

    def winners(self, least: float) -> tuple[Candidates, list[Winner]]:
        """The pairs with at least these log-odds."""
        candidates = self.shortlist()
        if not len(candidates):
            return candidates, []
        weighed = self.weigh(candidates)
        log_odds = shipped_combiner(choice_name(weighed.verdicts)).log_odds(weighed.features(list(weighed.verdicts)))
        return candidates, compete(candidates, log_odds + weighed.own_log_odds, least, weighed.verdicts.get("odds"))

    def shortlist(self) -> Candidates:
        corpus, model = self.corpus, self.model
        if set(self.comparators).isdisjoint(BY_SOUND):
            return shortlist(corpus, self._soundless_merit, partial(frequency_keys, corpus))
        symbols = model.encode(corpus.symbols)
        favour = self._name_likeness / 2 - 2 * self._cut_doubts
        word_counts, form_counts = np.log(corpus.latin.counts), np.log(corpus.native.counts)

        def merit(words: Integers, forms: Integers) -> Floats:
            odds, origins = model.table_odds(corpus.encoded_letters, symbols, np.column_stack([words, forms]), GIVE_UP)
            merits = odds + favour[origins.clip(max=1), forms] + np.minimum(word_counts[words], form_counts[forms])
            return np.where(odds > _LEAST_ODDS, merits, -np.inf)

        return shortlist(corpus, merit, partial(sound_keys, corpus, model, favour[0]))

    def weigh(self, candidates: Candidates) -> Weighed:
        built_in: dict[str, Comparator] = {
            "odds": OddsComparator(self.model),
            "phonetic": PhoneticComparator(*self.pronouncers),
            "correlation": CorrelationComparator(),
        }
        if self.model.perceptron:
            built_in["perceptron"] = PerceptronComparator(self.model.perceptron)
        origins = self.origins(candidates)
        return Weighed(
            candidates,
            text_features(candidates, self._cut_doubts, origins == FOREIGN),
            {name: _verdicts(built_in[name], candidates) for name in self.comparators if name in built_in},
            self._name_likeness[origins.clip(max=1), candidates.forms],
            sum((_verdicts(own, candidates) for own in self.own_comparators), np.zeros(len(candidates))),
        )

    def origins(self, candidates: Candidates) -> Integers:
        """The index in the model's `systems` of the sound system that explains each candidate."""
        return self.model.table_odds(
            self.corpus.encoded_letters, self.model.encode(candidates.symbols), candidates.rows
        )[1]

    @cached_property
    def _name_likeness(self) -> Floats:
        """Of each form: a row for foreign names, and one for names that are romanised from Han."""
        native = self.model.systems[1:2]
        shares = self.model.name_shares, name_characters(native[0]) if native else {}
        return np.array([name_likeness(self.corpus, each) for each in shares])

    @cached_property
    def _cut_doubts(self) -> Floats:
        return cut_doubts(self.corpus.native)

    def _soundless_merit(self, words: Integers, forms: Integers) -> Floats:
        candidates = Candidates(self.corpus, words, forms)
        chosen = [CorrelationComparator()] if "correlation" in self.comparators else []
        return sum((_verdicts(each, candidates) for each in (*chosen, *self.own_comparators)), np.zeros(len(words)))

    def self_taught(self) -> "Aligner":
        """Learn the odds from the corpus: align, run the EM on what was accepted, and align again."""
        aligner, syllabary = self, Syllabary(self.model.language)
        for _ in range(_ROUNDS):
            candidates, winners = aligner.winners(0.0)
            if len(winners) < _FEWEST_TO_LEARN_FROM:
                break
            taught = [winner.candidate for winner in winners[:_MOST_TO_LEARN_FROM]]
            pairs = [(self.corpus.letters[candidates.words[k]], candidates.symbols[k]) for k in taught]
            counts = Counter(chain(*cut_by_sound(pairs, syllabary, None)))
            aligner = replace(self, model=self.model.with_counts(foreign=counts))
        return aligner


def _verdicts(comparator: Comparator, candidates: Candidates) -> Floats:
    verdicts = np.asarray(comparator.compare(candidates), np.float64)
    if verdicts.shape != (len(candidates),) or np.isnan(verdicts).any():
        raise InputError(f"{type(comparator).__name__}.compare must give one number for each of its candidates")
    return verdicts
