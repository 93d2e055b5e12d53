import csv
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import yinyi
from yinyi.training.chance import shuffled_pairs
from yinyi.training.shared_data import shared_rows


def right_answers(name):
    with Path(__file__).with_name(f"{name}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    accepted = yinyi.score([row["latin"] for row in rows], [row["native"] for row in rows]) >= 0.5
    return (accepted == [row.get("is_pair", row.get("same", "yes")) in ("yes", "1") for row in rows]).sum()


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


def test_names_as_lists_write_them():
    assert right_answers("listed-names") >= 83


@pytest.mark.parametrize(
    ("latin", "native", "is_pair"),
    [
        ("TSE WAI CHUN PAUL", "謝偉俊", True),
        ("Prof. C.Y. Leung, JP", "梁振英", True),
        ("Dr Merkel", "默克爾", True),
        ("Regina Ip Suk-yee", "葉劉淑儀", True),
        ("Daniel KIM Min-su", "김민수", True),
        ("Sergei Shoigu", "Шойгу Сергей Кужугетович", True),
        ("Vladimir Putin", "В. В. Путин", True),
        ("Apollo 11", "Аполлон-11", True),
        ("Apollo 11", "Аполлон-13", False),
        ("Andy Lau Tak-wah", "劉德", False),
        ("Chan Tai Man", "陳大", False),
        ("Carrie Lam", "林", False),
        ("Barack Obama", "歐巴馬", False),
        ("George W. Bush", "喬治·馬丁·布希", False),
        ("Johann Sebastian Bach", "約翰·塞巴斯蒂安·米勒", False),
        ("Anton Pavlovich Chekhov", "Павлович Чехов", False),
        ("Ab Cd " * 5000, "歐·巴·" * 5000, False),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_side_may_leave_out_what_a_list_adds_but_may_not_differ(latin, native, is_pair):
    assert (yinyi.score([latin], [native])[0] >= 0.5) == is_pair


def test_the_councillors_of_hong_kong(shared):
    latins, natives = zip(
        *((row["latin"], row["native"]) for row in shared_rows("pairs/romanised/hk-district-councillors")), strict=True
    )
    assert (yinyi.score(latins, natives) >= 0.5).mean() > 0.96
    assert (yinyi.score(*shuffled_pairs(latins, natives, 10)) >= 0.5).mean() < 0.002


@pytest.mark.parametrize(
    ("latin", "right", "near"),
    [("Haining", "海寧", "海南"), ("Jinan", "濟南", "濟寧"), ("Pingyang", "平陽", "平江"), ("Lanshan", "蘭山", "梁山")],
)
def test_the_pinyin_of_one_name_is_no_loose_rendering_of_another(latin, right, near):
    assert (yinyi.score([latin] * 2, [right, near]) >= 0.5).tolist() == [True, False]


def test_a_name_that_only_looks_like_pinyin_is_still_accepted():
    assert (
        yinyi.score(["Lenin", "Cuba", "Lisa", "Changhua", "Taipo"], ["列寧", "古巴", "麗莎", "彰化", "大埔"]) >= 0.5
    ).all()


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


def test_explain_takes_the_sides_in_either_order():
    assert yinyi.explain("歐巴馬", "Obama").score == yinyi.explain("Obama", "歐巴馬").score > 0.5
