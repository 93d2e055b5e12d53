from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.errors import InputError
from yinyi.phonology.romanisation.detection import NONE, detect
from yinyi.phonology.romanisation.schemes import SCHEMES, syllables
from yinyi.text.facts import fact_rows

CASES = fact_rows("schemes", Path(__file__).parent)[1:]
MORE_CASES = [
    ("Chou En-lai", "wade-giles", "zhou en lai"),
    ("Teng Hsiao-p'ing", "wade-giles", "deng xiao ping"),
    ("Tz'ŭ-hsi", "wade-giles", "ci xi"),
    ("Pei³-ching¹", "wade-giles", "bei jing"),
    ("Bei3jing1", "hanyu", "bei jing"),
    ("Ｂｅｉｊｉｎｇ", "hanyu", "bei jing"),
    ("Beijing 北京", "hanyu", "bei jing"),
    ("Changan", "hanyu", "chang an"),
    ("Jinan", "hanyu", "ji nan"),
    ("Sec. 2, Zhongshan N. Rd.", "hanyu", "zhong shan"),
    ("Minsheng 2nd Road", "hanyu", "min sheng"),
    ("Cianjhen", "tongyong", "qian zhen"),
    ("Mau Dzedung", "yale", "mao ze dong"),
    ("Jang Jie-shr", "mps2", "zhang jie shi"),
    ("Tientsin", "postal", "tian jin"),
    ("Canton", "postal", "guang zhou"),
    ("Hwalian", "mixed", "hua lian"),
    ("Hsinzhuang", "mixed", "xin zhuang"),
    ("Ma Ying-jeou", "mixed", "ma ying jiu"),
]


@pytest.mark.parametrize(("name", "schemes", "pinyin"), [*CASES, *MORE_CASES])
def test_scheme_and_syllables(name, schemes, pinyin):
    found = detect(name)
    assert found.scheme in schemes.split("|")
    assert " ".join(found.syllables) in pinyin.split("|")


@pytest.mark.parametrize("name", ["Obama", "Maria", "Toyota", "Kim Jong-un", "Kowloon", "北京", "123", "", "ma" * 5000])
def test_what_is_not_romanised_mandarin_has_no_scheme(name):
    assert (detect(name).scheme, detect(name).syllables) == (NONE, ())


def test_a_tie_goes_to_the_commoner_scheme_and_the_rest_are_alternatives():
    found = detect("Shanghai")
    assert [found.scheme, *(reading.scheme for reading in found.alternatives)] == list(SCHEMES)


@given(st.text(max_size=20) | st.text("aeiouüngchjszx'- ", max_size=14))
def test_any_text_gets_an_answer_in_known_syllables(name):
    found = detect(name)
    assert set(found.syllables) <= set(syllables())
    assert bool(found.syllables) == (found.scheme != NONE)


def test_a_list_is_refused():
    with pytest.raises(InputError, match="one name"):
        detect(["Zhongli"])
