"""`python -m tests.db.stored.write` keeps a small database of the current schema. Run it once for each release."""

import gzip
import tempfile
from pathlib import Path

from tests.support.lexicons import entries_of, record_newsroom, reviewing
from yinyi.db.crawl.pages import FetchedPage, store_pages
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.transactions import writing
from yinyi.db.engine.versions import REVISION
from yinyi.db.runs import recorded_run
from yinyi.documents.document import Document

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "stored.db")
    engine = open_database(str(path), create=True)
    with recorded_run(engine, "crawl", "https://www.news.tw/") as run, writing(engine) as connection:
        store_pages(connection, [FetchedPage(Document("https://www.news.tw/a", "總理梅克爾（Merkel）表示。"))], run.id)
    record_newsroom(engine)
    found = entries_of(engine)
    with reviewing(engine) as step:
        step.set_usage(found["Putin", "普丁"].id, "preferred")
        step.decide([found["Blue", "藍"].id], "rejected")
        step.note(step.edit(found["Harris", "賀錦麗"].id, "Kamala Harris", "賀錦麗"), "her own choice")
    engine.dispose()
    Path(__file__).with_name(f"{REVISION}.db.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
