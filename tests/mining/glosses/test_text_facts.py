import numpy as np
import pytest

from yinyi.mining.glosses.text_facts import TextFacts, known_facts, usage
from yinyi.mining.miner import load_miner


def test_sources_add_up_whatever_the_writing_and_zero_forgets():
    characters, facts = load_miner().model.chinese.characters, TextFacts.none()
    for sources in ({("obrien", "奥布莱恩"): 2, ("ab", "阿"): 1}, {("obrien", "奥布莱恩"): 1, ("ab", "阿"): 0}):
        facts = facts.adding(known_facts(sources, characters, facts))
    found = usage(facts, characters, ["O'Brien", "O'Brien", "Ab", ""], ["奧布萊恩", "奧布", "阿", ""])
    assert np.expm1(found) == pytest.approx([3, 0, 0, 0], abs=0.3)
