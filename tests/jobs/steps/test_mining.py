import gzip
import io
import sys
import time

import pytest

from tests.support.archives import PAIRS, news_lines, response_record, wat_record
from tests.support.mining import CLINTON, OBAMA, Place
from yinyi.documents.document import Anchor, Document
from yinyi.errors import InputError
from yinyi.lexicons.build.recorder import Recorder
from yinyi.mining.miner import Miner


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "news.jsonl"
    path.write_bytes(b"".join(news_lines(500, filler=16_000)))
    return path


def test_only_new_and_changed_files_are_mined(place, tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "a.txt").write_text(OBAMA)
    (folder / "copy.txt").write_text(OBAMA)
    (folder / "b.txt").write_text("今天" + CLINTON)
    assert place.mine(folder).mined["documents"] == 2
    assert place.mine(folder).mined["documents"] == 0
    assert place.counts() == {("Obama", "歐巴馬"): 1, ("Clinton", "柯林頓"): 1}

    (folder / "b.txt").write_text("昨天，" + OBAMA + "了很多話")
    (folder / "a.txt").write_text("沒有名字")
    assert place.mine(folder).mined["documents"] == 2
    assert place.counts() == {("Obama", "歐巴馬"): 2}


def test_any_number_of_workers_gives_the_same_lexicon_and_the_same_shards(place, tmp_path, large, start_method):
    other = Place(tmp_path / "b.db")
    place.mine(large)
    other.mine(large, jobs=2)
    assert place.counts() == other.counts()
    assert set(place.counts()) == set(PAIRS)
    assert place.mentions() == other.mentions() == 500
    assert place.mine(large, jobs=2).mined["documents"] == 0


def test_a_stopped_run_is_resumed(place, large, monkeypatch):
    record, calls = Recorder.record_shards, []

    def stop_at_the_third(self, mined):
        calls.append(mined)
        if len(calls) == 3:
            raise KeyboardInterrupt
        record(self, mined)

    monkeypatch.setattr(Recorder, "record_shards", stop_at_the_third)
    with pytest.raises(KeyboardInterrupt):
        place.mine(large)
    done = place.mentions()
    assert 0 < done < 500
    assert place.mine(large).mined["documents"] == 500 - done
    assert place.mentions() == 500


def test_old_evidence_stays_until_its_changed_file_is_mined(place, tmp_path):
    (tmp_path / "a.txt").write_text(OBAMA)
    place.mine(tmp_path / "a.txt")
    (tmp_path / "a.txt").write_text(CLINTON)
    assert place.mine(tmp_path / "a.txt", deadline=time.monotonic()).mined["documents"] == 0
    assert set(place.counts()) == {("Obama", "歐巴馬")}


def test_standard_input_adds_to_what_it_gave_before(place, monkeypatch):
    for sentence, documents in ((OBAMA, 1), (CLINTON, 1), (OBAMA, 0)):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(sentence.encode())))
        assert place.mine("-").mined["documents"] == documents
    assert place.mentions() == 2


def test_stored_pages_are_mined_when_new_changed_or_mined_another_way(place):
    place.store(Document("http://a/1", OBAMA, "http://a/1"), Document("http://a/2", "字", "http://a/2"))
    assert [place.mine().mined["documents"] for _ in range(2)] == [2, 0]
    place.store(Document("http://a/1", CLINTON, "http://a/1"))
    assert place.mine().mined["documents"] == 1
    assert place.mine(language="zh").mined["documents"] == 2
    assert place.counts() == {("Clinton", "柯林頓"): 1}


def test_link_texts_pair_across_runs_and_kinds_of_input(place, tmp_path):
    place.store(Document("http://a/", "", "http://a/", anchors=(Anchor("http://who.example/1", "Robinson"),)))
    (tmp_path / "a.wat").write_bytes(
        wat_record("http://b/", [("//who.example/1", "羅賓遜"), ("//who.example/2", "Anderson")])
    )
    (tmp_path / "a.html").write_text('<a href="http://WHO.example/2">安德森</a>')
    (tmp_path / "a.warc").write_bytes(response_record("http://who.example/", b"<a href=1>Home</a>"))
    place.mine()
    assert not place.counts()
    for name in ("a.wat", "a.html", "a.warc"):
        place.mine(tmp_path / name)
    assert set(place.counts()) == {("Robinson", "羅賓遜"), ("Anderson", "安德森")}


def test_bad_files_are_counted_and_the_run_goes_on(place, tmp_path):
    files = {
        "binary.html": bytes(range(256)) * 9,
        "nested.html": b"<div>" * 100_000,
        "word.txt": f"歐巴馬（O{'a' * 1_000_000}）".encode(),
        "bomb.txt.gz": gzip.compress(b"a" * (16 << 20)) * 100,
        "nul.html": f"<meta charset=utf-8><p>\0{OBAMA}\0".encode() + b"\xff",
    }
    (tmp_path / "in").mkdir()
    for name, content in files.items():
        (tmp_path / "in" / name).write_bytes(content)
    drops = place.mine(tmp_path / "in").drops
    assert [drops[reason] for reason in ("not text", "tags nested too deeply", "inflates over 500 times")] == [1, 1, 1]
    assert set(place.counts()) == {("Obama", "歐巴馬")}
    place.mine(tmp_path / "in")
    with pytest.raises(InputError, match="not text"):
        place.mine(tmp_path / "in/binary.html")


def test_a_document_that_breaks_the_miner_costs_only_itself(place, tmp_path, monkeypatch):
    mine = Miner.mine
    monkeypatch.setattr(
        Miner,
        "mine",
        lambda self, found, language: mine(self, found, language) if all(d.id != "doc-3" for d in found) else [][0],
    )
    (tmp_path / "a.jsonl").write_bytes(b"".join(news_lines(10)))
    assert place.mine(tmp_path / "a.jsonl").drops["documents on which the miner failed"] == 1
    assert place.mentions() == 9
