from datetime import date

import pytest

from tests.support.lexicons import entries_of, reviewing
from yinyi import InputError
from yinyi.lexicons.entry import TRUSTED
from yinyi.lexicons.query.selection import Selection

MAINLAND = "特朗普 欧巴马 瓦文萨"
FILTERS = [
    ({"statuses": ("doubtful", "suggested")}, "藍 賀錦麗"),
    ({"min_count": 5}, "川普 特朗普"),
    ({"statuses": ("doubtful", "mined"), "max_score": 0.5}, "藍"),
    ({"origins": ("mandarin", "korean")}, "中壢"),
    ({"regions": ("CN", "sg")}, MAINLAND),
    ({"sites": ("www.News.cn",)}, MAINLAND),
    ({"seen_from": date(2022, 3, 4)}, MAINLAND),
    ({"seen_until": date(2020, 1, 2), "min_count": 5}, "川普"),
    ({"run": 2}, MAINLAND),
    ({"language": "ko"}, ""),
    ({"regions": ("%",)}, ""),
    ({"names": "whole", "regions": ("tw",)}, "巴拉克·歐巴馬 歐巴馬 川普 蒲亭 普丁 中壢"),
    ({"names": "words", "regions": ("tw",)}, "巴拉克 歐巴馬 川普 蒲亭 普丁 中壢"),
]


def test_each_filter(newsroom):
    for filters, expected in FILTERS:
        found = entries_of(newsroom, **{"statuses": TRUSTED, **filters})
        assert {native for _, native in found} == set(expected.split()), filters


def test_a_verified_entry_passes_any_least_score(newsroom):
    with reviewing(newsroom) as step:
        step.add("Blue", "藍")
        step.add("Kent", "肯特")
    found = entries_of(newsroom, TRUSTED, min_score=0.999)
    assert {entry.latin: round(entry.score, 1) for entry in found.values()} == {"Blue": 0.2, "Kent": 1.0}


@pytest.mark.parametrize("filters", [{"statuses": ("accepted",)}, {"names": "all"}, {"origins": ("english",)}])
def test_an_unknown_value_is_an_error_and_not_an_empty_result(filters):
    with pytest.raises(InputError, match="is not one of"):
        Selection(**filters)
