"""Lexicons made from mentions that are written by hand, so that no test of them depends on a model."""

import datetime
import io
import itertools
from contextlib import contextmanager

import pytest
from sqlalchemy import update

from yinyi.db.engine.transactions import writing
from yinyi.db.lexicon.shards import ShardKey
from yinyi.db.schema import entries
from yinyi.documents.document import Document
from yinyi.lexicons.build.evidence import pack_evidence
from yinyi.lexicons.build.recorder import Recorder
from yinyi.lexicons.entry import STATUSES, read_entries, select_entries
from yinyi.lexicons.exports.export import write_export
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.verdicts.steps import latest_step, stepping, undo
from yinyi.mining.mention import Mention

_numbers = itertools.count()


def mention(latin, native, score=0.95, *, context=None, origin="foreign", term=None, parts=(), language="zh"):
    """In a passage of its own unless a context is given. `{}` in the context stands for a number that makes it so."""
    context = (context or f"第{{}}篇：{native}（{term or latin}）表示。").replace("{}", str(next(_numbers)))
    starts = context.find(latin), context.find(native)
    return Mention("", latin, native, score, origin, context, *starts, term or latin, tuple(parts), language)


def glossed(latin, native, whole_latin, whole_native, kind="sound", type="person"):
    """A pair by sound, and the whole name that it stands in, from one sentence."""
    context = f"第{next(_numbers)}篇：{whole_native}（{whole_latin}）表示。"
    whole = mention(whole_latin, whole_native, context=context)._replace(kind=kind, type=type, whole_name=True)
    return [mention(latin, native, context=context, term=whole_latin)._replace(type=type), whole]


def seen(times, *pair, **details):
    return [mention(*pair, **details) for _ in range(times)]


def record(engine, mentions, *, site="example.org", date="2020-01-02", file=None, model="test", run_id=None):
    """Store each mention, or list of them, as a document of one file. A `file` that comes again is replaced."""
    day = datetime.date.fromisoformat(date)
    documents = [Document(f"doc-{n}", "", f"https://{site}/{n}", day) for n in range(len(mentions))]
    version = str(next(_numbers))
    key = ShardKey(file or f"file-{version}", version, "all", model)
    with Recorder(engine, model, run_id) as recorder:
        found = [each if isinstance(each, list) else [each] for each in mentions]
        recorder.record_shards([(key, pack_evidence(documents, found).documents)])
        recorder.retire_shards([key])


@contextmanager
def reviewing(engine, reviewer="ann", kind="single"):
    with writing(engine) as connection, stepping(connection, reviewer, kind) as step:
        yield step


def undo_latest(engine, reviewer="ann"):
    with writing(engine) as connection:
        step = latest_step(connection, reviewer)
        return step and undo(connection, step, reviewer)


def entries_of(engine, statuses=STATUSES, **filters):
    """By (latin, native)."""
    with engine.connect() as connection:
        found = read_entries(connection, select_entries(Selection(statuses, **filters).condition()))
    return {(entry.latin, entry.native): entry for entry in found}


def exported(engine, format, selection=None, **layout):
    write_export(engine, file := io.BytesIO(), format, selection, Layout(**layout))
    return file.getvalue().decode()


@pytest.fixture
def newsroom(engine):
    record_newsroom(engine)
    return engine


def record_newsroom(engine):
    """A small lexicon with variants on both sides, both scripts, and an entry of each status."""
    whole = mention("Barack Obama", "巴拉克·歐巴馬", parts=[("Barack", "巴拉克"), ("Obama", "歐巴馬")])
    taiwan = [
        whole,
        *seen(3, "Obama", "歐巴馬", term="Barack Obama"),
        *seen(5, "Trump", "川普"),
        *seen(4, "Putin", "蒲亭"),
        *seen(2, "Putin", "普丁"),
        *seen(2, "Zhongli", "中壢", origin="mandarin"),
        *seen(3, "Harris", "賀錦麗", 0.01, origin="unmatched"),
        mention("Blue", "藍", 0.3),
    ]
    record(engine, taiwan, site="www.news.tw", date="2020-01-02", run_id=1)
    mainland = [*seen(6, "Trump", "特朗普"), mention("Obama", "欧巴马"), mention("Wałęsa", "瓦文萨")]
    record(engine, mainland, site="news.cn", date="2022-03-04", run_id=2)
    with writing(engine) as connection:  # Counting uses is what suggests pairs.
        suggested = {"mined_status": "suggested", "status": "suggested"}
        connection.execute(update(entries).where(entries.c.latin == "Harris").values(suggested))
