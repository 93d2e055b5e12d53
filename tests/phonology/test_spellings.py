import re

import pytest

from yinyi.phonology.spellings import ROMANISED_ORIGINS, name_characters, spellings, surnames

NAMES = {
    "mandarin": "中zhong 中chung 中jhong 謝hsieh 曾zeng 李lee",
    "cantonese": "陳chan 張cheung 九kow 龍loon 咀tsui 鄺kwong",
    "hokkien": "陳tan 黄ng 黃ooi 吳goh 蔡chua 郭quek 源nguan 賢hiang 符foo 陳ting",
    "japanese": "安a 倍be 晉shin 三zo 島jima 博hiroshi 悟satoru",
    "korean": "金kim 朴park 李lee 李rhee 崔choi 尚sang 熙hee",
    "vietnamese": "阮nguyen 福phuc 黃huynh 范pham 德duc 蘇to",
}


@pytest.mark.parametrize("origin", ROMANISED_ORIGINS)
def test_real_spellings_are_likely_enough(origin):
    assert [pair for pair in NAMES[origin].split() if spellings(origin)[pair[0]].get(pair[1:], 0) < 0.004] == []


@pytest.mark.parametrize("origin", ROMANISED_ORIGINS)
def test_spellings_are_in_a_to_z(origin):
    table = spellings(origin)
    written = {spelling for part in (table.sounds, table.customs) for row in part.values() for spelling in row}
    assert len(written) > 300
    assert [spelling for spelling in written if not re.fullmatch("[a-z]+", spelling)] == []


@pytest.mark.parametrize("origin", ROMANISED_ORIGINS)
def test_both_scripts_are_spelt_alike(origin):
    for traditional, simplified in ("陳陈", "國国", "東东"):
        first, second = (spellings(origin)[form] for form in (traditional, simplified))
        assert next(iter(first)) == next(iter(second))
        assert sum(first.values()) == pytest.approx(1)


def test_each_origin_has_its_own_surnames_and_characters():
    assert [next(iter(surnames(origin))) for origin in ("hokkien", "korean", "vietnamese")] == ["陈", "金", "阮"]
    assert name_characters("japanese")["藤"] > 10 * name_characters("mandarin")["藤"]


def test_hokkien_has_both_of_a_pair_of_dialect_readings():
    readings = spellings("hokkien").readings["雞"]
    assert {"ke", "kue"} <= readings.keys()
    assert "kekue" not in readings
