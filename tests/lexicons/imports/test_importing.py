from pathlib import Path

import openpyxl
import pytest

from tests.support.lexicons import entries_of, exported, mention, record, reviewing, seen, undo_latest
from yinyi import InputError, Lexicon, Selection
from yinyi.lexicons.exports.export import export_lexicon
from yinyi.lexicons.imports.agreement import agree
from yinyi.lexicons.imports.glossary import read_glossary
from yinyi.lexicons.imports.importing import import_glossary
from yinyi.lexicons.verdicts.history import personal_usages


@pytest.fixture
def load(engine, tmp_path):
    def load(text, skip_bad=False, **options):
        (tmp_path / "glossary").write_text(text, "utf-8")
        return import_glossary(engine, agree(read_glossary(str(tmp_path / "glossary")), skip_bad), "ann", **options)

    return load


def verdicts(engine):
    return {entry.native: entry.status for entry in entries_of(engine, ("verified", "rejected")).values()}


def test_a_glossary_is_verified_once_and_undone_as_a_whole(newsroom, load):
    text, before = "English,Chinese,Comment\nTrump,川普,\nKent,肯特,a county\n", entries_of(newsroom)
    assert load(text, dry_run=True).counts == {"verified": 2}
    assert entries_of(newsroom) == before
    assert [load(text).counts for _ in range(2)] == [{"verified": 2}, {"unchanged": 2}]
    found = entries_of(newsroom, ("verified",))
    assert {(each.latin, each.count, each.note) for each in found.values()} == {
        ("Trump", 5, None),
        ("Kent", 0, "a county"),
    }
    undo_latest(newsroom)
    assert entries_of(newsroom) == before


def test_a_glossarys_capitals_hold_against_mining(engine, load):
    record(engine, seen(2, "MCCAIN", "馬侃"))
    load("McCain,馬侃\nDeSantis,迪尚特\n")
    record(engine, [mention("Mccain", "馬侃"), mention("Desantis", "迪尚特")])
    assert {each.latin: each.count for each in entries_of(engine).values()} == {"McCain": 3, "DeSantis": 1}


def test_a_rejection_is_reversed_only_on_request_and_never_silently(engine, load):
    load("latin,native,verdict\nBlue,藍,no\n")
    assert load("Kent,肯特\nBlue,藍\n").remarks == [
        (2, "conflict: Blue = 藍 was rejected, and stays so without --overwrite")
    ]
    assert verdicts(engine) == {"肯特": "verified", "藍": "rejected"}
    assert load("Blue,藍\n", overwrite=True).remarks == [(1, "Blue = 藍 was rejected, and is now verified")]


def test_bad_and_contradictory_rows_stop_everything(engine, load):
    rows = ["Kent,肯特,yes", "Lyon,,yes", "KENT,肯特,no", "Putin,普丁,preferred", "Putin,普京,preferred"]
    text = "\n".join(["latin,native,verdict", *rows])
    with pytest.raises(InputError, match=r"(?s)line 3: .*empty.*line 4: .*contradicts line 2.*line 6: .*on line 5"):
        load(text)
    assert not entries_of(engine)
    assert [line for line, _ in load(text, skip_bad=True).remarks] == [3, 4, 6]
    assert verdicts(engine) == {"普丁": "verified"}


def test_each_name_has_its_own_preferred_spelling(engine, load):
    load("latin,native,usage\nTaoyuan,桃園,preferred\nTaoyuan,桃源,preferred\nChungli,中壢,preferred\n")
    load("latin,native,usage\nZhongli,中壢,preferred\n")
    preferred = {pair for pair, entry in entries_of(engine).items() if entry.usage}
    assert preferred == {("Taoyuan", "桃園"), ("Taoyuan", "桃源"), ("Zhongli", "中壢")}


def test_a_sheet_comes_back_with_verdicts_and_corrections(newsroom, tmp_path):
    with reviewing(newsroom) as step:
        walesa = step.add("Wałęsa", "瓦文萨")
    export_lexicon(newsroom, path := tmp_path / "sheet.xlsx")
    with reviewing(newsroom, "bo") as step:
        step.decide([walesa], "rejected")
    workbook = openpyxl.load_workbook(path)
    rows = {row[1].value: row for row in workbook.active}
    rows["川普"][2].value, rows["蒲亭"][2].value, rows["普丁"][2].value, rows["普丁"][1].value = "y", "n", "y", "普京"
    workbook.save(path)
    report = import_glossary(newsroom, agree(read_glossary(str(path)), False), "ann")
    assert report.counts == {"verified": 1, "rejected": 1, "corrected": 1, "in conflict": 1, "without a verdict": 6}
    rejected = dict.fromkeys(["蒲亭", "普丁", "瓦文萨"], "rejected")
    assert verdicts(newsroom) == {"川普": "verified", "普京": "verified", **rejected}
    assert entries_of(newsroom)["Putin", "普京"].count == 2


@pytest.mark.parametrize("extension", ["tsv", "csv", "xlsx", "jsonl", "tbx"])
def test_an_export_carries_its_verdicts_to_another_database(tmp_path, extension):
    def held(lexicon):
        with lexicon.engine.connect() as connection:
            people = [] if extension == "tbx" else personal_usages(connection)
        return [(each.id, each.latin, each.native, each.status, each.usage, each.note) for each in lexicon], people

    with Lexicon(tmp_path / "a.db", create=True) as one, Lexicon(tmp_path / "b.db", create=True) as other:
        with one.reviewing("ann") as step:
            step.set_usages([putin := step.add("Putin", "普丁"), step.add("Zhongli", "中壢")], "preferred")
            step.set_usages([step.add("Putin", "蒲亭"), step.add("Chungli", "中壢")], "deprecated")
            step.set_usage(step.add("Johnson", "強生"), "preferred", "Boris Johnson")
            step.add('O\'Neil, "Tip"', "歐尼爾")
            step.note(putin, '=1, "a" <b>')
        one.export(path := tmp_path / f"names.{extension}")
        other.import_file(path)
        assert held(other) == held(one)
        assert list(one.import_file(path).counts) == ["unchanged"]


def preferred(engine):
    return {entry.native for entry in entries_of(engine).values() if entry.usage == "preferred"}


def test_each_region_has_its_own_preferred_spelling(engine, load):
    for native, tag in [("普京", "zh-CN"), ("蒲亭", "zh-TW"), ("普丁", "zh-TW")]:
        load(f"latin,native,language,usage\nPutin,{native},{tag},preferred\n")
    assert preferred(engine) == {"普京", "普丁"}
    for asked, target in [({"region": "cn"}, "普京"), ({"region": "tw"}, "普丁"), ({"script": "hant"}, "普丁")]:
        assert exported(engine, "deepl", Selection.parse(asked)) == f"Putin\t{target}\n"
    with reviewing(engine) as step:
        step.set_usage(step.add("Putin", "普欽"), "preferred")
    assert preferred(engine) == {"普京", "普欽"}


@pytest.mark.parametrize("format", ["tbx", "tmx", "tsv"])
def test_namesakes_are_both_preferred_and_stay_apart_in_exports(engine, load, format):
    load(Path(__file__).with_name("reported").joinpath("tbx-preferred-two-concepts.tbx").read_text("utf-8"))
    assert exported(engine, "tbx").count("<termEntry") == 2
    text = exported(engine, format)
    undo_latest(engine)
    assert load(text).counts == {"verified": 2}
    assert preferred(engine) == {"佐治亚", "格鲁吉亚"}
