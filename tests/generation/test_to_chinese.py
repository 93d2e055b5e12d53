"""What the shipped speller proposes, with no established names before it."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yinyi.generation.speller_file import load_speller
from yinyi.generation.to_chinese import to_chinese
from yinyi.text.folding import fold_script, to_traditional

REPORTED = [line.split("\t")[:2] for line in Path(__file__).with_name("reported.tsv").read_text("utf-8").splitlines()]


def proposed(name, region="cn", language=None):
    return [text for text, _ in to_chinese(load_speller(), [name], region, 5, language=language)[0]]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *REPORTED[1:],
        *((spelling, "伊藤") for spelling in ("Itō", "Itoh", "Itou", "Itoo")),
        ("Inoue", "井上"),
        ("Homma", "本间"),
        ("Huzimoto", "藤本"),
        ("Nguyen Van Thanh", "阮文清"),
        ("Trần Thị Mai", "陈氏梅"),
        ("Pham Minh Chinh", "范明政"),
    ],
)
def test_japanese_and_vietnamese_names_return_to_their_characters(name, expected):
    assert proposed(name)[0] == expected


@pytest.mark.parametrize(
    ("name", "language", "given_name"),
    [
        ("Jean Duvivier", None, "让"),
        ("Jean Smith", None, "吉恩"),
        ("Jean", "en", "吉恩"),
        ("Jean Smith", "French", "让"),
        ("Charles", "fr", "夏尔"),
        ("Charles Brownlow", None, "查尔斯"),
        ("Jorge Rojas", None, "豪尔赫"),
        ("Gaspard", "fr", "加斯帕尔"),
        ("Niamh Walsh", None, "尼夫"),
        ("Caoimhe", "ga", "基娃"),
        ("Abe", "ja", "阿部"),
    ],
)
def test_a_name_is_read_in_its_language_whether_stated_or_guessed(name, language, given_name):
    assert proposed(name, language=language)[0].split("·")[0] == given_name


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Mary Kelly", "玛丽·凯利"), ("Kelly Marsh", "凯莉·马什"), ("Nikita Ivanov", "尼基塔·伊万诺夫")],
)
def test_only_a_womans_given_name_takes_womens_characters(name, expected):
    assert proposed(name)[0] == expected


@pytest.mark.parametrize(("region", "convert"), [("cn", fold_script), ("tw", to_traditional), ("hk", to_traditional)])
def test_no_spelling_that_the_speller_can_give_is_in_the_other_script(region, convert):
    speller = load_speller()
    habits = speller.regions[region]
    written = "".join(speller.characters).translate(habits.forms) + "".join(map("".join, habits.usage.values()))
    # A few characters, such as 厘, belong to both scripts.
    others = "".join(character for character in set(written) if convert(character) != character)
    assert others == (others.encode("big5", "ignore").decode("big5") if habits.is_traditional else "")


@settings(max_examples=15)
@given(
    st.lists(st.sampled_from(["Dr", "Yang", "Kato", "Obama", "Jean", "von", "Jr", "龙", "龍"]), min_size=1, max_size=3)
)
def test_scripts_never_mix_in_a_whole_name(words):
    for region, convert in (("cn", fold_script), ("tw", to_traditional)):
        spellings = proposed(" ".join(words), region)
        assert list(dict.fromkeys(map(convert, spellings))) == spellings


def test_a_guess_at_an_odd_word_scores_lower_than_a_regular_spelling():
    regular, odd = (ranking[0][1] for ranking in to_chinese(load_speller(), ["Branditon", "Eyjafjoughq"], "cn", 1))
    assert odd < 0.4 < regular < 0.95


def test_given_names_may_have_a_revision_of_their_own():
    revisions = {"revise": lambda word, _: [("乙", 1.0)], "revise_given_name": lambda word, _: [("甲", 1.0)]}
    assert to_chinese(load_speller(), ["Ann Mary Brownlow"], "cn", 1, **revisions) == [[("甲·甲·乙", 1.0)]]
    assert [load_speller().bearers.is_given_name(word) for word in ("Charles", "Smith", "Sunak")] == [
        True,
        False,
        False,
    ]
