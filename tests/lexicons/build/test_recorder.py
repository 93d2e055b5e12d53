from tests.support.lexicons import entries_of, mention, record, seen
from yinyi.db.crawl.pages import FetchedPage, store_pages, unmined_pages
from yinyi.db.engine.transactions import writing
from yinyi.db.lexicon.shards import ShardKey
from yinyi.documents.document import Anchor, Document
from yinyi.lexicons.build.evidence import pack_evidence
from yinyi.lexicons.build.recorder import Recorder, record_alignment
from yinyi.lexicons.query.summary import run_additions


def counts(engine):
    return {entry.latin: entry.count for entry in entries_of(engine).values()}


def store(engine, url, text="", anchors=()):
    with writing(engine) as connection:
        store_pages(connection, [FetchedPage(Document(url, text, url, anchors=tuple(anchors)))])


def test_a_shard_is_recorded_once_and_the_next_run_pools_what_a_killed_one_left(engine):
    def shard(times):
        evidence = pack_evidence([Document("a", "")], [seen(times, "Kent", "肯特")])
        return ShardKey("news", "hash", "all", "test"), evidence.documents

    Recorder(engine, "test").record_shards([shard(2)])
    assert not counts(engine)
    with Recorder(engine, "test") as recorder:
        recorder.record_shards([shard(5)])
    assert counts(engine) == {"Kent": 2}


def test_a_changed_page_replaces_its_own_evidence(engine):
    for text, found in [("old", seen(2, "Kent", "肯特")), ("new", [mention("Kent", "肯特"), mention("Lyon", "里昂")])]:
        store(engine, "https://example.org/", text)
        with Recorder(engine, "test") as recorder:
            for batch in unmined_pages(engine, "test"):
                recorder.record_pages(batch, pack_evidence(batch.documents(), [found]))
    assert counts(engine) == {"Kent": 1, "Lyon": 1}


def test_link_texts_are_mined_when_they_meet_and_dropped_when_they_part(engine):
    asked, target = [], "https://example.org/kent"

    def mine(texts):
        asked.append(texts)
        return [mention("Kent", "肯特")._replace(doc=url) for url in texts]

    for page, text, expected in [("en", "Kent", {}), ("zh", "肯特", {"Kent": 1}), ("en", "Kent", {"Kent": 1})]:
        store(engine, f"https://example.org/{page}", anchors=[Anchor(url=target, text=text)])
        with Recorder(engine, "test") as recorder:
            recorder.record_anchors(mine)
        assert counts(engine) == expected
    store(engine, "https://example.org/zh")
    with Recorder(engine, "test") as recorder:
        recorder.record_anchors(mine)
    assert (counts(engine), asked) == ({}, [{target: ["Kent", "肯特"]}])


def test_aligning_the_same_corpora_again_replaces_their_pairs(engine):
    for latin, native in [("Obama", "Обама"), ("Putin", "Путин")]:
        record_alignment(engine, "en ru", "test", [(Document("1", ""), [mention(latin, native, language="ru")])])
    assert counts(engine) == {"Putin": 1}


def test_text_that_a_database_refuses_is_stored_in_place(engine):
    record(engine, [mention("Kent", "肯特", context="\0\ud800肯特（Kent）")])
    assert counts(engine) == {"Kent": 1}


def test_a_run_knows_its_new_entries_and_which_are_variants(newsroom):
    with newsroom.connect() as connection:
        added = run_additions(connection, 2)
    assert {entry.native for entry in added.entries} == {"特朗普", "欧巴马", "瓦文萨"}
    assert [entry.native for entry in added.variants] == ["特朗普"]
