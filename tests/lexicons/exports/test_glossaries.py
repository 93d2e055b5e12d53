from tests.support.lexicons import exported, mention, record, reviewing, seen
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
