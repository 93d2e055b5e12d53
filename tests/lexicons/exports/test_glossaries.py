from tests.support.lexicons import exported, mention, record, reviewing, seen
from yinyi.lexicons.exports.export import export_lexicon
from yinyi.lexicons.query.selection import Selection


def targets(engine, selection=None, **layout):
    lines = [line.split("\t") for line in exported(engine, "deepl", selection, **layout).splitlines()]
    assert len({source.casefold() for source, _ in lines}) == len(lines)
    return dict(lines)


def test_the_target_is_the_preferred_one_then_by_verdict_then_by_evidence(newsroom):
    record(newsroom, [mention("TRUMP", "杜林普")])
    assert targets(newsroom)["Trump"] == "特朗普"
    assert targets(newsroom, Selection(regions=("tw",)))["Trump"] == "川普"
    with reviewing(newsroom) as step:
        step.add("Trump", "川普")
    assert targets(newsroom)["Trump"] == "川普"
    with reviewing(newsroom) as step:
        step.set_usage(step.add("Trump", "杜林普"), "preferred")
    assert targets(newsroom)["Trump"] == "杜林普"


def test_a_deprecated_spelling_is_a_source_but_never_a_target(engine):
    with reviewing(engine) as step:
        step.set_usages([step.add("Putin", "蒲亭"), step.add("Chungli", "中壢")], "deprecated")
    assert targets(engine) == {"Chungli": "中壢"}
    assert targets(engine, reverse=True) == {"蒲亭": "Putin"}


def test_omegat_names_the_other_spellings_in_its_comment(engine):
    record(engine, [*seen(2, "Putin", "蒲亭"), mention("Putin", "普京")])
    with reviewing(engine) as step:
        step.set_usage(step.add("Putin", "蒲亭"), "deprecated")
        step.note(step.add("Putin", "普丁"), "since\t2023\n")
    comment = "verified; also 普京, 蒲亭 (deprecated); since 2023"
    assert exported(engine, "omegat").splitlines()[1:] == [f"Putin\t普丁\t{comment}"]


def test_everyday_characters_are_not_taken_for_names(engine):
    tsai = mention("Tsai Ing-wen", "蔡英文", origin="mandarin", parts=[("Tsai", "蔡"), ("Ing-wen", "英文")])
    record(engine, [tsai, mention("Lam", "林", origin="cantonese"), mention("Obama", "歐巴馬")])
    assert targets(engine, reverse=True) == {"歐巴馬": "Obama", "蔡英文": "Tsai Ing-wen"}
    assert exported(engine, "jieba") == "歐巴馬 nrt\n蔡英文 nz\n"
    assert exported(engine, "jieba", expand=True).startswith("欧巴马 nrt\n歐巴馬 nrt\n")


def test_ordinary_words_and_pieces_of_names_need_a_verdict(engine):
    words = [("An", "安"), ("Can", "坎恩"), ("May", "梅伊"), ("White", "懷特"), ("June", "瓊恩"), ("von", "馮恩")]
    place = mention("Los Angeles", "洛斯安赫萊斯", parts=[("Los", "洛斯"), ("Angeles", "安赫萊斯")])._replace(
        type="place"
    )
    person = mention("Tim White", "提姆·懷特", parts=[("Tim", "提姆"), ("White", "懷特")])._replace(type="person")
    words += [("Donkey", "咚奇"), ("Clerk", "克拉克"), ("Musk", "馬斯克")]
    record(engine, [*(mention(*pair) for pair in words), place, person])
    assert set(targets(engine)) == {"Los Angeles", "Tim White", "Tim", "Musk"}
    assert not [format for format in ("tbx", "tmx", "omegat") if "梅伊" in exported(engine, format)]
    assert targets(engine, reverse=True)["梅伊"] == "May"
    with reviewing(engine) as step:
        step.add("May", "梅伊")
    assert targets(engine)["May"] == "梅伊"


def test_a_glossary_is_in_one_script(engine, tmp_path):
    pairs = [("Obama", "奥巴马"), ("Obama", "歐巴馬"), ("Merkel", "梅克爾"), ("Macron", "馬克宏"), ("Trump", "川普")]
    record(engine, [*seen(3, *pairs[0]), *(mention(*pair) for pair in pairs[1:])])
    assert targets(engine) == dict(pairs[1:])
    for asked in (Selection(script="hans"), Selection(language="zh-CN")):
        assert targets(engine, asked) == {"Obama": "奥巴马", "Trump": "川普"}
    assert export_lexicon(engine, tmp_path / "deepl.tsv") == 4


def test_a_script_ranks_spellings_for_its_readers(newsroom):
    assert targets(newsroom, Selection(script="hant"))["Trump"] == "川普"
    record(newsroom, seen(9, "Trump", "川普"), site="news.tw")
    assert targets(newsroom, Selection(script="hans"))["Trump"] == "特朗普"
