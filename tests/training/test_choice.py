import numpy as np
import pytest

from yinyi.training.choice import fit_choice


@pytest.mark.parametrize("must_choose", [False, True])
def test_the_weights_behind_random_choices_are_recovered(must_choose):
    random, weights = np.random.default_rng(0), np.array([1.5, -0.7])
    features = random.normal(size=(4000, 3, 2))
    scores = np.column_stack([features @ weights, np.full(4000, -np.inf if must_choose else 0)])
    right = np.eye(4, dtype=bool)[(scores + random.gumbel(size=scores.shape)).argmax(axis=1), :3]
    fitted = fit_choice(features.reshape(-1, 2), np.arange(4000).repeat(3), right.ravel(), must_choose=must_choose)
    assert fitted == pytest.approx(weights, abs=0.1)


def test_with_nothing_to_learn_from_the_weights_are_the_prior():
    fitted = fit_choice(np.ones((2, 2)), np.zeros(2, int), np.zeros(2, bool), prior=0.5, must_choose=True)
    assert fitted.tolist() == [0.5, 0.5]
