"""The shipped model, through `yinyi.transliterate`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yinyi.errors import InputError
from yinyi.generation.han_names import han_readings
from yinyi.generation.letters import name_key
from yinyi.generation.speller_file import SHIPPED, load_speller
from yinyi.generation.to_chinese import to_chinese
from yinyi.lexicons.query.transliteration import MAX_NAME_LENGTH, transliterate
from yinyi.training.shared_data import is_test_name, shared_rows
from yinyi.training.speller.evaluation import measure


def first(name, to="zh", **options):
    return transliterate(name, to, **options)[0].candidates[0]


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize(
    ("name", "region", "expected"),
    [
        ("Obama", "cn", "奥巴马"),
        ("Obama", "tw", "歐巴馬"),
        ("Obama", "hk", "奧巴馬"),
        ("Donald Trump", "cn", "唐纳德·特朗普"),
        ("TRUMP", "tw", "川普"),
        ("Beckham", "hk", "碧咸"),
        ("Erdoğan", "cn", "埃尔多安"),
        ("New York", "tw", "紐約"),
        ("Elizabeth II", "cn", "伊丽莎白二世"),
        ("Brandlington", "cn", "布兰德林顿"),
        ("Xi Jinping", "cn", "习近平"),
        ("Tsai Ing-wen", "tw", "蔡英文"),
        ("Xi'an", "cn", "西安"),
        ("Kaohsiung", "tw", "高雄"),
        ("Andrew Yang", "cn", "安德鲁·杨"),
        ("Shinzo Abe", "tw", "安倍晉三"),
    ],
)
def test_into_chinese(name, region, expected, fast):
    assert first(name, region=region, fast=fast) == expected


@pytest.mark.parametrize(
    ("name", "surname", "length"),
    [
        ("Zhang Weiliang", "张", 3),
        ("Hsiu-lan Hsieh", "谢", 3),
        ("Wong Ka-keung", "黄", 3),
        ("Kim Min-jun", "金", 3),
        ("Fergus Leung Fong-wai", "梁", 3),
        ("Chou Chen Hsiu-hsia", "周", 4),
    ],
)
def test_an_unknown_persons_romanised_name_is_read_by_syllable(name, surname, length):
    assert (first(name)[0], len(first(name))) == (surname, length)


@pytest.mark.parametrize("name", ["Marina", "Ben Stiller", "Anna Lee Fisher", "Marco Polo", "Mona Lisa", "Simon"])
def test_a_foreign_name_of_chinese_syllables_stays_foreign(name):
    assert han_readings(name_key(name))[1] < 0.5


@pytest.mark.parametrize(
    ("name", "scheme", "expected"),
    [
        ("歐巴馬", None, "Obama"),
        ("唐纳德·特朗普", None, "Donald Trump"),
        ("纽约", None, "New York"),
        ("曾国藩", None, "Zeng Guofan"),
        ("曾國藩", "hanyu", "Zeng Guofan"),
        ("上海", "wade-giles", "Shang-hai"),
    ],
)
def test_into_latin_letters(name, scheme, expected):
    assert first(name, "latin", scheme=scheme) == expected


@settings(max_examples=25)
@given(st.lists(st.text(st.sampled_from("abeknorsLMé -'.,7·李巴\t") | st.characters(), max_size=12), max_size=4))
@pytest.mark.parametrize(("to", "fast"), [("zh", False), ("zh", True), ("latin", False)])
def test_any_text_gets_ranked_probabilities_whatever_shares_its_batch(to, fast, names):
    results = transliterate(names, to, fast=fast)
    assert [result.input for result in results] == names
    for result in results:
        assert len(set(filter(None, result.candidates))) == len(result.scores) <= 5
        assert result.scores == sorted(result.scores, reverse=True)
        assert sum(result.scores) <= 1.02
        assert result.scores == pytest.approx(transliterate(result.input, to, fast=fast)[0].scores, abs=1e-4)


def test_a_line_too_long_for_a_name_gets_no_candidates():
    longest = "ba" * (MAX_NAME_LENGTH // 2)
    assert [bool(each.candidates) for each in transliterate([longest, longest + "n"])] == [True, False]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"to": "fr"}, "choose from zh, latin, ko"),
        ({"region": "sg"}, "no region 'sg': choose from cn, tw, hk"),
        ({"top": 0}, "top must be from 1 to 100"),
        ({"scheme": "hanyu"}, "only to transliterating to latin"),
        ({"to": "latin", "scheme": "gr"}, "unknown scheme"),
        ({"names": [None]}, "must be strings"),
    ],
)
def test_a_wrong_call_says_why(arguments, message):
    with pytest.raises(InputError, match=message):
        transliterate(**{"names": ["Obama", "上海"], **arguments})


def test_it_is_small_and_knows_the_words_of_the_test_splits(shared):
    assert SHIPPED.stat().st_size < 13e6
    assert is_test_name("Biden", "zh")
    assert to_chinese(load_speller(), ["Biden"], "cn", 1)[0][0][0] == "拜登"


@pytest.mark.parametrize(("top", "least_acc", "least_listed"), [(5, 0.6, 0.8), (10, 0.6, 0.88)])
def test_accuracy_on_a_sample_of_dictionary_names(shared, top, least_acc, least_listed):
    rows = shared_rows("pairs/benchmark/dict.test")[:300]
    rankings = to_chinese(load_speller(), [row["latin"] for row in rows], "cn", top)
    measures = measure([[text for text, _ in each] for each in rankings], [[row["native"]] for row in rows])
    assert measures.acc >= least_acc
    assert measures.top_10 >= least_listed


def test_a_famous_surname_does_not_settle_the_same_word_as_a_given_name():
    assert first("Charles", from_language="fr") == "夏尔"
    assert first("Kelly Marsh") == "凯莉·马什"
    assert first("Macron", region="tw", from_language="fr") == "馬克宏"
