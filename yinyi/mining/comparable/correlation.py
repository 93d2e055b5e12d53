"""Pearson correlation of two terms' relative frequencies over documents or days."""

from typing import NamedTuple

import numpy as np

from yinyi.alignment.ranges import Floats, Integers, expand, sums_by
from yinyi.mining.comparable.corpus import Candidates, Corpus
from yinyi.mining.comparable.term_index import TermIndex

_CHUNK = 10_000


class _Series(NamedTuple):
    """The non-zero relative frequencies of some forms, sorted by `form * group_count + group`."""

    keys: Integers
    values: Floats


def correlations(candidates: Candidates) -> Floats:
    """From -1 to 1, or 0 for a term whose frequency never varies. Counts spread over the window, fading."""
    corpus, size = candidates.corpus, candidates.corpus.group_count
    sizes = [_group_sizes(side, corpus) for side in (corpus.latin, corpus.native)]
    shared = (sizes[0] > 0) & (sizes[1] > 0)
    scales = [np.divide(1, side, out=np.zeros(size), where=shared) for side in sizes]
    latin = _series(corpus.latin, candidates.words, scales[0], corpus)
    native = _series(corpus.native, candidates.forms, scales[1], corpus)

    first = np.searchsorted(latin.keys, np.arange(len(corpus.latin.forms) + 1) * size)
    products = np.zeros(len(candidates))
    for start in range(0, len(candidates), _CHUNK):
        words, forms = candidates.words[start : start + _CHUNK], candidates.forms[start : start + _CHUNK]
        candidate, index = expand(first[words], first[words + 1])
        wanted = forms[candidate] * size + latin.keys[index] % size
        found = np.searchsorted(native.keys, wanted).clip(max=len(native.keys) - 1)
        both = np.where(native.keys[found] == wanted, latin.values[index] * native.values[found], 0.0)
        products[start : start + _CHUNK] = sums_by(candidate, both, len(words))

    count = max(int(shared.sum()), 1)
    latin_sums, latin_spread = _moments(latin, len(corpus.latin.forms), size, count)
    native_sums, native_spread = _moments(native, len(corpus.native.forms), size, count)
    expected = latin_sums[candidates.words] * native_sums[candidates.forms] / count
    spread = latin_spread[candidates.words] * native_spread[candidates.forms]
    covariance = products - expected
    return np.divide(covariance, spread, out=np.zeros(len(candidates)), where=spread > 0).clip(-1, 1)


def _fading(window: int) -> Floats:
    return 1 - np.abs(np.arange(-window, window + 1)) / (window + 1.0)


def _group_sizes(side: TermIndex, corpus: Corpus) -> Floats:
    """The characters in each group or, for lists of terms, the terms."""
    groups = np.array([passage.group for passage in side.passages], np.int64)
    lengths = np.array([sum(passage.counts) or len(passage.document.text) for passage in side.passages])
    return np.convolve(sums_by(groups, lengths, corpus.group_count), _fading(corpus.window), "same")


def _series(side: TermIndex, forms: Integers, scales: Floats, corpus: Corpus) -> _Series:
    postings, wanted = side.postings, np.isin(side.postings.form, forms)
    form, group, count = postings.form[wanted], postings.group[wanted], postings.times[wanted]
    spread_keys = (form * corpus.group_count + group)[:, None] + np.arange(-corpus.window, corpus.window + 1)
    keys, inverse = np.unique(spread_keys.ravel(), return_inverse=True)
    counts = sums_by(inverse, np.outer(count, _fading(corpus.window)).ravel(), len(keys))
    return _Series(keys, counts * scales[keys % corpus.group_count])


def _moments(series: _Series, form_count: int, group_count: int, shared: int) -> tuple[Floats, Floats]:
    """Each form's sum, and the root of its summed squared deviations."""
    forms = series.keys // group_count
    sums, squares = (sums_by(forms, values, form_count) for values in (series.values, series.values**2))
    deviations = squares - sums**2 / shared
    return sums, np.sqrt(np.where(deviations > 1e-9 * squares, deviations, 0.0))
