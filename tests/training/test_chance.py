import math

import pytest

from yinyi.training.chance import log_chances, shuffled_pairs


def test_each_side_is_drawn_from_its_own_symbols():
    expected = [math.log(0.75 * 0.25 * 0.5), math.log(0.75 * 0.75 * 0.5)]
    assert log_chances(["ab", "aa"], [["x"], ["y"]]) == pytest.approx(expected)


def test_no_shuffled_pair_is_a_true_one():
    false = set(zip(*shuffled_pairs(["Rice", "Price", "Trump"], ["萊斯", "萊斯", "川普"], 20), strict=True))
    assert false == {("Rice", "川普"), ("Price", "川普"), ("Trump", "萊斯")}
    assert shuffled_pairs(["Trump"], ["川普"], 3) == ([], [])
