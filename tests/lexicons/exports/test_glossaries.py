from tests.support.lexicons import exported, mention, record, reviewing, seen
from yinyi.lexicons.exports.export import export_lexicon
from yinyi.lexicons.query.selection import Selection


def targets(engine, selection=None, **layout):
    lines = [line.split("\t") for line in exported(engine, "deepl", selection, **layout).splitlines()]
    assert len({source.casefold() for source, _ in lines}) == len(lines)
    return dict(lines)


def test_the_target_is_the_preferred_one_then_by_verdict_then_by_evidence(newsroom):
    record(newsroom, [mention("TRUMP", "杜林普")])
    assert targets(newsroom)["Trump"] == "川普"
    assert targets(newsroom, Selection(regions=("cn",)))["Trump"] == "特朗普"
    with reviewing(newsroom) as step:
        step.add("Trump", "特朗普")
    assert targets(newsroom)["Trump"] == "特朗普"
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


def test_a_simplified_file_has_no_form_that_only_taiwan_uses(engine):
    record(engine, [mention("Vance", "范斯"), mention("Biden", "拜登"), mention("Obama", "歐巴馬")], site="news.tw")
    record(engine, [mention("Obama", "奥巴马")], site="news.cn")
    assert targets(engine, Selection(script="hans")) == {"Biden": "拜登", "Obama": "奥巴马"}
    assert targets(engine, Selection(script="hant"))["Vance"] == "范斯"
    [unit] = [unit for unit in exported(engine, "tmx").split("<tu ") if "范斯" in unit]
    assert ("zh-Hant" in unit, "zh-Hans" in unit) == (True, False)


def test_a_traditional_file_keeps_to_the_habits_of_one_region(engine):
    record(
        engine, [*seen(2, "Obama", "奧巴馬"), mention("Clinton", "克林頓"), mention("Wenger", "雲加")], site="news.hk"
    )
    record(engine, seen(3, "Clinton", "柯林頓"), site="news.tw")
    assert targets(engine) == {"Obama": "奧巴馬", "Clinton": "克林頓", "Wenger": "雲加"}


def test_unsure_whole_names_need_the_table_or_more_passages(engine):
    def whole(latin, native, score=0.95, type="organisation"):
        return mention(latin, native, score, origin="unmatched")._replace(kind="meaning", type=type, whole_name=True)

    unsure = [
        whole("Todd Fisher", "高管", 0.75),
        whole("PDN", "國家數據中心"),
        whole("Ministry of Information", "緬甸資訊部"),
        whole("they paid less attention", "他們較少留意"),
    ]
    sure = [
        whole("WHO", "世界衛生組織", 0.75),
        whole("Threat Analysis Group", "威脅分析組"),
        whole("Gone with the wind again", "再度隨風而逝", type="work"),
        *(whole("KMB", "九龍巴士") for _ in range(3)),
    ]
    record(engine, [*unsure, *sure])
    assert set(targets(engine)) == {each.latin for each in sure}
