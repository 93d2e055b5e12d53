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


def test_link_texts_pair_up_in_every_script():
    texts = {"/seoul": {"Seoul", "서울", "Сеул", "ソウル", "더 보기"}, "/": {"Home", "Главная", "처음으로"}}
    found = {(each.native, each.language) for each in anchor_mentions(load_miner(), texts) if each.score >= 0.5}
    assert found == {("서울", "ko"), ("Сеул", "ru"), ("ソウル", "ja")}
