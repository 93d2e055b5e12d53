import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.alignment.batch import aligned_runs, best_spans, pair_odds
from yinyi.alignment.kernel import may_spell, spelling_trie
from yinyi.alignment.symbols import Alphabet
from yinyi.alignment.unit_table import NEVER, SoundSystem, UnitTable

odds = st.integers(-12, 12).map(lambda quarters: quarters / 4)
systems = st.builds(
    SoundSystem,
    units=st.dictionaries(st.sampled_from("pqr"), st.dictionaries(st.text("ab", max_size=3), odds), min_size=1),
    readings=st.dictionaries(st.sampled_from("XY"), st.dictionaries(st.sampled_from("pqr"), odds), min_size=1),
    skips=st.dictionaries(st.sampled_from("ab"), odds),
)
NAMES = SoundSystem(
    units={"歐": {"o": 1.0}, "巴": {"ba": 2.0}, "馬": {"ma": 2.0, "m": 0.5}, "說": {"a": 0.25}}, skips={"h": -1.0}
)


def every_alignment(system, source, target):
    if not source and not target:
        yield 0.0
    if source and source[0] in system.skips:
        yield from (system.skips[source[0]] + rest for rest in every_alignment(system, source[1:], target))
    for reading, reading_odds in system.readings.get(target[:1], {}).items():
        for run, run_odds in system.units.get(reading, {}).items():
            if source.startswith(run):
                for rest in every_alignment(system, source[len(run) :], target[1:]):
                    yield reading_odds + run_odds + rest


@given(
    st.lists(systems, min_size=1, max_size=2),
    st.lists(st.text("ab", max_size=4), min_size=1),
    st.text("XY", min_size=1, max_size=3),
)
def test_kernel_finds_the_best_of_all_alignments(systems, sources, target):
    table = UnitTable.from_arrays(UnitTable.build(systems).to_arrays())
    for number, system in enumerate(systems):
        expected = [max(every_alignment(system, source, target), default=NEVER) for source in sources]
        found = pair_odds(table, sources, [target] * len(sources), system=number, floor=-1000)
        assert found.tolist() == pytest.approx(expected)


def test_the_boundary_falls_out_of_the_alignment():
    table = UnitTable.build([NAMES])
    sources, targets = table.source.encode(["obama"]), table.target.encode(["總統歐巴馬說"])
    spans = best_spans(table, sources, targets, np.array([[0, 0]]), max_prefix=5, max_suffix=5)
    assert [column.tolist() for column in spans] == [[5.0], [2], [5]]


def test_runs_leave_out_what_is_unrendered():
    table = UnitTable.build([NAMES])
    assert aligned_runs(table, "ohbamah", "歐巴馬") == [(0, 1), (2, 4), (4, 6)]
    assert aligned_runs(table, "obama", "巴馬") == []


def test_overlong_strings_are_never_aligned():
    table = UnitTable.build([NAMES])
    assert pair_odds(table, ["o" * 62, "o" * 63, "o" * 62], ["歐" * 62, "歐" * 63, "歐" * 126]).tolist() == [
        62,
        NEVER,
        NEVER,
    ]


@given(
    st.lists(st.sets(st.text("abc", min_size=1, max_size=3), min_size=1), min_size=2, max_size=2),
    st.text("abc", max_size=8),
)
def test_a_spelling_trie_knows_which_systems_can_make_up_a_word(runs, word):
    letters = Alphabet("abc")
    table = UnitTable.build([SoundSystem({run: {run: 0.0} for run in own}) for own in runs], letters)
    found = may_spell.py_func(
        spelling_trie(table.tries, range(2)), letters.encode([word]).symbols, np.empty(9, np.int32)
    )
    assert [bool(found >> system & 1) for system in range(2)] == [
        bool(re.fullmatch(f"({'|'.join(own)})*", word)) for own in runs
    ]
