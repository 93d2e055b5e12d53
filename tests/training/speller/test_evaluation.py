import numpy as np
import pytest

from yinyi.generation.pool import Pool
from yinyi.training.speller.assembly import fit_weights
from yinyi.training.speller.evaluation import measure


@pytest.mark.parametrize(
    ("candidates", "references", "expected"),
    [
        (["莉娜"], ["莉娜", "丽娜"], (1, 1, 1, 1, 1)),
        (["丽娜"], ["莉娜", "丽娜"], (0, 1, 1, 1, 1)),
        (["利纳", "莉娜"], ["莉娜"], (0, 0, 1, 1, 0)),
        (["利纳利"], ["莉娜莉"], (0, 0, 0, 0, 0)),
        (["纳娜"], ["莉娜"], (0, 0, 0, 0, 0.5)),
        (["莉娜斯"], ["莉娜"], (0, 0, 0, 0, 0.8)),
        ([*"一二三四五六七八九十", "莉"], ["莉"], (0, 0, 0, 0, 0)),
        ([], ["莉"], (0, 0, 0, 0, 0)),
    ],
)
def test_measures(candidates, references, expected):
    assert measure([candidates], [references], ["莉利丽", "娜纳"]) == pytest.approx(expected)


def test_the_vote_recovers_the_weights_that_chose_the_answers():
    generator = np.random.default_rng(0)
    pool = Pool.of(["word"] * 4000, [list("abcd")] * 4000)
    features = generator.normal(size=(16000, 2), scale=3)
    chosen = (features @ [0.8, 0.0] + generator.gumbel(size=16000)).reshape(-1, 4).argmax(axis=1)
    assert fit_weights(pool, features, [["abcd"[k]] for k in chosen]) == pytest.approx([0.8, 0.0], abs=0.06)
