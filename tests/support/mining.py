"""A database that is mined into, in this process."""

import pytest
from sqlalchemy import text

from tests.support.lexicons import entries_of
from yinyi.db.crawl.pages import FetchedPage, store_pages
from yinyi.db.engine.connection import open_database
from yinyi.db.engine.transactions import writing
from yinyi.db.runs import recorded_run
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
