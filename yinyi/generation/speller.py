"""Spellings for single words: transducers propose them, and a weighted vote with the networks ranks them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.transducer import Transducer
from yinyi.generation.pool import Pool, Ranking
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.phonology.english.letter_to_sound import is_listed
from yinyi.phonology.weighted_table import Distributions

POOL_SIZE = 16
MARGIN = 14.0
"""How far behind the best, in log-probability, a search still follows a hypothesis."""
FAST_POOL_SIZE, FAST_MARGIN = 5, 8.0
FAST_SPARE = 3
"""How many more hypotheses than candidates the fast search keeps."""
Features = NDArray[np.float64]
"""[candidate, feature]"""


@dataclass(frozen=True)
class View:
    """A transducer over strings, and the end that it starts from."""

    transducer: Transducer
    right_to_left: bool = False

    def propose(self, words: Sequence[str], count: int, margin: float = MARGIN) -> list[list[str]]:
        texts, _, offsets = self.transducer.propose_texts(self._turned(words), count, margin=margin)
        turned = list(self._turned(texts))
        return [turned[start:end] for start, end in pairwise(offsets.tolist())]

    def score(self, words: Sequence[str], spellings: Sequence[str]) -> NDArray[np.float32]:
        return self.transducer.score(self._turned(words), self._turned(spellings), MARGIN)

    def _turned(self, texts: Sequence[str]) -> Sequence[str]:
        return [text[::-1] for text in texts] if self.right_to_left else texts


@dataclass(frozen=True)
class Region:
    """The habits of one region."""

    transducer: Transducer
    weights: NDArray[np.float64]
    is_traditional: bool
    forms: Mapping[int, str]
    """How the region writes each Simplified character, where it writes it otherwise."""
    usage: Distributions = field(default_factory=dict)
    """The spellings that some names have in use, whatever their sound suggests. Each row sums to less than 1."""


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
    to_letters_weights: NDArray[np.float64]
    to_letters_usage: Distributions = field(default_factory=dict)

    def spell(self, words: Sequence[str], region: str, top: int) -> list[Ranking]:
        pool, features = self.spelling_features(words, region, max(top, POOL_SIZE))
        return pool.rankings(features @ self.regions[region].weights, top)

    def spell_fast(self, words: Sequence[str], region: str, top: int) -> list[Ranking]:
        """By the region's transducer alone."""
        return _by_transducer(self.regions[region].transducer, words, top)

    def restore(self, spellings: Sequence[str], top: int) -> list[Ranking]:
        """The words that each spelling may stand for."""
        pool, features = self.restoring_features(spellings, max(top, POOL_SIZE))
        return pool.rankings(features @ self.to_letters_weights, top)

    def restore_fast(self, spellings: Sequence[str], top: int) -> list[Ranking]:
        return _by_transducer(self.to_letters, spellings, top)

    def spelling_features(self, words: Sequence[str], region: str, size: int) -> tuple[Pool, Features]:
        """Candidates, with a score from each transducer and then from each decoder, averaged over the networks."""
        views = [View(self.regions[region].transducer), View(self.from_end, right_to_left=True)]
        pool = Pool.of(words, map(chain, *(view.propose(words, size) for view in views)))
        lags = pool.lags(np.column_stack([view.score(pool.sources, pool.candidates) for view in views]))
        pool, rows = pool.best(lags.sum(axis=1), size)
        if not self.networks:
            return pool, pool.lags(lags[rows])
        decoders = np.mean([network.score(pool.sources, pool.candidates, region) for network in self.networks], axis=0)
        return pool, pool.lags(np.column_stack([lags[rows], decoders]))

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


def _by_transducer(transducer: Transducer, words: Sequence[str], top: int) -> list[Ranking]:
    count = max(top, FAST_POOL_SIZE)
    texts, log_ps, offsets = transducer.propose_texts(words, count, width=count + FAST_SPARE, margin=FAST_MARGIN)
    rankings = Pool(words, texts, offsets).rankings(log_ps, top)
    # A word may be wholly silent to the transducer, and that is no spelling.
    return [[each for each in ranking if each[0]] for ranking in rankings] if "" in texts else rankings
