import json
from pathlib import Path

import pytest

from tests.support.lexicons import entries_of, exported, mention, record, reviewing, seen, undo_latest
from yinyi import InputError
from yinyi.db.runs import recorded_run
from yinyi.lexicons.exports.changes import last_change, parse_since
from yinyi.lexicons.exports.export import FORMATS, export_lexicon, format_of
from yinyi.lexicons.query.selection import Selection


def now(engine):
    with engine.connect() as connection:
        return last_change(connection)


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
    with engine.connect() as connection:
        for text, count in {"1": 2, "2": 1, "last": 1, "2001-02-03": 2, "2999-01-01T00:00Z": 0}.items():
            assert len(changes(engine, parse_since(connection, text))) == count, text
        for text in ("3", "yesterday"):
            with pytest.raises(InputError, match=f"--since {text}"):
                parse_since(connection, text)
