import random

import numpy as np
import pytest

from yinyi.established import matcher_kernel as kernel
from yinyi.established.matcher import Matcher
from yinyi.established.vocabulary import Vocabulary

SPELLINGS = ["布什", "克里", "川普", "唐納·川普", "哈佛", "陳明", "Joe Biden", "Biden", "오바마", "Путин", "トランプ"]


@pytest.fixture(scope="module")
def matcher():
    return Matcher(SPELLINGS)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("小布什說", ["布什"]),
        ("他沒有宣布什麼", []),
        ("克里姆林宮、克里米亞和克里夫登", []),
        ("國務卿克里在北京", ["克里"]),
        ("唐纳‧川普抵達", ["唐纳‧川普", "川普"]),
        ("唐納川普抵達", ["唐納川普"]),
        ("伊凡卡·川普", ["川普"]),
        ("就讀哈佛大學", ["哈佛"]),
        ("陳明鈺說", []),
        ("Joe Biden, BIDEN, biden and the Bidens", ["Joe Biden", "Biden", "BIDEN"]),
        ("오바마는 오바마케어를", ["오바마"]),
        ("визит Путина в Путинск", ["Путин"]),
        ("トランプ氏とトランプル", ["トランプ"]),
        ("𠮷說川普😀\0\ud800", ["川普"]),
        ("", []),
    ],
    ids=ascii,
)
def test_a_spelling_is_found_only_as_a_word(matcher, text, found):
    matches = matcher.find(["前一篇", text])
    assert [text[start:end] for start, end in zip(matches.start, matches.end, strict=True)] == found
    assert set(matches.text) <= {1}


def test_each_script_is_a_spelling_of_its_own_and_ordinary_words_are_marked():
    matcher = Matcher(["欧巴马", "歐巴馬", "歐·巴馬", "大眾"])
    matches = matcher.find(["歐巴馬，欧巴马，欧巴馬，大眾"])
    assert matches.spelling.tolist() == [1, 0, 0, 3]
    assert matches.as_written.tolist() == [True, True, False, True]
    assert matches.ordinary.tolist() == [False, False, False, True]
    assert matcher.written_as.tolist() == [0, 1, 1, 3]


def test_a_famous_name_is_no_ordinary_word_whatever_the_dictionary_s_tag():
    names = ["基輔", "葉門", "也门", "波音", "英文", "蘋果"]
    assert Matcher(names).find(names).ordinary.tolist() == [False] * 4 + [True] * 2


def cuts(text, costs):
    if not text:
        yield 0, ()
    for end in range(1, len(text) + 1):
        if text[:end] in costs:
            yield from ((costs[text[:end]] + cost, (text[:end], *rest)) for cost, rest in cuts(text[end:], costs))


def test_the_matches_are_the_spellings_on_a_cheapest_cut():
    chance, characters = random.Random(0), "甲乙丙"
    for _ in range(60):
        terms = sorted({"".join(chance.choices(characters, k=chance.randint(2, 4))) for _ in range(8)})
        spellings = chance.sample(terms, 3)
        costs = {word: chance.randint(60, kernel.BOUND_COST) for word in (*characters, *terms) if word not in spellings}
        vocabulary = Vocabulary(list(costs), np.array(list(costs.values()), np.uint8), np.ones(len(costs), bool), "")
        text = "".join(chance.choices(characters, k=10))
        every = list(cuts(text, costs | dict.fromkeys(spellings, kernel.NAME_COST)))
        best = [[term for term in cut if term in spellings] for cost, cut in every if cost == min(every)[0]]
        assert [spellings[number] for number in Matcher(spellings, vocabulary).find([text]).spelling] in best
