import numpy as np
import pytest

from yinyi.generation.pool import WORST_LAG, Pool, agreed, joined, mixed, with_usage

POOL = Pool.of(["a", "none", "b"], [["x", "y", "x", ""], [], ["z"]])


def test_each_word_is_ranked_apart_and_one_without_candidates_keeps_its_place():
    assert POOL.rankings(np.log([1.0, 3.0, 9.0]), 1) == [[("y", pytest.approx(0.75))], [], [("z", 1.0)]]


def test_an_impossible_candidate_only_lags():
    assert POOL.lags(np.array([[-np.inf], [-2.0], [-np.inf]])).tolist() == [[-WORST_LAG], [0.0], [0.0]]


def test_parts_join_by_the_product_of_their_probabilities():
    parts = [[("a", 0.75), ("b", 0.25)], [("·", 1.0)], [("c", 0.5), ("d", 0.25)]]
    assert joined(parts, 3) == [("a·c", 0.375), ("a·d", 0.1875), ("b·c", 0.125)]


def test_a_spelling_from_two_sources_adds_up():
    proposed = [("a", 0.75), ("b", 0.25)]
    assert mixed([("b", 1.0)], 0.5, proposed, 5) == with_usage({"b": 0.5}, proposed, 5) == [("b", 0.625), ("a", 0.375)]


def test_only_close_leaders_contend():
    pool = Pool.of(["clear", "close"], [["a", "b"], ["c", "d", "e", "f"]])
    close, rows = pool.contenders(np.array([0.95, 0.05, 0.2, 0.4, 0.3, 0.1]), most=2, least_odds=0.1)
    assert (close.candidates, close.sources, rows.tolist()) == (["d", "e"], ["close", "close"], [3, 4])


def test_agreement_favours_what_both_rank_and_keeps_the_seconds_probability():
    ranking = agreed([("a", 0.6), ("b", 0.4)], 0.5, [("c", 0.5), ("b", 0.3)])
    assert ranking[0][0] == "b"
    assert sum(p for _, p in ranking) == pytest.approx(0.8)
