import json
import logging
from itertools import permutations

import pytest

from tests.support.lexicons import entries_of, mention, record, reviewing, seen
from tests.support.sites import page
from yinyi import Job, Lexicon, Plan, forget, lookup, run_job
from yinyi.lexicons.uses.sharing import monthly_uses


@pytest.fixture
def write(tmp_path):
    def write_records(name, texts, site="news.tw", date="2024-11-02"):
        records = ({"url": f"https://{site}/{name}/{n}", "date": date, "text": text} for n, text in enumerate(texts))
        (tmp_path / name).write_text("".join(json.dumps(each) + "\n" for each in records))
        return str(tmp_path / name)

    return write_records


@pytest.fixture
def count(db):
    return lambda *files: run_job(Job(files=files, db=db, jobs=1), "count")


def uses(engine):
    return {f"{latin} {native}": entry.uses for (latin, native), entry in entries_of(engine).items() if entry.uses}


def test_a_spelling_counts_once_a_document_where_it_stands_as_a_name(engine, write, count):
    pairs = [("Kerry", "克里"), ("Bush", "布什"), ("Obama", "歐巴馬"), ("Obama", "欧巴马"), ("Volkswagen", "大眾")]
    record(engine, [mention(*pair) for pair in pairs])
    names = [
        "克里訪華，克里說。",
        "小布什和歐巴馬會面。",
        "歐巴馬表示。",
        "欧巴马表示。",
        "大眾（Volkswagen）召回汽車。",
    ]
    count(write("a.jsonl", [*names, "克里姆林宮沒有宣布什麼。", "克里夫登表示。", "這不符合大眾的利益。"]))
    assert uses(engine) == {"Kerry 克里": 1, "Bush 布什": 1, "Obama 歐巴馬": 2, "Obama 欧巴马": 1, "Volkswagen 大眾": 1}
    assert {entry.count for entry in entries_of(engine).values() if entry.status == "mined"} == {1}


def test_a_short_title_needs_its_marks_and_an_ordinary_word_is_no_name(engine, write, count):
    whole = {"kind": "meaning", "whole_name": True, "origin": "unmatched"}
    title, term = mention("Your Name", "你的名字")._replace(type="work", **whole), mention("work", "工作內容")
    record(engine, [title, term._replace(type="term", **whole)])
    count(write("a.jsonl", ["他看了《你的名字》。", "請寫下你的名字和工作內容。"]))
    assert uses(engine) == {"Your Name 你的名字": 1}


def test_a_short_translation_that_nothing_confirms_gets_few_uses(engine, write, count):
    whole = {"kind": "meaning", "whole_name": True, "origin": "unmatched", "type": "organisation"}
    record(
        engine, [mention(*pair)._replace(**whole) for pair in (("El Heraldo Nuevo", "新聞報"), ("Microsoft", "微軟"))]
    )
    count(write("a.jsonl", ["俄國「新聞報」說，微軟撤出。"] * 9))
    assert uses(engine) == {"El Heraldo Nuevo 新聞報": 2, "Microsoft 微軟": 9}


def test_a_full_name_and_each_of_its_words_get_the_whole_count(engine, write, count):
    pairs = [("Obama", "歐巴馬"), ("Barack Obama", "歐巴馬"), ("Barack Obama", "巴拉克·歐巴馬"), ("Barack", "巴拉克")]
    record(engine, [mention(*pair) for pair in (*pairs, ("Tsai Ing-wen", "蔡英文"), ("Ing-wen", "英文"))])
    count(write("a.jsonl", ["巴拉克‧歐巴馬抵達。", "歐巴馬會見蔡英文。", "巴拉克歐巴馬離開。"]))
    assert uses(engine) == {
        **{"Obama 歐巴馬": 3, "Barack Obama 歐巴馬": 3, "Barack Obama 巴拉克·歐巴馬": 2, "Barack 巴拉克": 2},
        **{"Tsai Ing-wen 蔡英文": 1, "Ing-wen 英文": 1},
    }


def test_two_names_share_a_spelling_as_their_glosses_do(engine, write, count):
    record(engine, seen(3, "Rice", "萊斯") + seen(1, "Price", "萊斯"))
    count(write("tw.jsonl", ["萊斯表示。"] * 7), write("hk.jsonl", ["萊斯表示。"] * 5, "news.hk", "2024-12-01"))
    assert uses(engine) == {"Rice 萊斯": 9, "Price 萊斯": 3}
    rice = entries_of(engine)["Rice", "萊斯"]
    with engine.connect() as connection:
        assert monthly_uses(connection, rice) == [("2024-11", "tw", 5), ("2024-12", "hk", 4)]
    assert rice.use_regions == {"tw": 5, "hk": 4}


def test_uses_order_the_variants_and_decide_the_region(engine, db, write, count):
    record(engine, seen(5, "Putin", "蒲亭") + seen(1, "Putin", "普丁"), site="news.tw")
    count(write("a.jsonl", ["蒲亭表示。"] * 3))
    report = count(write("b.jsonl", ["普丁表示。"] * 4, "news.hk"))
    assert [(each.native, each.uses, each.region) for each in lookup("Putin", db=db)[:2]] == [
        ("普丁", 4, "hk"),
        ("蒲亭", 3, "tw"),
    ]
    assert "  Putin: 普丁 (4) overtook 蒲亭 (3)" in report.lines()
    assert report.as_json()["overtakings"][0]["former"] == "蒲亭"
    assert not count().run.overtakings


def test_a_common_spelling_that_is_never_glossed_is_offered_and_not_exported(engine, db, write, count):
    record(engine, [mention("Putin", "蒲亭")])
    count(path := write("a.jsonl", ["普京表示。"] * 4 + ["普丁表示。"], "news.hk"))
    assert {native: entry.status for (_, native), entry in entries_of(engine).items()} == {
        "蒲亭": "mined",
        "普京": "suggested",
    }
    assert [(each.native, each.uses, each.source) for each in lookup("Putin", db=db)[:1]] == [
        ("普京", 4, "established")
    ]
    with Lexicon(db) as lexicon:
        assert [entry.native for entry in lexicon] == ["蒲亭"]
    with reviewing(engine) as step:
        step.add("Putin", "普京")
    count()
    assert uses(engine) == {"Putin 普京": 4}
    forget(path, db=db)
    assert uses(engine) == {}


def test_uses_go_with_the_urls_that_are_forgotten_out_of_a_file(engine, db, tmp_path, count):
    texts = {
        "a/1": "總統歐巴馬（Obama）到訪。",
        "a/2": "歐巴馬表示歡迎。",
        "b/1": "前總統歐巴馬（Obama）說。",
        "c/1": "美國的歐巴馬（Obama）來了。",
        "c/2": "歐巴馬今天離開。",
    }
    records = (json.dumps({"url": f"https://news.tw/{path}", "text": text}) + "\n" for path, text in texts.items())
    (path := tmp_path / "news.jsonl").write_text("".join(records))
    run_job(Job(files=(str(path),), db=db, jobs=1), "mine")
    count()
    for url, left in (("https://news.tw/a", 3), ("https://news.tw/b/1", 2)):
        forget(url, db=db)
        assert uses(engine) == {"Obama 歐巴馬": left}
        count()
        assert uses(engine) == {"Obama 歐巴馬": left}


@pytest.mark.parametrize("order", list(permutations(range(3)))[::2])
def test_the_order_of_runs_makes_no_difference_and_nothing_is_doubled(tmp_path, write, order):
    files = [
        write("old.jsonl", ["克里斯表示。", "克里（Kerry）表示。"]),
        write("new.jsonl", ["國務卿克里斯（Chris）到訪。克里表示歡迎。"]),
        str(tmp_path / "copy.jsonl"),
    ]
    (tmp_path / "copy.jsonl").write_text((tmp_path / "old.jsonl").read_text() + "\n")
    db = str(tmp_path / "order.db")
    for number in order:
        run_job(Job(files=(files[number],), db=db, jobs=1), "mine")
        run_job(Job(db=db, jobs=1), "count")
    again = run_job(Job(files=tuple(files), db=db, jobs=1), "count")
    assert +again.run.counted == {"unchanged sources": 3}
    with Lexicon(db) as lexicon:
        assert uses(lexicon.engine) == {"Kerry 克里": 2, "Chris 克里斯": 2}


def test_a_file_that_is_gone_keeps_its_counts_and_is_reported(engine, tmp_path, write, count, caplog):
    record(engine, [mention("Obama", "歐巴馬")], file=(path := write("a.jsonl", ["歐巴馬會見梅克爾。"])))
    count()
    (tmp_path / "a.jsonl").unlink()
    record(engine, [mention("Merkel", "梅克爾")], file=(other := write("b.jsonl", ["梅克爾表示。"])))
    with caplog.at_level(logging.WARNING, "yinyi"):
        count()
    assert uses(engine) == {"Obama 歐巴馬": 1, "Merkel 梅克爾": 1}
    assert f"Not read again: {path}." in caplog.text
    assert other not in caplog.text


def test_a_counted_file_that_is_renamed_counts_once(engine, tmp_path, count):
    record(engine, [mention("Obama", "歐巴馬")])
    (old := tmp_path / "today.txt").write_text("歐巴馬表示。", "utf-8")
    count(str(old))
    count(str(old.rename(tmp_path / "monday.txt")))
    assert uses(engine) == {"Obama 歐巴馬": 1}


def test_run_counts_the_pages_and_an_archive_is_fetched_only_when_given(serve, db):
    gloss, archive = "美國前總統歐巴馬（Obama）今天抵達。", json.dumps({"text": "歐巴馬在德國。"}).encode()
    site = serve({"/": page(gloss, "/a"), "/a": page("歐巴馬離開。"), "/old.jsonl": archive})
    run_job(Job(Plan((site.url,), delay=0), db=db, jobs=1))
    with Lexicon(db) as lexicon:
        assert uses(lexicon.engine) == {"Obama 歐巴馬": 2}
        run_job(Job(files=(f"{site.url}/old.jsonl",), db=db, jobs=1), "count")
        del site.pages["/old.jsonl"]
        report = run_job(Job(db=db, jobs=1), "count")
        assert uses(lexicon.engine) == {"Obama 歐巴馬": 3}
        assert report.run.counted["sources that could not be read again"] == 1


def test_the_command_reads_a_pipe_and_counts_it_once(cli):
    assert "no such database" in cli("count", status=2).stderr
    cli("import", stdin="latin,native\nObama,歐巴馬\n")
    for _ in range(2):
        cli("count", stdin="歐巴馬表示。")
    assert json.loads(cli("export", "--format", "jsonl").stdout)["uses"] == 1


def test_the_bearers_of_a_surname_share_its_uses(engine, write, count):
    people = [
        *seen(2, "Tim Kellaway", "凱拉韋"),
        *seen(2, "Timothy Kellaway", "凱拉韋"),
        *seen(1, "Ann Kellaway", "凱拉韋"),
    ]
    record(engine, [each._replace(type="person") for each in [*people, *seen(1, "Kellaway", "凱拉韋")]])
    count(write("a.jsonl", ["凱拉韋表示。"] * 6))
    shares = {"Kellaway": 6, "Tim Kellaway": 4, "Timothy Kellaway": 4, "Ann Kellaway": 2}
    assert uses(engine) == {f"{latin} 凱拉韋": share for latin, share in shares.items()}


def test_a_famous_bearer_keeps_its_uses_although_only_another_is_glossed(engine, write, count):
    record(
        engine, [each._replace(type="person") for each in seen(1, "Tiffany Trump", "川普") + seen(1, "Trump", "川普")]
    )
    count(write("a.jsonl", ["川普表示。"] * 40))
    assert uses(engine)["Trump 川普"] == 40
    assert uses(engine).get("Tiffany Trump 川普", 0) <= 5


def test_a_common_surname_is_mostly_not_its_one_glossed_bearer(engine, write, count):
    record(engine, [each._replace(type="person") for each in seen(1, "Zadie Q. Fischer", "費雪")])
    count(write("a.jsonl", ["費雪表示。"] * 60))
    assert uses(engine)["Zadie Q. Fischer 費雪"] <= 12


def test_an_unsure_pair_gets_few_uses(engine, write, count):
    record(engine, seen(1, "Tugba", "圖格巴", 0.7))
    count(write("a.jsonl", ["圖格巴表示。"] * 9))
    assert uses(engine) == {"Tugba 圖格巴": 2}
