import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from yinyi.mining.whole_names.ngram_facts import HashedRows


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1))
def test_each_line_gets_the_sum_of_its_known_keys_rows(lines):
    rows = {1: [127, -1], 2: [100, 0], 3: [-5, 7]}
    table = HashedRows(np.array(list(rows), np.uint32), np.array(list(rows.values()), np.int8))
    sums = [[sum(rows.get(key, [0, 0])[column] for key in line) for column in range(2)] for line in lines]
    assert table[np.array(lines, np.uint32)].T.tolist() == sums
