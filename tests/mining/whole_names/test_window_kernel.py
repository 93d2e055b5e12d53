import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from yinyi.alignment.symbols import code_points
from yinyi.mining.translations import Translations
from yinyi.mining.whole_names.window_kernel import Translated, Windows, count_repeats, translate


def window(text):
    return Windows(np.zeros(1, np.int64), np.array([len(text)]), code_points(text[::-1] + "\n").copy())


@given(st.text("大學院", min_size=1, max_size=8))
def test_a_word_takes_the_nearest_of_its_strongest_translations(text):
    table = Translations.from_counts({"university": {"大學": 9, "學院": 1}}, {"university": (100, 0)})
    found = Translated(*np.zeros((3, len(text) + 1), np.float32))
    translate(window(text), np.zeros(1, np.int64), np.array([0, 1]), np.array([1]), table.arrays, found)
    starts = [text.rfind(native) for native in ("大學", "學院") if native in text][:1]
    assert np.flatnonzero(found.words).tolist() == [len(text) - 1 - start for start in starts]
    assert np.count_nonzero(found.covered) == 2 * len(starts)


@given(st.text("ab", min_size=4, max_size=20))
def test_repeats_are_counted_as_by_comparing_every_place(text):
    text, repeats = f"\n{text}", np.zeros(4, np.float32)
    count_repeats(code_points(text), np.array([len(text)]), np.array([[1, len(text)]]), window(text[-3:]), repeats)
    agreeing = [sum(text[:end].endswith(text[-size:]) for end in range(len(text))) for size in (1, 2, 3, 4)]
    assert repeats[::-1].cumsum()[::-1].tolist() == agreeing
