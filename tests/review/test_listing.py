import pytest

from tests.support.lexicons import mention, record, seen
from yinyi.review import filters, listing

MAINLAND = ["Trump 特朗普", "Obama 欧巴马", "Wałęsa 瓦文萨"]
OBAMAS = ["Obama 歐巴馬", "Obama 欧巴马", "Barack Obama 巴拉克·歐巴馬"]
FILTERS = [
    ({"status": "doubtful"}, ["Blue 藍"]),
    ({"status": "suggested"}, ["Harris 賀錦麗"]),
    ({"min_score": "0.1", "max_score": 0.5}, ["Blue 藍"]),
    ({"origin": "mandarin"}, ["Zhongli 中壢"]),
    ({"site": "news.cn"}, MAINLAND),
    ({"site": "WWW.News.tw", "search": "trump"}, ["Trump 川普"]),
    ({"site": "https://www.News.cn/world?page=2"}, MAINLAND),
    ({"search": "川普 Trump"}, ["Trump 川普"]),
    ({"search": "「瓦文薩」"}, ["Wałęsa 瓦文萨"]),
    ({"site": "nowhere.example"}, []),
    ({"run": "2"}, MAINLAND),
    ({"language": "ko"}, []),
    ({"search": "OBAMA"}, OBAMAS),
    ({"search": "欧巴马"}, OBAMAS),
    ({"search": "巴馬"}, OBAMAS),
    ({"search": "walesa"}, ["Wałęsa 瓦文萨"]),
    ({"search": "%"}, []),
    ({"search": "歐_馬"}, []),
    ({"search": "'; --\0"}, []),
]


@pytest.mark.parametrize("few", [1, 100])
def test_filters_and_their_counts(newsroom, api, monkeypatch, few):
    monkeypatch.setattr(filters, "FEW_NAMES", few)
    monkeypatch.setattr(filters, "FEW_MENTIONS", few)
    for filter, expected in FILTERS:
        assert sorted(api.browse(**filter)) == sorted(expected), filter
        assert api("count", filter={"status": "all", **filter})["count"] == len(expected), filter


@pytest.mark.parametrize("few", [1, 100])
def test_a_correction_is_listed_under_the_site_of_its_sentences(newsroom, api, monkeypatch, few):
    monkeypatch.setattr(filters, "FEW_MENTIONS", few)
    api.act("edit", "Wałęsa 瓦文萨", latin="Wałęsa", native="瓦文莎")
    assert api.browse(status="verified", site="news.cn") == ["Wałęsa 瓦文莎"]
    assert api("count", filter={"status": "verified", "site": "news.cn"})["count"] == 1


def test_a_pair_that_mining_drops_is_found_for_its_note(engine, api):
    record(engine, [mention("Capra", "演卡普"), mention("Capra", "卡普")], file="films")
    api.act("note", "Capra 演卡普", note="ask the desk")
    record(engine, [mention("Obama", "歐巴馬")], file="films")
    assert api.browse(search="capra") == ["Capra 演卡普"]
    assert api.card("Capra 演卡普")["row"]["note"] == "ask the desk"


def test_a_whole_match_comes_before_commoner_names_that_contain_it(engine, api):
    record(engine, [*seen(3, "Price", "普萊斯"), mention("Rice", "萊斯")])
    assert api.browse(search="rice") == api.browse(search="莱斯") == ["Rice 萊斯", "Price 普萊斯"]


@pytest.mark.parametrize("order", ["doubt", "frequency", "newness"])
def test_pages_miss_and_repeat_nothing_while_verdicts_are_given(newsroom, api, monkeypatch, order):
    expected = api.browse(status="open", order=order)
    monkeypatch.setattr(listing, "PAGE", 4)
    listed, after = [], None
    while after or not listed:
        page = api("browse", filter={"order": order}, after=after)
        listed, after = listed + api.pairs(page["rows"]), page["next"]
        api.act("verdict", listed[-1], verdict="verified")
    assert listed == expected
