"""Spellings for single words: transducers propose them and vote, and where that is close, the networks vote too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.transducer import Transducer
from yinyi.generation.bearers import Bearers
from yinyi.generation.pool import Pool, Ranking
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.phonology.english.letter_to_sound import is_listed, pronounce
from yinyi.phonology.weighted_table import Distributions

POOL_SIZE = 16
MARGIN = 14.0
"""How far behind the best, in log-probability, a search still follows a hypothesis."""
FAST_POOL_SIZE, FAST_MARGIN = 5, 8.0
SPARE = 3
"""How many more hypotheses than candidates a quick search keeps."""
Features = NDArray[np.float64]
"""[candidate, feature]"""
Weights = NDArray[np.float64]


class Effort(NamedTuple):
    """How hard a word's spellings are looked for."""

    proposals: int
    """By each transducer."""
    margin: float
    contenders: int
    """The most candidates that the networks score."""
    least_odds: float
    """Of a contender against the transducers' favourite."""


SHORT_LIST = 5
USUAL = Effort(5, 9.0, 4, 0.08)
WIDER = Effort(9, 10.0, 9, 0.02)
"""For a region that has a contrast, since the transducers know it less well."""
THOROUGH = Effort(20, MARGIN, 28, 0.0)


@dataclass(frozen=True)
class View:
    """A transducer over strings, the end that it starts from, and whether it reads letters or English phonemes."""

    transducer: Transducer
    right_to_left: bool = False
    by_sound: bool = False

    def sources(self, words: Sequence[str]) -> Sequence[str]:
        """The words as `propose` and `score` take them."""
        return english_sounds(words) if self.by_sound else words

    def propose(
        self, sources: Sequence[str], count: int, margin: float = MARGIN, width: int | None = None
    ) -> list[dict[str, float]]:
        """The likeliest spellings of each source, best first, with their scores."""
        texts, log_ps, offsets = self.transducer.propose_texts(self._turned(sources), count, width=width, margin=margin)
        scored = list(zip(self._turned(texts), log_ps.tolist(), strict=True))
        return [dict(scored[start:end]) for start, end in pairwise(offsets.tolist())]

    def score(self, sources: Sequence[str], spellings: Sequence[str]) -> NDArray[np.float32]:
        return self.transducer.score(self._turned(sources), self._turned(spellings), MARGIN)

    def _turned(self, texts: Sequence[str]) -> Sequence[str]:
        return [text[::-1] for text in texts] if self.right_to_left else texts


@dataclass(frozen=True)
class Region:
    """The habits of one region."""

    views: Sequence[View]
    """The first reads letters from the left."""
    is_traditional: bool
    forms: Mapping[int, str]
    """How the region writes each Simplified character, where it writes it otherwise."""
    usage: Distributions = field(default_factory=dict)
    """The spellings that some names have in use, whatever their sound suggests. Each row sums to less than 1."""
    view_weights: Weights = field(default_factory=lambda: np.zeros(0))
    """Of the vote among the views alone."""
    weights: Weights = field(default_factory=lambda: np.zeros(0))
    """Of the vote among the views and the decoders."""
    calibration: Weights = field(default_factory=lambda: np.zeros(0))
    contrast: str = ""
    """Another region, as which the networks also score each spelling. What it would prefer counts against one here."""

    def effort(self, top: int) -> Effort:
        """A long list is searched for thoroughly, since its end is what a quick search gets wrong."""
        if top > SHORT_LIST:
            return THOROUGH._replace(proposals=max(top, THOROUGH.proposals))
        return WIDER if self.contrast else USUAL


@dataclass(frozen=True)
class Speller:
    """Words are in the letters a to z, and spellings in Simplified characters."""

    regions: Mapping[str, Region]
    from_end: Transducer
    """It reads from right to left, and has learnt from every region."""
    networks: Sequence[ScoringNetwork]
    characters: Mapping[str, float]
    """Each character's share of the spellings that were learnt from, the commonest first."""
    to_letters: Transducer
    to_letters_weights: Weights = field(default_factory=lambda: np.zeros(0))
    to_letters_calibration: Weights = field(default_factory=lambda: np.zeros(0))
    to_letters_usage: Distributions = field(default_factory=dict)
    bearers: Bearers | None = None
    """A user's own speller has none, so no guess overrules its habits."""

    def spell(self, words: Sequence[str], region: str, top: int, effort: Effort | None = None) -> list[Ranking]:
        """At least `top` spellings of each word, where it has so many."""
        pool, shares = self.spelling_shares(words, region, effort or self.regions[region].effort(top))
        return pool.ranked(pool.calibrated(shares, self.regions[region].calibration), max(top, POOL_SIZE))

    def spell_fast(self, words: Sequence[str], region: str, top: int) -> list[Ranking]:
        """By the region's first transducer alone."""
        habits = self.regions[region]
        return by_transducer(habits.views[0].transducer, words, top, habits.view_weights.sum(), habits.calibration)

    def restore(self, spellings: Sequence[str], top: int) -> list[Ranking]:
        """The words that each spelling may stand for."""
        pool, features = self.restoring_features(spellings, max(top, POOL_SIZE))
        shares = pool.softmax(features @ self.to_letters_weights)
        return pool.ranked(pool.calibrated(shares, self.to_letters_calibration), top)

    def restore_fast(self, spellings: Sequence[str], top: int) -> list[Ranking]:
        sharpness = self.to_letters_weights[:2].sum()
        return by_transducer(self.to_letters, spellings, top, sharpness, self.to_letters_calibration)

    def spelling_shares(self, words: Sequence[str], region: str, effort: Effort) -> tuple[Pool, NDArray[np.float64]]:
        """Candidates, and their shares of the vote. The networks divide anew what the contenders have between them."""
        habits = self.regions[region]
        pool, features = self.view_features(words, region, effort)
        shares = pool.softmax(features @ habits.view_weights)
        close, rows = pool.contenders(shares, effort.contenders, effort.least_odds)
        if self.networks and len(rows):
            votes = close.softmax(self.with_decoders(close, features[rows], region) @ habits.weights)
            shares[rows] = votes * close.over_word(np.add, shares[rows])
        return pool, shares

    def view_features(self, words: Sequence[str], region: str, effort: Effort) -> tuple[Pool, Features]:
        """What the region's views propose, with the score that each of them gives it."""
        views = self.regions[region].views
        sources = [view.sources(words) for view in views]
        width = effort.proposals + SPARE if effort.least_odds else None
        proposed = [
            view.propose(own, effort.proposals, effort.margin, width) for view, own in zip(views, sources, strict=True)
        ]
        pool = Pool.of(words, map(chain, *proposed))
        owners, columns = pool.owners.tolist(), []
        for view, own, scored in zip(views, sources, proposed, strict=True):
            column = np.array([scored[k].get(text, np.nan) for k, text in zip(owners, pool.candidates, strict=True)])
            rows = np.flatnonzero(np.isnan(column)).tolist()
            column[rows] = view.score([own[owners[row]] for row in rows], [pool.candidates[row] for row in rows])
            columns.append(column)
        return pool, pool.lags(np.column_stack(columns))

    def with_decoders(self, pool: Pool, features: Features, region: str) -> Features:
        """The features, and then the score of each decoder, averaged over the networks."""

        def decoders(style: str) -> Features:
            return np.asarray(
                np.mean([each.score(pool.sources, pool.candidates, style) for each in self.networks], axis=0)
            )

        if not (contrast := self.regions[region].contrast):
            return pool.lags(np.column_stack([features, decoders(region)]))
        lags = pool.lags(np.column_stack([features, decoders(region), decoders(contrast).mean(axis=1)]))
        # A region departs further from the other in English words, so those have further weights.
        is_english = np.array(list(map(is_listed, pool.words)))[pool.owners, None]
        return np.hstack([lags, lags * is_english])

    def restoring_features(self, spellings: Sequence[str], size: int) -> tuple[Pool, Features]:
        """Candidate words, with the score of each transducer, their length, and whether CMUdict knows them."""
        to_letters = View(self.to_letters)
        # Scoring is cheap here, and a real name often lies far down the list.
        pool = Pool.of(spellings, to_letters.propose(spellings, 4 * size))
        features = [
            to_letters.score(pool.sources, pool.candidates),
            View(self.from_end, right_to_left=True).score(pool.candidates, pool.sources),
            np.array([len(word) for word in pool.candidates]),
            np.array([is_listed(word) for word in pool.candidates]),
        ]
        return pool, pool.lags(np.column_stack(features))


def by_transducer(
    transducer: Transducer, words: Sequence[str], top: int, sharpness: float = 1.0, calibration: Weights | None = None
) -> list[Ranking]:
    """Rankings by one transducer, whose scores are multiplied by `sharpness`."""
    count = max(top, FAST_POOL_SIZE)
    texts, log_ps, offsets = transducer.propose_texts(words, count, width=count + SPARE, margin=FAST_MARGIN)
    pool = Pool(words, texts, offsets)
    shares = pool.softmax(sharpness * log_ps)
    rankings = pool.ranked(shares if calibration is None else pool.calibrated(shares, calibration), top)
    # A word may be wholly silent to the transducer, and that is no spelling.
    return [[each for each in ranking if each[0]] for ranking in rankings] if "" in texts else rankings


def english_sounds(words: Sequence[str]) -> list[str]:
    """Each word as a string with one character for each phoneme: its ARPAbet name, read as a number in base 36."""
    return ["".join(chr(int(phoneme, 36)) for phoneme in phonemes) for phonemes in pronounce(words)]
