"""No secret in an address reaches anything that is shown or exported."""

import gzip
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from tests.support.sites import Answer, page
from yinyi import Lexicon
from yinyi.db.crawl.frontier import places_at
from yinyi.db.crawl.schema import metadata

SECRET = "sesame"
OBAMA, MERKEL = "美國前總統歐巴馬（Obama）今天抵達台北。", "德國總理梅克爾（Merkel）今天表示。"


def unpacked(path):
    if path.suffix != ".xlsx":
        return path.read_text("utf-8")
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as book:
        return "".join(book.read(name).decode() for name in book.namelist())


def rows_with_secrets(engine):
    """The review page and every export are made from these rows."""
    with engine.connect() as connection:
        tables = [table for table in metadata.tables.values() if table.name != "frontier"]
        return [row for table in tables for row in connection.execute(select(table)) if SECRET in repr(tuple(row))]


def test_secrets_of_seeds_links_inputs_and_records_are_used_and_never_shown(serve, cli, tmp_path):
    quoting = f"據 https://api.example/v1?api_key={SECRET}&id=7 報導，{MERKEL}"
    record = {"url": f"https://ann:{SECRET}@news.example/a?id=7&token={SECRET}", "text": quoting}
    links = "".join(f'<a href="/p?access_token={SECRET}">{text}</a> ' for text in ("布希", "Bush"))
    dead = (f"/dead?key={SECRET}", f"/a.jpg?sig={SECRET}")
    site = serve(
        {
            f"/?api_key=seed-{SECRET}": page(OBAMA + links, *dead),
            f"/p?access_token={SECRET}": page("俄羅斯總統普丁（Putin）在莫斯科主持閱兵。"),
            f"/records.jsonl?api_key={SECRET}": Answer(json.dumps(record) + "\n{broken\n"),
        }
    )
    records = f"{site.url}/records.jsonl?api_key={SECRET}"
    (tmp_path / "job.toml").write_text(
        f"seeds = '{site.url}/?api_key=seed-{SECRET}'\nfiles = '{records}'\ndelay = 0\njobs = 1\nreport = 'out/r'\n"
        + "".join(f"[[export]]\npath = 'out/a.{kind}'\nevidence = true\n" for kind in ("xlsx", "jsonl", "tsv"))
    )
    calls = [
        cli("run", "job.toml"),
        cli("extract", records, "--format", "jsonl", "--jobs", 1),
        cli("crawl", f"{site.url}/absent?api_key=seed-{SECRET}", "--delay", 0, "--db", "other.db", status=1),
        cli("mine", f"{site.url}/absent.txt?api_key={SECRET}", status=2),
    ]
    shown = [call.stdout + call.stderr for call in calls] + [unpacked(path) for path in (tmp_path / "out").iterdir()]
    assert [text for text in shown if SECRET in text] == []
    exported = unpacked(tmp_path / "out/a.tsv")
    assert all(part in exported for part in ("Obama", "Putin", "Bush", "https://news.example/a?id=7"))
    with Lexicon(tmp_path / "yinyi.db") as lexicon:
        assert rows_with_secrets(lexicon.engine) == []
    assert not any(f"seed-{SECRET}".encode() in path.read_bytes() for path in tmp_path.glob("*.db*"))


def test_an_older_database_loses_its_secrets_and_asks_again_for_its_lost_pages(tmp_path):
    path, lost = tmp_path / "old.db", "https://www.news.tw/lost"
    path.write_bytes(gzip.decompress((Path(__file__).parents[1] / "db/stored/0001.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        query = f"?api_key={SECRET}"
        old.execute("UPDATE documents SET name = name || :query, url = url || :query", {"query": query})
        counts = json.dumps({"examples": {"HTTP 404": f"https://ann:{SECRET}@a.tw/"}})
        old.execute(
            "UPDATE runs SET job = job || ?, note = 'failed (https://a.tw/' || ?, counts = ?", (query, query, counts)
        )
        old.execute("INSERT INTO anchors VALUES (1, 1, 1, ?, 'Bush', 1)", (f"https://a.tw/{query}",))
        for url in (lost, kept := f"https://www.news.tw/a{query}"):
            old.execute(
                "INSERT INTO frontier VALUES (?, 'news.tw', 1, 1, 'page', 0, 9, 1, 1, 'unchanged', 'tag', NULL)", (url,)
            )
    with Lexicon(path) as lexicon, lexicon.engine.connect() as connection:
        assert rows_with_secrets(lexicon.engine) == []
        assert lexicon.lookup("putin")
        assert {url: place.etag for url, place in places_at(connection, [lost, kept]).items()} == {
            lost: None,
            kept: "tag",
        }
