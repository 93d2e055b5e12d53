import json
import logging
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.news import news_pages, story
from tests.support.sites import Answer, page
from yinyi.crawler.plan import Plan
from yinyi.db.engine.connection import open_database
from yinyi.db.runs import latest_runs
from yinyi.errors import InputError, YinyiError
from yinyi.jobs.config.job import Export, Job
from yinyi.jobs.reports.status import Status
from yinyi.jobs.runner import OverlapError, run_job
from yinyi.jobs.steps import crawling
from yinyi.lexicons.lexicon import Lexicon

OBAMA = "美國前總統歐巴馬（Barack Obama）今天抵達。"


def test_a_job_names_the_encoding_of_its_files(tmp_path):
    (tmp_path / "a.txt").write_bytes("Президент Обама (Obama) сказал".encode("koi8-r"))
    run_job(Job(files=(str(tmp_path / "a.txt"),), db=str(tmp_path / "a.db"), jobs=1, encoding="koi8-r"))
    with Lexicon(tmp_path / "a.db") as lexicon:
        assert lexicon.lookup("Obama")[0].native == "Обама"


@pytest.fixture
def job_for(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("yinyi.crawler.fetch.pace.RETRY_PAUSE", 0.01)
    caplog.set_level(logging.INFO, "yinyi")

    def make(site, db=str(tmp_path / "test.db"), **settings):
        files = {"exports": (Export(tmp_path / "out.jsonl"),), "report": tmp_path / "report.json"}
        return Job(Plan((site.url,), delay=0), db=db, jobs=1, **files | settings)

    return make


def counts(job):
    entries = map(json.loads, job.exports[0].path.read_text("utf-8").splitlines())
    return {(entry["latin"], entry["native"]): entry["count"] for entry in entries}


def test_only_new_or_changed_text_is_mined_and_a_page_replaces_its_own_evidence(serve, job_for, db):
    site = serve({"/": page("", "/a", "/b"), "/a": page(OBAMA), "/b": page("物理學家愛因斯坦（Einstein）愛拉小提琴。")})
    job = job_for(site, db)
    assert run_job(job).run.mined["documents"] == 3
    assert run_job(job).run.mined["documents"] == 0
    assert counts(job) == {("Obama", "歐巴馬"): 1, ("Einstein", "愛因斯坦"): 1}

    site.pages["/b"] = page("美国前总统奥巴马（Obama）出了新书。")
    assert run_job(replace(job, crawl=replace(job.crawl, revisit="all"))).run.mined["documents"] == 1
    assert counts(job) == {("Obama", "歐巴馬"): 1, ("Obama", "奥巴马"): 1}
    report = json.loads(job.report.read_bytes())
    assert (report["state"], report["pages"]) == ("finished", {"unchanged": 2, "changed": 1})
    assert (report["entries"], report["new_entries"], report["new_variants"]) == (3, 1, 1)  # with Barack Obama
    assert report["top_new_variants"][0]["native"] == "奥巴马"
    assert report["seconds"].keys() == {"crawl", "mine", "count", "export"}


def test_link_texts_pair_up_across_runs(serve, job_for):
    site = serve({"/": '<a href="/city">里斯本</a>', "/en": '<a href="/city">Lisbon</a>', "/city": page("城市")})
    job = job_for(site)
    run_job(job)
    assert counts(job) == {}
    run_job(replace(job, crawl=Plan((f"{site.url}/en",), delay=0)))
    assert list(counts(job)) == [("Lisbon", "里斯本")]


def test_pairs_appear_and_can_be_judged_while_the_crawl_goes_on(serve, job_for, db, monkeypatch):
    def after_a_verdict(_):
        with Lexicon(db) as lexicon:
            give_up = time.monotonic() + 120
            while not (found := lexicon.lookup("Obama")) and time.monotonic() < give_up:
                time.sleep(0.1)
            seen.extend(found)
            with lexicon.reviewing("ann") as step:
                step.decide([found[0].id], "rejected")
        return page("最後一頁")

    monkeypatch.setattr(crawling, "MINING_PAUSE", 0)
    seen = []
    job = job_for(serve({"/": page(OBAMA, "/last"), "/last": after_a_verdict}), db)
    run_job(replace(job, crawl=replace(job.crawl, timeout=150)))
    assert seen
    assert counts(job) == {}


def test_a_time_budget_ends_a_run_cleanly_and_the_next_carries_on(serve, job_for, ten_minutes_later):
    def last(_):
        released.wait(120)
        return page(story(1))

    released = threading.Event()
    job = job_for(serve({"/": page(OBAMA, "/later"), "/later": ten_minutes_later, "/last": last}))
    run = run_job(replace(job, time_budget=500, crawl=replace(job.crawl, timeout=3600))).run
    assert run.state == "finished"
    assert run.note.startswith("The time budget is spent")
    assert job.exports[0].path.exists()
    released.set()
    assert run.pages["new"] + run_job(job).run.pages["new"] == 3


def test_a_job_never_overlaps_itself_but_another_job_may_run(serve, job_for, db):
    def meanwhile(_):
        with pytest.raises(OverlapError) as refusal:
            run_job(job)
        outcomes.extend([refusal.type, run_job(other).run.state, job.report.exists()])
        return page(OBAMA)

    outcomes = []
    job, other = job_for(serve({"/": meanwhile}), db), job_for(serve({"/": page("甲")}), db, report=None)
    run_job(replace(job, crawl=replace(job.crawl, timeout=150)))
    assert outcomes == [OverlapError, "finished", False]


@pytest.mark.parametrize(
    ("home", "said"),
    [
        (
            '<p>Only English, and <a href="http://other.example/">a link</a>.</p>',
            ["no Chinese text", "every link is off-site"],
        ),
        (page(OBAMA, head='<meta name="robots" content="noindex">'), ["the pages are marked noindex"]),
        (page("首頁", "/private/a"), ["no pair was accepted", "the links there are disallowed by robots.txt"]),
    ],
)
def test_an_empty_result_says_why_and_so_does_its_repeat(serve, job_for, caplog, home, said):
    job = job_for(serve({"/": home, "/robots.txt": "User-agent: *\nDisallow: /private/"}))
    for phrases in (said, said[:1]):
        caplog.clear()
        run_job(job)
        warnings = " ".join(record.getMessage() for record in caplog.records if record.levelno == logging.WARNING)
        assert "The lexicon is empty" in warnings
        assert [phrase for phrase in phrases if phrase not in warnings] == []


def test_a_run_that_fetches_nothing_fails_reports_it_and_spares_the_old_export(serve, job_for):
    job = job_for(serve({"/": Answer(status=403)}))
    job.exports[0].path.write_text("kept")
    with pytest.raises(YinyiError, match="no page was fetched: HTTP 403"):
        run_job(job)
    report = json.loads(job.report.read_bytes())
    assert (report["state"], report["pages"]) == ("failed", {"HTTP 403": 1})
    assert latest_runs(open_database(job.db), 1)[0].state == "failed"
    assert job.exports[0].path.read_text() == "kept"


def test_a_database_that_cannot_be_opened_is_reported_without_its_password(serve, job_for, tmp_path):
    pytest.importorskip("psycopg")
    job = job_for(serve({}), f"postgresql://ann:sesame@/names?host={tmp_path}")
    with pytest.raises(YinyiError):
        run_job(job)
    assert json.loads(job.report.read_bytes())["state"] == "failed"
    assert "sesame" not in job.report.read_text("utf-8") + repr(job)


def test_no_password_reaches_a_log_a_report_an_export_or_status(serve, job_for, db, engine, caplog):
    site = serve({"/": page(OBAMA)})
    job = replace(job_for(site, db), crawl=Plan((site.url.replace("//", "//ann:sesame@"),), delay=0))
    run_job(job)
    written = [caplog.text, job.report.read_text("utf-8"), job.exports[0].path.read_text("utf-8")]
    assert "sesame" not in "".join([*written, *Status.of(engine, 3).lines()])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (lambda folder: {"exports": (Export(folder / "out.unknown"),)}, "does not show the format"),
        (lambda folder: {"exports": (Export(folder / "out", "xls"),)}, "unknown format"),
        (lambda folder: {"report": folder / "test.db"}, "already reads or writes"),
        (lambda folder: {"report": folder}, "a folder"),
        (lambda folder: {"files": (str(folder / "absent.txt"),)}, "absent.txt"),
        (lambda folder: {"model": folder / "absent.npz"}, "no such model"),
    ],
)
def test_a_mistake_is_found_before_the_first_request(serve, job_for, tmp_path, settings, message):
    site = serve(news_pages(1))
    with pytest.raises(InputError, match=message):
        run_job(job_for(site, **settings(tmp_path)))
    assert site.log == []


def test_a_script_with_no_main_guard_runs_a_job_on_spawned_workers(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.jsonl").write_text(json.dumps({"text": name + OBAMA, "pad": " " * 3_200_000}))
    (tmp_path / "script.py").write_text("""
import multiprocessing, yinyi
multiprocessing.set_start_method("spawn", force=True)
print(yinyi.run_job(yinyi.Job(files=("a.jsonl", "b.jsonl"), jobs=2), "mine").run.mined["documents"])
""")
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("2\n", "")


def test_a_job_takes_strings_for_its_paths_and_patterns(serve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    site = serve({"/": page("首頁", "/a", "/tag/b"), "*": page(OBAMA)})
    (tmp_path / "a.txt").write_text("總理梅克爾（Merkel）表示。", "utf-8")
    plan = Plan(site.url, exclude="/tag/", delay=0)
    job = Job(plan, files="a.txt", db=tmp_path / "a.db", exports=(Export("out.jsonl"),), report="a.json", jobs=1)
    assert run_job(job).run.pages["new"] == 2
    assert counts(job).keys() == {("Obama", "歐巴馬"), ("Merkel", "梅克爾")}
    (tmp_path / "job.toml").write_text("files = 'a.txt'\njobs = 1")
    assert run_job("job.toml").entries == 1
    with pytest.raises(InputError, match="there is no step 'export'"):
        run_job(job, "export")


def test_a_pair_that_was_verified_before_is_no_new_entry(serve, job_for):
    job = job_for(serve({"/": page(OBAMA)}))
    with Lexicon(job.db, create=True) as lexicon, lexicon.reviewing("ann") as step:
        step.add("Obama", "歐巴馬")
    assert [entry.latin for entry in run_job(job).additions.entries] == ["Barack Obama"]


def test_a_page_that_is_gone_is_not_reported_as_text(serve, job_for):
    site = serve({"/": page("首頁", "/a"), "/a": page(OBAMA)})
    job = job_for(site)
    run_job(job)
    site.pages["/a"] = Answer(status=410)
    run = run_job(replace(job, crawl=replace(job.crawl, revisit="all"), exports=())).run
    assert (+run.mined, run.drops) == ({"gone or moved pages, left with no evidence": 1}, {})


def test_mining_again_with_another_model_is_announced(serve, job_for, caplog):
    job = job_for(serve({"/": page(OBAMA)}))
    run_job(job)
    assert "Another model" not in caplog.text
    with closing(sqlite3.connect(job.db)) as connection, connection:
        connection.execute("UPDATE documents SET mined_with = 'another'")
    run_job(job, "mine")
    assert "Another model mined 1 of the stored pages. Mining them again with the shipped model." in caplog.text


def test_a_copy_of_the_file_holds_the_run_while_others_have_it_open(serve, job_for, tmp_path):
    job = job_for(serve({"/": page(OBAMA)}))
    with Lexicon(job.db, create=True) as held:
        assert len(held) == 0
        run_job(job)
        with Lexicon(shutil.copy(job.db, tmp_path / "copy.db")) as copy:
            assert len(copy) == len(held) > 0


def test_a_report_tells_each_spelling_once(serve, job_for):
    report = run_job(job_for(serve({"/": page(OBAMA)})))
    lead = {"region": None, "native": "川普", "uses": 9, "former": "特朗普", "former_uses": 2}
    report.run.overtakings = [{"latin": "Donald Trump", **lead}, {"latin": "Trump", **lead}]
    text = "\n".join(report.lines())
    assert text.count("歐巴馬") == 1
    assert "took the lead: 1\n  Trump: 川普 (9) overtook 特朗普 (2)\nExported" in text
