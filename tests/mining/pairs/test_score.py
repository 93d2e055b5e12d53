import csv
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import yinyi


def right_answers(name):
    with Path(__file__).with_name(f"{name}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    accepted = yinyi.score([row["latin"] for row in rows], [row["native"] for row in rows]) >= 0.5
    return (accepted == [row.get("is_pair", "yes") == "yes" for row in rows]).sum()


def test_the_pairs_of_kuo_and_yang():
    assert right_answers("kuo-yang") >= 47


def test_hard_pairs_and_near_misses():
    assert right_answers("hard-pairs") >= 52


@pytest.mark.parametrize(
    ("latin", "native", "is_pair"),
    [
        ("Abe Shinzo", "安倍晉三", True),
        ("Shinzo Abe", "安倍晉三", True),
        ("John F. Kennedy", "約翰·F·甘迺迪", True),
        ("Los Angeles", "洛杉磯", True),
        ("Paris", "巴黎", True),
        ("Carrie Lam", "林鄭月娥", False),
        ("North", "北", False),
        ("Village", "村", False),
        ("", "歐巴馬", False),
        ("Obama", "", False),
        ("Obama" * 100, "歐巴馬" * 100, False),
    ],
)
def test_both_sides_are_judged_whole(latin, native, is_pair):
    assert (yinyi.score([latin], [native])[0] >= 0.5) == is_pair


def test_case_accents_and_script_do_not_matter():
    scores = yinyi.score(["Erdoğan", "ERDOGAN", "ｅｒｄｏｇａｎ"], ["艾爾段", "艾尔段", "艾爾段"])
    assert len(set(scores.round(4))) == 1


@given(st.lists(st.tuples(st.text("Obamé .-\0", max_size=7), st.text("歐巴馬·a\0𠮷", max_size=4)), max_size=5))
def test_a_score_is_a_probability_that_ignores_the_other_rows(rows):
    scores = yinyi.score([latin for latin, _ in rows], [native for _, native in rows])
    assert scores.tolist() == pytest.approx([yinyi.score([latin], [native])[0] for latin, native in rows])
    assert ((scores >= 0) & (scores <= 1)).all()


def test_threads_keep_the_order():
    latins, natives = ["Obama", "Apple", "Zhongli"] * 25_000, ["歐巴馬", "蘋果", "中壢"] * 25_000
    assert np.array_equal(yinyi.score(latins, natives, jobs=2), np.tile(yinyi.score(latins[:3], natives[:3]), 25_000))


@pytest.mark.parametrize(
    ("latins", "natives", "cause"),
    [("Obama", "歐巴馬", "in a list"), (["Obama"], [], "as many"), (["Obama", None], ["歐", "巴"], "pair 1")],
)
def test_a_wrong_call_is_explained(latins, natives, cause):
    with pytest.raises(yinyi.InputError, match=cause):
        yinyi.score(latins, natives)


def test_explain_gives_each_model_its_say():
    explanation = yinyi.explain("Clinton", "克林頓")
    assert explanation.units == (("c", "克"), ("lin", "林"), ("ton", "頓"))
    assert explanation.hearing.pinyin == ("ke", "lin", "dun")
    assert explanation.odds["foreign"] > 0 < explanation.hearing.phoneme_odds
    assert explanation.score == yinyi.score(["Clinton"], ["克林頓"])[0]
