import json
import random
from pathlib import Path

import pytest
from sqlalchemy import update

from tests.support.lexicons import entries_of, exported, mention, record, reviewing, seen, undo_latest
from yinyi import InputError
from yinyi.db.engine.transactions import read_clock, writing
from yinyi.db.runs import recorded_run
from yinyi.db.schema import entries
from yinyi.lexicons.exports.export import FORMATS, export_lexicon, format_of
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.verdicts.history import to_time


def now(engine):
    with engine.connect() as connection:
        return to_time(read_clock(connection))


def rows(engine, selection=None, **layout):
    return [json.loads(line) for line in exported(engine, "jsonl", selection, **layout).splitlines()]


def changes(engine, since, selection=None):
    return {row["latin"]: row["change"] for row in rows(engine, selection, since=since)}


def test_the_default_is_what_is_verified_or_mined_in_a_stable_order(newsroom):
    found = entries_of(newsroom)
    with reviewing(newsroom) as step:
        step.decide([found["Harris", "賀錦麗"].id], "verified")
        step.decide([found["Putin", "蒲亭"].id], "rejected")
    forward = "巴拉克 巴拉克·歐巴馬 賀錦麗 歐巴馬 欧巴马 普丁 特朗普 川普 瓦文萨 中壢"
    assert [row["native"] for row in rows(newsroom)] == forward.split()
    assert list(rows(newsroom, reverse=True)[0].items())[:2] == [("native", "中壢"), ("latin", "Zhongli")]


def test_every_format_is_named_by_its_extension_and_takes_an_empty_lexicon(engine, tmp_path):
    for name, format in FORMATS.items():
        path = tmp_path / "new folder" / f"names{format.extension}"
        assert (format_of(path), export_lexicon(engine, path), path.exists()) == (name, 0, True)


@pytest.mark.parametrize(("name", "format"), [("A.TSV", "tsv"), ("synonyms.txt", "solr"), ("en_deepl.tsv", "deepl")])
def test_names_as_people_give_them(name, format):
    assert format_of(Path(name)) == format


def test_a_refused_export_leaves_the_old_file(newsroom, tmp_path):
    path = tmp_path / "out" / "names.tbx"
    export_lexicon(newsroom, path)
    before = path.read_bytes()
    with pytest.raises(InputError, match="no way to mark an entry as rejected"):
        export_lexicon(newsroom, path, selection=Selection(("rejected",)))
    with pytest.raises(InputError, match="does not show the format"):
        export_lexicon(newsroom, path.with_suffix(".txt"))
    assert [each.read_bytes() for each in path.parent.iterdir()] == [before]


def test_a_glossary_is_in_one_language(engine):
    record(engine, [mention("Obama", "Обама", language="ru"), mention("Obama", "오바마", language="ko")])
    with pytest.raises(InputError, match="ko, ru; choose one with --lang"):
        exported(engine, "deepl")
    assert exported(engine, "deepl", Selection(language="ru")) == "Obama\tОбама\n"
    assert len(rows(engine)) == 2


def test_since_gives_additions_changes_and_removals_under_stable_ids(engine):
    kept = [mention("Oslo", "奧斯陸"), mention("Kent", "肯特"), mention("Blue", "藍"), mention("Lyon", "里昂", 0.3)]
    record(engine, [*kept, mention("Gone", "岡恩")], file="news")
    copy, moment = {row["id"]: row for row in rows(engine)}, now(engine)
    assert changes(engine, moment) == {}
    record(engine, [*kept, mention("Kent", "肯特"), mention("Nice", "尼斯"), mention("Red", "紅", 0.3)], file="news")
    record(engine, [mention("Brief", "布里夫")], file="draft")
    record(engine, [], file="draft")
    with reviewing(engine) as step:
        step.decide([entries_of(engine)["Blue", "藍"].id], "rejected")
        step.add("Lyon", "里昂")
    expected = {"Blue": "removed", "Gone": "removed", "Kent": "changed", "Lyon": "added", "Nice": "added"}
    assert changes(engine, moment) == expected
    for row in rows(engine, since=moment):
        copy[row["id"]] = None if row.pop("change") == "removed" else row
    assert {id: row for id, row in copy.items() if row} == {row["id"]: row for row in rows(engine)}


def test_since_follows_the_filters_and_undo(engine):
    record(engine, [mention("Kent", "肯特"), *seen(2, "Lyon", "里昂")], file="news")
    moment = now(engine)
    record(engine, [*seen(2, "Kent", "肯特"), mention("Lyon", "里昂")], file="news")
    assert changes(engine, moment, Selection(min_count=2)) == {"Kent": "added", "Lyon": "removed"}
    with reviewing(engine) as step:
        step.add("Nice", "尼斯")
    moment = now(engine)
    undo_latest(engine)
    assert changes(engine, moment) == {"Nice": "removed"}
    with pytest.raises(InputError, match="choose a table"):
        exported(engine, "tmx", since=moment)


def test_since_takes_a_run_or_a_time(engine):
    for pair in [("Kent", "肯特"), ("Lyon", "里昂")]:
        with recorded_run(engine, "mine", "news"):
            record(engine, [mention(*pair)])
    for text, count in {"1": 2, "2": 1, "last": 1, "2001-02-03": 2, "2999-01-01T00:00Z": 0}.items():
        assert len(changes(engine, text)) == count, text
    for text in ("3", "yesterday"):
        with pytest.raises(InputError, match=f"--since {text}"):
            changes(engine, text)


def run(engine, job, *pairs):
    with recorded_run(engine, "run", job):
        record(engine, [mention(*pair) for pair in pairs])


@pytest.fixture
def delta(engine, tmp_path):
    def delta(name="changes.jsonl"):
        export_lexicon(engine, tmp_path / name, layout=Layout(since="last"))
        return {row["latin"]: row["change"] for row in map(json.loads, (tmp_path / name).read_bytes().splitlines())}

    return delta


def test_since_last_holds_verdicts_between_runs_and_the_runs_of_every_job(engine, delta):
    run(engine, "news", ("Kent", "肯特"), ("Blue", "藍"))
    with reviewing(engine) as step:
        step.decide([entries_of(engine)["Blue", "藍"].id], "rejected")
    run(engine, "news", ("Lyon", "里昂"))
    run(engine, "sport", ("Messi", "梅西"))
    assert delta() == {"Blue": "removed", "Lyon": "added", "Messi": "added"}
    for job, pair in [("news", ("Nice", "尼斯")), ("sport", ("Kane", "凱恩")), ("sport", ("Saka", "薩卡"))]:
        run(engine, job, pair)
    assert {"Nice", "Kane", "Saka"} == set(delta())
    assert "Saka" in delta()


def test_since_last_keeps_each_copy_in_step(engine, delta):
    chance, copies = random.Random(3), {"nightly": set(), "weekly": set()}
    pairs = [(f"Kent{letter}", "肯特") for letter in "abcdef"]
    for day in range(30):
        if chance.random() < 0.5:
            with recorded_run(engine, "run", job := chance.choice("ab")):
                record(engine, [mention(*pair) for pair in chance.sample(pairs, 2)], file=job)
        elif not (chance.random() < 0.5 and undo_latest(engine)):
            with reviewing(engine) as step:
                step.decide([step.add(*chance.choice(pairs))], chance.choice(["verified", "rejected"]))
        for name in ["nightly"] * (day % 2 == 0) + ["weekly"] * (day % 7 == 0):
            for latin, change in delta(f"{name}-{day}.jsonl").items():
                (copies[name].discard if change == "removed" else copies[name].add)(latin)
            assert copies[name] == {row["latin"] for row in rows(engine)}


@pytest.fixture
def typed(engine):
    def whole(latin, native, kind, type):
        return mention(latin, native)._replace(kind=kind, type=type, whole_name=True)

    names = [
        whole("Harvard University", "哈佛大學", "mixed", "organisation"),
        whole("WHO", "世衛", "meaning", "organisation"),
    ]
    by_sound = [mention("Harvard", "哈佛"), mention("logic", "邏輯")._replace(type="term")]
    record(engine, [*names, *by_sound, whole("firewall", "防火牆", "meaning", "term")])
    return lambda **filters: {row["latin"] for row in rows(engine, Selection.parse(filters))}


def test_tables_hold_names_by_sound_unless_asked_and_tools_get_all_names(engine, typed):
    names = {"Harvard", "Harvard University", "WHO"}
    assert (typed(), typed(all_names=True)) == ({"Harvard"}, names)
    assert (typed(kind="meaning"), typed(type="term", all_names=True)) == ({"WHO"}, {"logic", "firewall"})
    assert typed(type="all", all_names=True) == {*names, "logic", "firewall"}
    for all_names, expected in ((None, names), (False, {"Harvard"})):
        glossary = exported(engine, "deepl", Selection(all_names=all_names))
        assert {line.split("\t")[0] for line in glossary.splitlines()} == expected


def test_a_reviewers_kind_and_type_outlast_mining_and_are_undone(engine, typed):
    logic = entries_of(engine)["logic", "邏輯"].id
    with reviewing(engine) as step:
        step.classify(logic, "mixed", "work product")
    record(engine, [mention("logic", "邏輯")._replace(type="term")])
    [row] = rows(engine, Selection(types=("product",)))
    assert (row["kind"], row["type"], row["types"]) == ("mixed", "work", "work product")
    undo_latest(engine)
    assert typed() == {"Harvard"}


def test_uses_are_a_field_and_a_filter(newsroom):
    with writing(newsroom) as connection:
        connection.execute(update(entries).where(entries.c.native == "普丁").values(uses=9, use_regions="hk:9"))
    for selection in (Selection(min_uses=9), Selection(regions=("hk",))):
        assert [(row["native"], row["uses"], row["region"]) for row in rows(newsroom, selection)] == [("普丁", 9, "hk")]


def test_both_sentences_are_evidence(engine):
    record(engine, [mention("Jon", "琼恩", context="琼恩来了。")._replace(latin_context="Jon came.", latin_start=0)])
    assert [(row["context"], row["latin_context"]) for row in rows(engine, evidence=True)] == [
        ("琼恩来了。", "Jon came.")
    ]


def test_a_table_says_that_it_leaves_out_translated_names(engine, typed, tmp_path, caplog):
    for all_names, is_said in ((None, True), (False, False), (True, False)):
        caplog.clear()
        with caplog.at_level("INFO"):
            export_lexicon(engine, tmp_path / f"{all_names}.tsv", None, Selection(all_names=all_names))
        assert ("--all-names adds them" in caplog.text) == is_said


def test_a_lone_string_is_one_value_of_a_filter():
    assert Selection(regions="cn", types="person") == Selection(regions=("cn",), types=("person",))
