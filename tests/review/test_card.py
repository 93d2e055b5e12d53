import pytest

from tests.support.lexicons import mention, record
from yinyi.review.card import live_link
from yinyi.review.rows import language_tag
from yinyi.review.sounds import toned_pinyin


def test_a_card_has_the_evidence_and_the_variants_with_their_verdicts(newsroom, api):
    api.act("verdict", "Obama 欧巴马", verdict="rejected")
    card = api.card("Obama 歐巴馬")
    assert card["pinyin"] == ["ōu", "bā", "mǎ"]
    assert (card["row"]["count"], card["row"]["first_seen"], card["row"]["lang"]) == (4, "2020-01-02", "zh-Hant")
    assert card["bearers"] == [{"name": "Barack Obama", "count": 4, "usage": None}]
    assert [(row["native"], row["status"]) for row in card["natives"]] == [("欧巴马", "rejected")]
    assert len(card["sentences"]) == 4
    for sentence in card["sentences"]:
        citation = sentence["citation"]
        assert citation["context"][citation["native_start"] :].startswith("歐巴馬")
        assert sentence["link"].startswith("https://www.news.tw/")


def test_a_family_is_the_whole_name_and_its_words(engine, api):
    record(engine, [mention("Tim Robbins", "蒂姆·罗宾斯", parts=[("Tim", "蒂姆"), ("Robbins", "罗宾斯")])])
    record(engine, [mention("Robbins", "宾斯", term="Tim Robbins")])
    assert api.pairs(api.card("Tim Robbins 蒂姆·罗宾斯")["family"]) == ["Tim 蒂姆", "Robbins 罗宾斯"]
    assert api.pairs(api.card("Robbins 罗宾斯")["family"]) == ["Tim Robbins 蒂姆·罗宾斯", "Tim 蒂姆"]
    assert api.card("Robbins 宾斯")["family"] == []


@pytest.mark.parametrize(("name", "pinyin"), [("曾秀", "zēng xiù"), ("重慶", "chóng qìng"), ("呂·安", "lǚ  ān")])
def test_pinyin_has_the_tones_of_a_names_reading(name, pinyin):
    assert " ".join(toned_pinyin(name)) == pinyin


@pytest.mark.parametrize(
    ("language", "text", "region", "tag"),
    [
        ("zh", "歐巴馬", None, "zh-Hant"),
        ("zh", "欧巴马", "tw", "zh-Hans"),
        ("zh", "川普", "tw", "zh-Hant"),
        ("zh", "奧巴馬", "hk", "zh-Hant-HK"),
        ("ko", "오바마", None, "ko"),
    ],
)
def test_language_tag(language, text, region, tag):
    assert language_tag(language, text, region) == tag


@pytest.mark.parametrize(
    "url",
    [None, "javascript:void(0)", " JavaScript://a/%0Avoid(0)", "data:text/html,x", "file:///a", "//a", "http://["],
)
def test_only_web_addresses_are_live(url):
    assert live_link(url) is None
