import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.mining.glosses.acceptance import choose
from yinyi.mining.glosses.build_mentions import chain_pieces
from yinyi.mining.glosses.candidates import find_candidates
from yinyi.mining.glosses.recurrence import count_recurrences
from yinyi.mining.miner import load_miner


def candidates(*texts):
    return find_candidates(texts, load_miner().model.sounds)


def test_a_word_is_as_sure_as_all_the_names_that_hold_it():
    found = candidates("蒂姆·罗宾斯（Tim Robbins）")
    names = [
        "".join(found.joined[each.start : each.end] for each in name) for name in chain_pieces(found, found.chains)
    ]
    weights = {"罗宾斯": 5.0, "蒂姆罗宾斯": 4.0}
    scores = choose(found, np.log([weights.get(name, 1e-30) for name in names], dtype=np.float32))
    assert {names[k]: scores[k] for k in np.flatnonzero(scores)} == {"罗宾斯": pytest.approx(9 / 10)}


@given(st.lists(st.text("甲乙丙", min_size=3, max_size=12), min_size=1, max_size=3), st.integers(1, 3))
def test_recurrences_are_those_that_a_plain_search_finds(texts, length):
    found = candidates(*texts)
    starts = found.text_starts[:-1].astype(np.int32)
    expected = [sum(text.startswith(text[:length], at) for at in range(1, len(text))) for text in texts]
    assert count_recurrences(found, starts, starts + length)[0].tolist() == expected
