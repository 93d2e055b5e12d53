import random
from statistics import fmean

import pytest

from tests.support.spellers import MAINLAND, invented_pairs
from yinyi.training.speller.assembly import train_speller
from yinyi.training.speller.examples import Example, set_aside
from yinyi.training.speller.recipe import Recipe


def test_scores_fall_to_the_share_of_names_that_are_spelt_by_the_rules():
    draw = random.Random(0)
    odd = {
        latin: "".join(draw.choices("甲乙丙丁戊己庚辛", k=len(native))) for latin, native in invented_pairs(1500)[::4]
    }
    learnt, held_out = set_aside([Example(*pair) for pair in invented_pairs(1500)], 3)
    held_out = [each._replace(written=odd.get(each.letters, each.written)) for each in held_out]
    speller = train_speller(learnt, held_out, Recipe(), 0, None)
    names = [latin for latin, _ in invented_pairs(50, MAINLAND, seed=9)]
    assert fmean(ranking[0][1] for ranking in speller.spell(names, "cn", 1)) == pytest.approx(0.7, abs=0.1)
