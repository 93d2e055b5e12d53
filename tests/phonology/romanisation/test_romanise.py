from pathlib import Path

import pytest

from yinyi.phonology.romanisation.romanise import romanise


@pytest.mark.parametrize(
    ("name", "scheme", "expected"),
    [
        ("曾國藩", "hanyu", "Zeng Guofan"),
        ("欧阳修", "hanyu", "Ouyang Xiu"),
        ("西安", "hanyu", "Xi'an"),
        ("北京市", "hanyu", "Beijing Shi"),
        ("陕西", "hanyu", "Shaanxi"),
        ("鄧小平", "wade-giles", "Teng Hsiao-p'ing"),
        ("上海", "wade-giles", "Shang-hai"),
        ("中壢", "tongyong", "Jhongli"),
        ("北京", "postal", "Peking"),
        ("天津", "postal", "Tientsin"),
        ("北京2008", "hanyu", "Beijing 2008"),
        ("", "yale", ""),
    ],
)
def test_a_name_follows_its_scheme_and_the_scheme_s_conventions(name, scheme, expected):
    assert romanise(name, scheme) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *(
            line.split("\t")[:2]
            for line in Path(__file__).with_name("reported.tsv").read_text("utf-8").splitlines()[1:]
        ),
        ("珲春", "Hunchun"),
        ("宕昌县", "Tanchang Xian"),
        ("馬尾區", "Mawei Qu"),
        ("余杭", "Yuhang"),
        ("江苏省", "Jiangsu Sheng"),
        ("王伟", "Wang Wei"),
    ],
)
def test_places_have_their_own_readings_and_no_surname(name, expected):
    assert romanise(name) == expected


def test_the_caller_may_say_whether_it_is_a_person():
    assert romanise("黄山", personal=True) == "Huang Shan"
    assert romanise("黄山", personal=False) == "Huangshan"
