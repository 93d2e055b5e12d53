import json
from pathlib import Path

import pytest
from sqlalchemy import func, select

import yinyi
from tests.support.archives import response_record
from tests.support.lexicons import entries_of, reviewing
from tests.support.mining import CLINTON, MERKEL, OBAMA
from tests.support.sites import page
from yinyi.db import schema
from yinyi.db.runs import latest_runs


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes/old").mkdir(parents=True)
    Path("notes/a.txt").write_text(OBAMA)
    Path("notes/old/b.txt").write_text(CLINTON)
    urls = {"http://www.news.example/world/1": "今天" + OBAMA, "https://news.example/worlds": MERKEL}
    Path("news.jsonl").write_text("\n".join(json.dumps({"url": url, "text": text}) for url, text in urls.items()))


def by_name(place):
    return {latin: count for (latin, _), count in place.counts().items()}


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ("notes/old/b.txt", {"Obama": 2, "Merkel": 1}),
        ("./notes/", {"Obama": 1, "Merkel": 1}),
        ("notes/*.txt", {"Obama": 1, "Clinton": 1, "Merkel": 1}),
        ("old", {"Obama": 2, "Merkel": 1}),
        ("NEWS.example", {"Obama": 1, "Clinton": 1}),
        ("https://news.example/", {"Obama": 1, "Clinton": 1}),
        ("https://news.example/world", {"Obama": 1, "Clinton": 1, "Merkel": 1}),
    ],
)
def test_forgetting_undoes_mining_and_mining_undoes_forgetting(either_place, source, left):
    place = either_place
    place.mine("notes", "news.jsonl")
    before = entries_of(place.engine)
    planned = yinyi.forget(source, db=place.db, dry_run=True)
    assert (entries_of(place.engine), len(latest_runs(place.engine, 9))) == (before, 1)
    assert yinyi.forget(source, db=place.db) == planned
    assert by_name(place) == left
    assert planned.entries == len(before) - len(entries_of(place.engine))
    place.mine("notes", "news.jsonl")
    assert entries_of(place.engine) == before


def test_verdicts_stay_and_nothing_else_does(place):
    place.mine("notes", "news.jsonl")
    with reviewing(place.engine) as step:
        step.note(step.add("Clinton", "柯林頓"), "Bill")
    yinyi.forget(".", db=place.db)
    assert [(each.status, each.count, each.note) for each in entries_of(place.engine).values()] == [
        ("verified", 0, "Bill")
    ]
    with place.engine.connect() as connection:
        for table in (schema.files, schema.shards, schema.documents, schema.mentions, schema.stale):
            assert connection.scalar(select(func.count()).select_from(table)) == 0


def test_a_forgotten_site_s_uses_stay_away_until_its_file_is_mined_again(place):
    def uses():
        yinyi.run_job(yinyi.Job(db=place.db, jobs=1), "count")
        return entries_of(place.engine)["Obama", "歐巴馬"].uses

    place.mine("notes", "news.jsonl")
    assert uses() == 2
    yinyi.forget("news.example", db=place.db)
    assert uses() == 1
    place.mine("news.jsonl")
    assert uses() == 2


def test_a_mistyped_source_forgets_nothing(place):
    place.mine("notes")
    for sources in (["notes", "note"], [], [""]):
        with pytest.raises(yinyi.InputError, match=r"note: no file|name the files"):
            yinyi.forget(sources, db=place.db)
    assert place.names() == {"Obama", "Clinton"}


def test_missing_takes_deleted_files_but_not_renamed_ones(either_place):
    place = either_place
    place.mine("notes", "news.jsonl")
    Path("notes/a.txt").rename("notes/renamed.txt")
    Path("notes/old/b.txt").unlink()
    Path("news.jsonl").unlink()
    assert yinyi.forget("notes", db=place.db, missing=True).files == [str(Path("notes/old/b.txt").absolute())]
    assert by_name(place) == {"Obama": 2, "Merkel": 1}
    yinyi.forget(db=place.db, missing=True)
    assert by_name(place) == {"Obama": 1}


def test_another_machine_s_files_are_not_missing(postgresql, monkeypatch):
    job = yinyi.Job(files=("notes",), db=postgresql.new_database(), jobs=1)
    yinyi.run_job(job, "mine")
    Path("notes/a.txt").unlink()
    monkeypatch.setattr("socket.gethostname", lambda: "another")
    assert yinyi.forget(db=job.db, missing=True).files == []


def test_a_site_in_an_archive_takes_its_link_texts_along(either_place):
    links = {"a": "Robinson", "b": "羅賓遜", "c": "羅賓遜"}
    Path("a.warc").write_bytes(
        b"".join(
            response_record(f"http://{host}.example/", f'<a href="//who.example/">{text}</a>人物'.encode())
            for host, text in links.items()
        )
    )
    either_place.mine("a.warc")
    for site, left in (("b.example", {"Robinson"}), ("c.example", set())):
        yinyi.forget(site, db=either_place.db)
        assert either_place.names() == left
    either_place.mine("a.warc")
    assert either_place.names() == {"Robinson"}


def test_crawled_pages_are_forgotten_and_come_back_with_the_next_crawl(serve, place):
    site = serve({"/": page(OBAMA, "/a", "/b"), "/a": page(CLINTON), "/b": page(MERKEL)})

    def run(**options):
        plan = yinyi.Plan((site.url,), delay=0, revisit="all", **options)
        yinyi.run_job(yinyi.Job(plan, db=place.db, jobs=1))

    run()
    assert yinyi.forget(site.url.rstrip("/") + "/a", db=place.db).pages == 1
    assert place.names() == {"Obama", "Merkel"}
    run(exclude=("/b$",))
    assert place.names() == {"Obama", "Clinton", "Merkel"}
    yinyi.forget(db=place.db, missing=True)
    assert place.names() == {"Obama", "Clinton"}


def test_the_command_says_what_it_would_forget(place, cli):
    place.mine("notes")
    said = cli("forget", "notes/old", "--dry-run", "--db", place.db).stdout
    assert said.startswith("Would forget:\n         1  file\n")
    assert said.endswith("notes/old/b.txt\n")
