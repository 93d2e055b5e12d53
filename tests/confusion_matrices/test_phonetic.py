import numpy as np
import pytest

from yinyi.alignment.batch import FLOOR
from yinyi.confusion_matrices.first_matrices import first_matrices, misheard_syllables, phoneme_rules
from yinyi.confusion_matrices.phonetic import FIRST, SHIPPED, PhoneticMatrices, shipped_matrices
from yinyi.confusion_matrices.re_estimation import re_estimate
from yinyi.confusion_matrices.sound_slots import halves
from yinyi.phonology.romanisation.schemes import syllables

LATINS = ["Clinton", "Knight", "Tim Robbins", "OBAMA", "Boeing"]
NATIVES = ["克林顿", "奈特", "蒂姆·罗宾斯", "歐巴馬", "波音"]


@pytest.mark.parametrize("path", [FIRST, SHIPPED])
def test_both_matrices_tell_pairs_from_shuffled_ones(path):
    matrices = PhoneticMatrices.load(path)
    true, shuffled = (np.array(matrices.odds(LATINS, natives)) for natives in (NATIVES, NATIVES[1:] + NATIVES[:1]))
    assert true.min() > 0 > shuffled.max()


def test_what_cannot_be_aligned_gets_the_floor():
    odds = shipped_matrices().odds(["", "Clinton", "Clinton", "ba" * 200], ["克", "", "Clinton", "巴" * 200])
    assert np.array(odds).tolist() == [[FLOOR] * 4] * 2
    assert len(shipped_matrices().odds([], []).phoneme) == 0


def test_a_hearing_shows_each_step():
    heard = shipped_matrices().hear("Tim Robbins", "蒂姆·罗宾斯")
    assert heard.syllables == ("T IH M", "R AA", "B IH N", "Z")
    assert heard.pinyin == ("di", "mu", "luo", "bin", "si")
    assert heard.alignment == (("蒂", "T IH"), ("姆", "M"), ("罗", "R AA"), ("宾", "B IH N"), ("斯", "Z"))
    assert shipped_matrices().hear("", "蒂姆").alignment == ()


def test_the_grid_shows_what_each_sound_stands_for():
    mandarin, english, shares = shipped_matrices().phoneme.grid()
    assert {english[column] for column in shares[mandarin.index("l")].argsort()[-2:]} == {"L", "R"}
    assert shares.sum(axis=1).max() <= 1 + 1e-9


def test_every_syllable_has_rules_for_its_initial_and_its_final():
    assert {half for syllable in syllables() for half in halves(syllable)} <= set(phoneme_rules())


def test_a_recogniser_s_errors_widen_the_rules():
    recognised = [("他买马", "他买法"), ("他的马", "她马")] * 20
    assert misheard_syllables(recognised) == {"ma": {"fa": 20}}
    words = [[slot.upper() for slot in run if slot.isalpha()] for row in phoneme_rules().values() for run in row]
    plain, widened = (first_matrices(rows, words).odds(["Fa"], ["马"]) for rows in ([("马", "马")], recognised))
    assert np.min(widened) > 0 > np.max(plain)


def test_re_estimation_learns_a_habit_and_passes_over_translations(tmp_path):
    start = PhoneticMatrices.load(FIRST)
    habit = {"Vera": "菲拉", "Victor": "菲克特", "Vicky": "菲基", "Vivian": "菲菲安"}
    re_estimate(start, [*habit, "Blue", ""], [*habit.values(), "藍", ""], weight=5).save(tmp_path / "own.npz")
    learnt = PhoneticMatrices.load(tmp_path / "own.npz")
    before, after = (np.array(matrices.odds(["Vinny", "Blue"], ["菲尼", "藍"])) for matrices in (start, learnt))
    assert (after[:, 0] > before[:, 0] + 1).all()
    seen = [sum(matrices.syllable.counts["lan"].values()) for matrices in (start, learnt)]
    assert seen[1] == pytest.approx(seen[0], abs=0.1)
