"""What stands in for spaces and capitals in Han text: which characters names use, and where words seem to part."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Floats, owners_of, sums_by
from yinyi.alignment.symbols import code_points
from yinyi.confusion_matrices.perceptron import raw_symbols
from yinyi.mining.comparable.corpus import Corpus
from yinyi.mining.comparable.extractors import place_words
from yinyi.mining.comparable.term_index import TermIndex
from yinyi.phonology.spellings import surnames
from yinyi.text.characters import HAN_BLOCKS

_LAST_HAN = HAN_BLOCKS[-1][1]
_LIKENESS_LIMITS = (-2.5, 1.5)
_MOST_DOUBT = 1.5


def name_likeness(corpus: Corpus, name_shares: Mapping[str, float]) -> Floats:
    """For each form, the log of how much commoner its Han characters are in names than in the rest of this corpus.

    The form's own occurrences are left out, or a name in every day's news would make its characters ordinary.
    """
    side = corpus.native
    if not name_shares or not _is_han(side.codes).any():
        return np.zeros(len(side.forms))
    counts = np.bincount(side.folded_codes[_is_han(side.folded_codes)], minlength=_LAST_HAN + 1)
    shares = np.full(len(counts), 2e-6)
    shares[code_points("".join(name_shares)).clip(max=_LAST_HAN)] += list(name_shares.values())
    symbols, offsets = raw_symbols(corpus.symbols)
    han = _is_han(symbols)
    symbols, form = symbols[han], owners_of(offsets)[han]
    # Every character is a form of some kind, so one that stands alone keeps its count.
    own = (np.diff(side.first_place) * (np.diff(offsets) > 1))[form]
    ratios = shares[symbols] * (counts.sum() + 5000) / ((counts[symbols] - own).clip(min=0) + 2)
    return sums_by(form, np.log(ratios).clip(*_LIKENESS_LIMITS), len(side.forms))


def cut_doubts(side: TermIndex) -> Floats:
    """For each form, how firmly the text holds together across its two ends, in nats: 克兰 nearly always follows 乌."""
    if not _is_han(side.codes).any():
        return np.zeros(len(side.forms))
    codes, places = side.folded_codes, side.places
    doubts = (-0.5 * np.log(1 - _cohesion(codes))).clip(max=_MOST_DOUBT)
    # A given name is a word of its own in English, however firmly it follows its surname.
    is_surname = np.isin(codes, [ord(surname) for surname in surnames("mandarin") if len(surname) == 1])
    length = places.end - places.start
    before = doubts[places.start] * ~(is_surname[places.start - 1] & (length <= 2))
    after = doubts[places.end] * ~(is_surname[places.start] & (length == 1))
    # So is 巴厘, though 岛 always follows it.
    after *= ~np.isin(codes[places.end], code_points("".join(place_words()))) | (length == 1)
    return sums_by(places.form, before + after, len(side.forms)) / np.diff(side.first_place)


def _cohesion(codes: NDArray[np.int32]) -> Floats:
    """Before each position, how surely the two characters on one side foretell the next on the other."""
    han = np.where(_is_han(codes), codes, 0).astype(np.int64)
    pairs = han << 18 | np.roll(han, -1)
    pair_counts, triple_counts = _counts(pairs), _counts(pairs << 18 | np.roll(han, -2))
    repeats = (triple_counts - 1) * (han * np.roll(han, -1) * np.roll(han, -2) > 0)
    onward, backward = repeats / (pair_counts + 2), repeats / (np.roll(pair_counts, -1) + 2)
    return np.maximum(np.roll(onward, 2), np.roll(backward, 1))


def _counts(keys: NDArray[np.int64]) -> Floats:
    _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[inverse].astype(np.float64)


def _is_han(codes: NDArray[np.int32]) -> NDArray[np.bool_]:
    return np.asarray(np.any([(codes >= first) & (codes <= last) for first, last in HAN_BLOCKS], axis=0))
