"""What the shipped speller proposes, with no established names before it."""

import pytest

from yinyi.errors import InputError
from yinyi.generation.speller_file import load_speller
from yinyi.generation.to_latin import to_latin


def proposed(name, region=None):
    return [text for text, _ in to_latin(load_speller(), [name], 10, region=region)[0]]


@pytest.mark.parametrize(
    ("name", "region", "expected"),
    [
        ("陈伟明", "cn", "Chen Weiming"),
        ("陳偉明", "tw", "Chen Wei-ming"),
        ("陳偉明", "hk", "Chan Wai-ming"),
        ("陈伟明", "sg", "Tan Wee Beng"),
        ("歐陽明", "hk", "Au-yeung Ming"),
        ("林郑月娥", None, "Lin Zheng Yue'e"),
        ("黄石", None, "Huangshi"),
        ("山本太郎", None, "Taro Yamamoto"),
        ("朴智秀", None, "Park Ji-soo"),
        ("李智秀", "kr", "Lee Ji-soo"),
        ("阮文成", None, "Nguyen Van Thanh"),
        ("林德奎斯特", "hk", "Lindquist"),
    ],
)
def test_a_name_is_written_as_people_of_its_origin_and_region_do(name, region, expected):
    assert proposed(name, region)[0] == expected


def test_a_chinese_name_gets_each_dialect_and_no_foreign_spelling():
    found = proposed("陈伟明")
    assert found[:4] == ["Chen Weiming", "Chan Wai-ming", "Chen Wei-ming", "Tan Wee Beng"]
    assert all(" " in spelling for spelling in found)


def test_a_japanese_name_is_not_read_in_mandarin():
    assert not any("ntian" in spelling.lower() for spelling in proposed("岸田文雄"))


def test_an_unknown_region_is_refused():
    with pytest.raises(InputError, match="choose from cn, tw, hk, sg, jp, kr, vn"):
        proposed("陈伟明", "fr")
