from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.ngrams import log_p_after
from yinyi.alignment.ngrams import BOUNDARY
from yinyi.alignment.transducer import Transducer, mirrored, swapped


def runs(symbols, shortest):
    return st.lists(st.sampled_from(symbols), min_size=shortest, max_size=2).map(tuple)


units = st.lists(st.tuples(runs("ab", 1), runs("XY", 0)), min_size=1, max_size=5)
corpora = units.flatmap(
    lambda pool: st.lists(st.lists(st.sampled_from(pool), min_size=1, max_size=4), min_size=1, max_size=8)
)


def cut(text):
    return [tuple(map(tuple, unit.split(":"))) for unit in text.split()]


def every_target(transducer, source):
    """The probability of each target, by walking every sequence of units."""
    run_trie, first_unit, (symbols, offsets) = transducer.units
    totals = defaultdict(float)

    def walk(rest, history, target, log_p):
        if not rest:
            totals[target] += np.exp(log_p + log_p_after(transducer.ngrams, history, BOUNDARY))
        run = 0
        for size, symbol in enumerate(rest, 1):
            if not (run := run_trie[run, transducer.source.numbers.get(symbol, 0)]):
                break
            for unit in range(first_unit[run], first_unit[run + 1]):
                more = tuple(transducer.target.symbols[number] for number in symbols[offsets[unit] : offsets[unit + 1]])
                step = log_p_after(transducer.ngrams, history, unit)
                walk(rest[size:], [*history, unit], target + more, log_p + step)

    walk(source, [BOUNDARY], (), 0.0)
    return {target: np.log(total) for target, total in totals.items()}


@given(corpora, st.integers(1, 4), st.integers(1, 4), st.text("ab", max_size=4))
def test_a_wide_search_agrees_with_brute_force(corpus, order, singletons_up_to, source):
    transducer = Transducer.fit(corpus, order, singletons_up_to)
    expected = every_target(transducer, source)
    [found] = transducer.propose([source], 1000, margin=np.inf)
    assert dict(found) == pytest.approx(expected, abs=1e-3)
    assert [log_p for _, log_p in found] == sorted((log_p for _, log_p in found), reverse=True)
    scores = transducer.score([source] * (len(expected) + 1), [*expected, "Z"])
    assert scores.tolist() == pytest.approx([*expected.values(), -np.inf], abs=0.01)


CUTS = [cut("c:K a:A t:T"), cut("c:S i:I t:T y:I"), cut("t:T a:A x:K :S i:I"), cut("ph:F a:A t:T"), []]


def best(transducer, *sources):
    return ["".join(found[0].symbols) if found else None for found in transducer.propose(sources)]


def test_context_chooses_the_unit_and_an_unknown_symbol_gives_nothing():
    assert best(Transducer.fit(CUTS), "city", "cax", "cog", "", "hat") == ["SITI", "KAKS", None, "", "AT"]


def test_other_directions():
    assert best(Transducer.fit(swapped(CUTS)), "FAT") == ["phat"]
    assert best(Transducer.fit(mirrored(CUTS)), "ixat") == ["ISKAT"]


def test_arrays_round_trip_and_batches_of_any_size():
    transducer = Transducer.fit(CUTS)
    restored = Transducer.from_arrays(transducer.to_arrays())
    assert restored.propose(["cat", "t" * 50_000, "city"], 3)[::2] == transducer.propose(["cat", "city"], 3)
    assert restored.propose([]) == []
    assert len(restored.score([], [])) == 0


def test_proposals_in_bulk_are_the_same_ones():
    transducer, words = Transducer.fit(CUTS), ["city", "cog", "cat"]
    texts, log_ps, offsets = transducer.propose_texts(words, 3)
    proposals = transducer.propose(words, 3)
    assert np.diff(offsets).tolist() == list(map(len, proposals))
    expected = [("".join(symbols), log_p) for found in proposals for symbols, log_p in found]
    assert list(zip(texts, log_ps.tolist(), strict=True)) == expected


def test_adapting_carries_a_habit_into_words_that_only_others_spelt():
    special = [cut("a:Y c:C")] * 20
    general = [*[cut("b:B a:X")] * 30, *[cut("b:B a:Y")] * 20, *[cut("a:X")] * 200, *special]
    transducer = Transducer.fit(general, order=2)
    adapted = Transducer.from_arrays(transducer.adapted(general, special, 1.0).to_arrays())
    assert (best(transducer, "ba"), best(adapted, "ba")) == (["BX"], ["BY"])
