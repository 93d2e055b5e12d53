import pytest
from lxml import etree

from tests.support.lexicons import exported, mention, record, reviewing
from yinyi.lexicons.query.selection import Selection

NOTE = "<b>&amp; ]]>\x0b"


@pytest.fixture
def document(engine):
    foreign = [mention(*pair) for pair in [("Putin", "蒲亭"), ("Reiss", "萊斯"), ("Pryce", "萊斯")]]
    record(engine, [*foreign, mention("Chungli", "中壢", origin="mandarin")], site="news.tw")
    with reviewing(engine) as step:
        step.set_usage(step.add("Putin", "蒲亭"), "deprecated")
        step.set_usages([putin := step.add("Putin", "普丁"), step.add("Zhongli", "中壢")], "preferred")
        step.note(putin, NOTE + ".")
    return lambda *given, **layout: etree.fromstring(exported(engine, *given, **layout).encode())


def test_tbx_has_one_concept_for_each_name(document):
    tbx = document("tbx")
    assert [concept.xpath(".//term/text()") for concept in tbx.iter("termEntry")] == [
        ["Pryce", "萊斯"],
        ["Putin", "普丁", "蒲亭"],
        ["Reiss", "萊斯"],
        ["Zhongli", "Chungli", "中壢"],
    ]
    assert tbx.xpath("//tig[termNote='preferredTerm-admn-sts']/term/text()") == ["普丁", "Zhongli"]
    assert tbx.xpath("//tig[termNote='deprecatedTerm-admn-sts']/term/text()") == ["蒲亭"]
    assert tbx.xpath("//note/text()") == ["<b>&amp; ]]> ."]
    assert document("tbx", reverse=True).xpath("//termEntry[1]/langSet/@xml:lang") == ["zh-Hant", "en"]


def test_tmx_offers_no_deprecated_target(document):
    tmx = document("tmx")
    assert tmx.xpath("//tu[tuv/seg='Putin']/tuv[@xml:lang='zh-Hant']/seg/text()") == ["普丁"]
    reverse = document("tmx", Selection(regions=("tw",)), reverse=True)
    assert reverse.xpath("header/@srclang") == ["zh-TW"]
    assert reverse.xpath("//tu[tuv/seg='Putin']/tuv/seg/text()") == ["蒲亭", "Putin"]


def test_each_script_has_its_label(engine, document):
    record(engine, [mention("Obama", "奥巴马"), mention("Obama", "歐巴馬")])
    for format, path in (("tbx", "//langSet[tig/term='{}']/@xml:lang"), ("tmx", "//tuv[seg='{}']/@xml:lang")):
        labels = [sorted(document(format).xpath(path.format(term))) for term in ("奥巴马", "歐巴馬", "普丁")]
        assert labels == [["zh-Hans"], ["zh-Hant"], ["zh-Hans", "zh-Hant"]]
    assert not document("tbx", Selection(script="hant")).xpath("//langSet[@xml:lang='zh-Hans']")
