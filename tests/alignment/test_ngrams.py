import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.ngrams import log_p_after
from yinyi.alignment.ngrams import BOUNDARY, fit_ngrams, pack_ngrams, unpack_ngrams
from yinyi.alignment.symbols import Ragged, offsets_of

VOCABULARY = 5
sequences = st.lists(st.integers(1, VOCABULARY - 2), min_size=1, max_size=6)
corpora = st.lists(sequences, min_size=1, max_size=12)


def fit(corpus, order, singletons_up_to):
    tokens = np.array([token for sequence in corpus for token in sequence], np.int32)
    return fit_ngrams(Ragged(tokens, offsets_of(map(len, corpus))), VOCABULARY, order, singletons_up_to, 1.0)


@given(corpora, st.integers(1, 5), st.integers(1, 5), sequences)
def test_every_context_has_a_distribution_over_all_tokens(corpus, order, singletons_up_to, history):
    ngrams = fit(corpus, order, singletons_up_to)
    probabilities = np.exp([log_p_after(ngrams, [BOUNDARY, *history], token) for token in range(VOCABULARY)])
    assert probabilities.min() > 0
    assert probabilities.sum() == pytest.approx(1, abs=0.12)  # Each factor is rounded to a byte.


@given(corpora, st.integers(1, 5), st.integers(1, 5))
def test_packing_loses_nothing(corpus, order, singletons_up_to):
    ngrams = fit(corpus, order, singletons_up_to)
    unpacked = unpack_ngrams(pack_ngrams(ngrams))
    assert (unpacked.nodes == ngrams.nodes).all()
    assert (unpacked.tokens == ngrams.tokens).all()


def test_backing_off_favours_the_token_with_many_contexts_over_the_frequent_one():
    ngrams = fit([[3, 1]] * 20 + [[2], [1, 2], [2, 2], [3, 2]], order=2, singletons_up_to=2)
    assert log_p_after(ngrams, [4], 2) > log_p_after(ngrams, [4], 1)
    assert log_p_after(ngrams, [3], 1) > log_p_after(ngrams, [3], 2)
