import numpy as np
import pytest

from tests.support.comparable import made_up_names, records
from yinyi.confusion_matrices.letter_odds import LETTERS, encode_letters
from yinyi.confusion_matrices.perceptron import Perceptron, raw_symbols
from yinyi.mining.comparable.api import Settings, prepare
from yinyi.mining.comparable.combiner import log_odds_for, probabilities
from yinyi.mining.comparable.corpus import Candidates
from yinyi.mining.comparable.correlation import correlations
from yinyi.mining.comparable.inputs import read_inputs
from yinyi.mining.comparable.phonetic import phonetic_similarity


def test_correlation_is_pearsons_over_relative_frequencies():
    counts = np.random.default_rng(0).integers(0, 4, (2, 20))
    sides = [
        records(*(f"{term} " * count + f"{filler} " * (1 + day % 3) for day, count in enumerate(row)))
        for term, filler, row in zip(("Obama", "Обама"), ("and", "или"), counts, strict=True)
    ]
    corpus = prepare(read_inputs(*sides, "id", 0, None), Settings()).corpus
    shares = counts / [[len(record["text"]) for record in side] for side in sides]
    candidates = Candidates(corpus, np.array([0]), np.array([corpus.native.forms.index("Обама")]))
    assert correlations(candidates) == pytest.approx(np.corrcoef(shares)[0, 1])


def test_closer_phones_score_higher_and_the_best_reading_counts():
    natives = [[tuple("pata")], [tuple("bata")], [tuple("mata")], [tuple("sulu")], [tuple("sulu"), tuple("pata")]]
    scores = phonetic_similarity([[tuple("pata")]], natives, np.array([[0, k] for k in range(5)]))
    assert scores[4] == scores[0] > scores[1] > scores[2] > scores[3]


def test_the_perceptron_tells_unseen_pairs_from_shuffled_ones():
    latins, natives = zip(*made_up_names(700), strict=True)
    words = encode_letters([latin.lower() for latin in latins]), raw_symbols(natives)
    pairs = np.array([(k, (k + step) % 700) for k in range(700) for step in (0, 1)])
    true = pairs[:, 0] == pairs[:, 1]
    perceptron = Perceptron.fit(*words, pairs[:1200], true[:1200])
    assert ((perceptron.scores(*words, pairs[1200:]) > 0) == true[1200:]).mean() > 0.95


def test_letters_are_numbered_as_the_tables_number_them():
    words = ["az", "", "obama"]
    assert all(map(np.array_equal, encode_letters(words), LETTERS.encode(words)))


@pytest.mark.parametrize("probability", [0.01, 0.5, 0.9, 0.999])
def test_scores_and_log_odds_are_inverses(probability):
    assert probabilities(np.array(log_odds_for(probability))) == pytest.approx(probability)
