from datetime import date

import pytest
from sqlalchemy import update

from tests.support.lexicons import entries_of, mention, record, reviewing
from yinyi import InputError
from yinyi.db.engine.transactions import writing
from yinyi.db.schema import documents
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
    ({"sites": ("https://www.news.cn/world/",)}, MAINLAND),
    ({"search": "「特朗普」"}, "特朗普"),
    ({"search": "歐巴馬 (barack ob"}, "巴拉克·歐巴馬"),
    ({"search": "%"}, ""),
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


@pytest.mark.parametrize("site", ["CNA", "cna"])
def test_a_source_is_found_in_any_case(newsroom, site):
    with writing(newsroom) as connection:
        connection.execute(update(documents).where(documents.c.site == "news.cn").values(site="CNA"))
    assert {native for _, native in entries_of(newsroom, sites=(site,))} == set(MAINLAND.split())


def test_a_span_of_days_needs_a_document_in_it(newsroom):
    record(newsroom, [mention("Putin", "普丁")], date="2024-01-01")
    assert {latin for latin, _ in entries_of(newsroom, seen_from=date(2022, 3, 1), seen_until=date(2022, 3, 31))} == {
        "Trump",
        "Obama",
        "Wałęsa",
    }


def test_a_corrected_pair_is_on_the_sites_of_its_evidence(newsroom):
    with reviewing(newsroom) as step:
        step.edit(entries_of(newsroom)["Wałęsa", "瓦文萨"].id, "Wałęsa", "瓦文薩")
    assert list(entries_of(newsroom, ("verified",), sites=("news.cn",))) == [("Wałęsa", "瓦文薩")]


def test_a_job_file_and_a_form_give_the_same_filters():
    typed = {"status": ["Mined"], "min_score": 0.9, "min_count": 2, "region": "TW", "seen_from": date(2022, 1, 2)}
    form = {"status": "mined,", "min_score": ".9", "min_count": "2", "region": "tw", "seen_from": "2022-01-02"}
    expected = Selection(("mined",), min_score=0.9, min_count=2, regions=("tw",), seen_from=date(2022, 1, 2))
    assert Selection.parse(typed) == Selection.parse(form | {"site": ""}) == expected
    assert Selection.parse(expected.as_mapping()) == expected


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"min_score": "95"}, "min_score: must be between 0 and 1"),
        ({"min_score": "nan"}, "min_score: must be between"),
        ({"min_count": "2.5"}, "min_count: expected a whole number"),
        ({"seen_from": "May"}, "seen_from: expected a date"),
        ({"site": [7]}, "site: expected some text"),
        ({"sites": "a"}, "did you mean 'site'"),
        ({"language": "Chinese"}, "not a language code"),
    ],
)
def test_a_wrong_filter_is_named(written, message):
    with pytest.raises(InputError, match=message):
        Selection.parse(written)
