import pytest

from yinyi.korean.normalise.loanwords import propose_hangul, shipped_model
from yinyi.training.shared_data import is_test_name


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("computer", "컴퓨터"),
        ("Bramblington", "브램블링턴"),
        ("John F. Kennedy", "존 에프 케네디"),
        ("JOHN SMITH", "존 스미스"),
        ("Jean-Paul", "장폴"),
        ("Müller", "뮐러"),
        ("Apollo 11", "아폴로 11"),
        ("FBI", "에프비아이"),
    ],
)
def test_whole_names(name, spelling, fast):
    (ranking,) = propose_hangul([name], 3, fast=fast)
    assert spelling in dict(ranking)


def test_rankings_are_probabilities_best_first():
    for ranking in propose_hangul(["Lindqvist", "Anna Karenina", "hero"], 12):
        scores = [score for _, score in ranking]
        assert len(dict(ranking)) == len(ranking) > 1
        assert scores == sorted(scores, reverse=True)
        assert 0.5 < sum(scores) <= 1.0001


def test_what_is_no_latin_name_has_no_spelling():
    assert propose_hangul(["", "1984", "서울", "..."]) == [[], [], [], []]


def test_a_word_is_spelt_the_same_in_any_batch():
    assert propose_hangul(["Quorvex"])[0][0] == pytest.approx(propose_hangul(["table", "Quorvex", "Zanthor"])[1][0])


def test_the_shipped_model_has_learnt_the_test_words_too(shared):
    assert any(is_test_name(word, "ko") for word in shipped_model().established)
