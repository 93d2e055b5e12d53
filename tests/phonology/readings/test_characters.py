import pytest

from yinyi.phonology.readings.characters import korean_readings, mandarin_readings, name_pinyin


@pytest.mark.parametrize(
    ("name", "pinyin"),
    [
        ("曾國藩", "zeng guo fan"),
        ("曾经", "ceng jing"),
        ("查良鏞", "zha liang yong"),
        ("查理", "cha li"),
        ("重慶", "chong qing"),
        ("單于", "chan yu"),
        ("厦门", "xia men"),
        ("呂A", "lv A"),
    ],
)
def test_names_have_readings_of_their_own(name, pinyin):
    assert name_pinyin(name) == pinyin.split()


def test_every_reading_of_a_character_is_kept():
    assert {"le", "yue"} <= set(mandarin_readings("樂"))
    assert mandarin_readings("A") == ()


def test_hangul_readings_are_those_inside_a_word():
    assert korean_readings("李")[0] == "리"
