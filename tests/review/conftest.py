import itertools
from contextlib import ExitStack, closing

import pytest

from yinyi.db.identity import entry_id
from yinyi.lexicons.entry import public_id
from yinyi.review.app import create_app
from yinyi.review.database import Database
from yinyi.review.sounds import Sounds

_keys = itertools.count()


class Api:
    """Calls the application as the page does."""

    def __init__(self, app):
        self.app, self.client = app, app.test_client()

    def __call__(self, name, status=200, **fields):
        response = self.client.post(f"/api/{name}", json={"reviewer": "ann", **fields})
        assert response.status_code == status, response.text
        return response.json

    def act(self, kind, pair=None, **fields):
        """`pair` is such as "Obama 歐巴馬"."""
        return self("act", **{"kind": kind, "key": f"key-{next(_keys)}", "id": pair and self.id(pair), **fields})

    def card(self, pair):
        return self("card", id=self.id(pair))

    def now(self):
        """What a page that reads a pair now gives as `seen`."""
        return self("count")["as_of"]

    def conflicts(self, reviewer="ann"):
        found = self("conflicts", reviewer=reviewer)
        return [
            tuple(f"{each[side]['reviewer']} {each[side]['aspect']}" for side in ("later", "earlier")) for each in found
        ]

    def queue(self, tab="one", count=50, held=(), reviewer="ann", **filter):
        return self("queue", tab=tab, count=count, held=list(map(self.id, held)), reviewer=reviewer, filter=filter)

    def browse(self, **filter):
        return self.pairs(self("browse", filter={"status": "all", **filter})["rows"])

    @staticmethod
    def id(pair):
        return public_id(entry_id("zh", *pair.rsplit(" ", 1)))

    @staticmethod
    def pairs(rows):
        return [f"{row['latin']} {row['native']}" for row in rows]


@pytest.fixture
def app_on():
    """The application, with a stand-in for the miner so that its tests depend on no model."""

    def one_syllable(latin, native, language):
        return Sounds([(latin.lower(), native)], "foreign", None, None, [])

    with ExitStack() as databases:
        yield lambda source, **settings: create_app(
            databases.enter_context(closing(Database(source))), one_syllable, **settings
        )


@pytest.fixture
def api(app_on, engine):
    return Api(app_on(engine))


@pytest.fixture
def api_class():
    return Api
