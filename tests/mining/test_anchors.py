import pytest

from yinyi.mining.anchors import anchor_mentions
from yinyi.mining.miner import load_miner


def test_link_texts_pair_up_only_by_sound_and_by_url():
    texts = {
        "/harvard": {"哈佛大學", "Harvard University", "閱讀全文"},
        "/zhongli": {"中壢", "Chungli", "Jhongli"},
        "/": {"首頁", "Home"},
        "/obama": {"Obama"},
        "/elsewhere": {"歐巴馬"},
    }
    found = {mention[:3] for mention in anchor_mentions(load_miner(), texts) if mention.score >= 0.5}
    assert found == {("/harvard", "Harvard", "哈佛"), ("/zhongli", "Chungli", "中壢"), ("/zhongli", "Jhongli", "中壢")}


@pytest.mark.parametrize(
    ("latin", "native", "pairs"),
    [
        ("Haining", "海南", []),
        ("Jinan", "濟寧", []),
        ("Li Qiang", "李克强", []),
        ("Tsai Ing-wen", "蔡英俊", []),
        ("Chen Shui-bian", "陳建仁", []),
        ("Kim Jong-un", "김정일", []),
        ("James Monroe", "詹姆斯·麦迪逊", []),
        ("Viktor Yushchenko", "Виктор Янукович", []),
        ("Barack Obama", "歐巴馬總統", [("Obama", "歐巴馬")]),
        ("Shilin District", "士林區", [("Shilin", "士林")]),
        ("Zhongli Station", "中壢車站", [("Zhongli", "中壢")]),
        ("Seoul Station", "서울역", [("Seoul", "서울")]),
        ("Paul Tse Wai-chun", "謝偉俊", [("Tse Wai-chun", "謝偉俊")]),
    ],
)
def test_link_texts_are_judged_as_score_judges(latin, native, pairs):
    mentions = anchor_mentions(load_miner(), {"/page": {latin, native}})
    assert [(each.latin, each.native) for each in mentions if each.score >= 0.5] == pairs


def test_link_texts_pair_up_in_every_script():
    texts = {"/seoul": {"Seoul", "서울", "Сеул", "ソウル", "더 보기"}, "/": {"Home", "Главная", "처음으로"}}
    found = {(each.native, each.language) for each in anchor_mentions(load_miner(), texts) if each.score >= 0.5}
    assert found == {("서울", "ko"), ("Сеул", "ru"), ("ソウル", "ja")}
