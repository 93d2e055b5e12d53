"""A database that is mined into, in this process."""

import multiprocessing
import sys

import pytest
from sqlalchemy import func, select, text

from tests.support.lexicons import entries_of
from yinyi.db.crawl.pages import FetchedPage, store_pages
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.transactions import writing
from yinyi.db.runs import recorded_run
from yinyi.db.schema import anchors, entries, mentions
from yinyi.jobs.config.job import Job
from yinyi.jobs.steps.mining import mine_job
from yinyi.lexicons.entry import TRUSTED

OBAMA, CLINTON = "美國前總統歐巴馬（Obama）說", "美國前總統柯林頓（Clinton）說"
MERKEL = "德國前總理梅克爾（Merkel）說"


class Place:
    def __init__(self, db):
        self.db = str(db)
        self.engine = open_database(self.db, create=True)

    def mine(self, *files, deadline=None, jobs=1, **options):
        job = Job(files=tuple(map(str, files)), db=self.db, jobs=jobs, **options)
        with recorded_run(self.engine, "mine", job.name) as run:
            mine_job(job, self.engine, run, deadline=deadline)
        return run

    def store(self, *documents):
        with writing(self.engine) as connection:
            store_pages(connection, [FetchedPage(document) for document in documents])

    def counts(self):
        return {pair: entry.count for pair, entry in entries_of(self.engine, TRUSTED).items() if entry.by_sound}

    def names(self):
        return {latin for latin, _ in self.counts()}

    def sources(self):
        """The name and site of each document."""
        with self.engine.connect() as connection:
            return set(connection.execute(text("SELECT name, site FROM documents")))

    def mentions(self):
        with self.engine.connect() as connection:
            return connection.scalar(text("SELECT count(*) FROM mentions WHERE NOT whole_name"))


@pytest.fixture
def place(tmp_path):
    place = Place(tmp_path / "a.db")
    yield place
    place.engine.dispose()


@pytest.fixture
def either_place(db):
    """On SQLite and on PostgreSQL."""
    place = Place(db)
    yield place
    place.engine.dispose()


@pytest.fixture(params=["fork", "spawn"])
def start_method(request):
    """Workers are forked where that is safe, and always spawned on macOS and Windows."""
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method(request.param if sys.platform == "linux" else "spawn", force=True)
    yield
    multiprocessing.set_start_method(before, force=True)


def stored_lexicon(engine):
    """All that mining and pooling work out, which must not depend on who did it or in what order."""
    varying = ("run_id", "added_at", "changed_at")
    with engine.connect() as connection:
        found = connection.execute(select(*(column for column in entries.c if column.name not in varying)))
        sentences = connection.execute(select(*mentions.c["entry_id", "document_id", "context"]))
        links = connection.execute(select(anchors.c.text, func.sum(anchors.c.uses)).group_by(anchors.c.text))
        return sorted(found), sorted(sentences), sorted(links)
