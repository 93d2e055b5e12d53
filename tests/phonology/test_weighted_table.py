import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.phonology.weighted_table import WeightedTable, table_arrays
from yinyi.text.facts import mixture, weighted

WORDS = st.text("abü中𠮷", min_size=1, max_size=3)


@given(st.dictionaries(WORDS, st.dictionaries(WORDS, st.floats(1e-6, 1), max_size=4), max_size=5))
def test_a_table_keeps_its_rows_in_order_and_its_weights_closely(rows):
    table = WeightedTable(table_arrays(rows))
    assert set(table) == set(rows)
    for key, row in rows.items():
        assert list(table[key]) == list(row)
        assert table[key] == pytest.approx(row, rel=0.04)


def test_cells_of_weights_are_read_and_blended():
    assert weighted("ch:2 j -") == {"ch": 0.5, "j": 0.25, "": 0.25}
    assert mixture([({"a": 5}, 3), ({}, 9), ({"b": 1}, 1)]) == {"a": 0.75, "b": 0.25}
