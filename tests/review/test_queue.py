from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.lexicons import entries_of, mention, record
from yinyi.review import queue


def numbered(count, first=0, score=0.9):
    return [mention(f"Name{number}", chr(0x5000 + 2 * number) * 2, score) for number in range(first, first + count)]


@pytest.mark.parametrize(
    ("order", "first"),
    [
        ("doubt", {"Blue 藍"}),
        ("frequency", {"Trump 特朗普"}),
        ("newness", {"Trump 特朗普", "Obama 欧巴马", "Wałęsa 瓦文萨"}),
    ],
)
def test_order(newsroom, api, order, first):
    assert set(api.pairs(api.queue(order=order, count=len(first))["rows"])) == first


def test_ordinary_words_wait_until_the_names_are_done(engine, api):
    word = mention("logic", "邏輯", 0.5)._replace(type="term")
    record(engine, [word, mention("Obama", "歐巴馬", 0.99), mention("Blue", "藍", 0.4)])
    assert api.pairs(api.queue()["rows"]) == ["Blue 藍", "Obama 歐巴馬", "logic 邏輯"]


def test_judged_pairs_make_no_queue(api):
    assert "cannot be verified" in api("queue", 400, tab="one", count=1, filter={"status": "verified"})["error"]


def test_tabs_get_different_pairs_until_one_lets_go(engine, api):
    record(engine, numbered(5))
    one, two = api.queue("one", 3), api.queue("two", 3)
    assert (len(one["rows"]), len(two["rows"]), two["elsewhere"]) == (3, 2, 3)
    api.queue("one", 0)
    assert api.queue("two", 3, held=api.pairs(two["rows"]))["rows"] == one["rows"]


def test_pairs_of_a_quiet_tab_go_to_another_and_the_first_is_told(engine, api, monkeypatch):
    record(engine, numbered(2))
    with monkeypatch.context() as patch:
        patch.setattr(queue, "LEASE_SECONDS", -1)
        held = api.pairs(api.queue("one")["rows"])
    assert api.pairs(api.queue("two", 1)["rows"]) == held[:1]
    assert api.pairs(api.queue("one", 0, held=held)["taken"]) == held[:1]


def test_leases_outlast_an_outage_but_not_for_long(engine, api, monkeypatch):
    record(engine, numbered(2))
    api.queue("one")
    started = queue._now()
    for seconds, dealt in [(600, 0), (660, 0), (720, 2)]:
        monkeypatch.setattr(queue, "_now", lambda seconds=seconds: started + seconds * 10**6)
        assert len(api.queue("two")["rows"]) == dealt, seconds


@pytest.mark.parametrize(("action", "undoing"), [("verdict", "undo"), ("skip", "unskip")])
def test_an_undo_takes_its_pair_back(engine, api, action, undoing):
    record(engine, [mention("Obama", "歐巴馬")])
    api.queue("one")
    api.act(action, "Obama 歐巴馬", verdict="verified", key="first")
    api.queue("one")
    api.act(undoing, "Obama 歐巴馬", of="first", tab="one")
    assert api.queue("two", reviewer="bob")["rows"] == []
    assert api.queue("one", held=["Obama 歐巴馬"])["taken"] == []


@pytest.mark.parametrize("status", ["open", "mined"])
def test_a_skipped_pair_leaves_only_that_reviewers_queue(engine, api, status):
    record(engine, [mention("Obama", "歐巴馬")])
    api.act("skip", "Obama 歐巴馬")
    assert api.queue(status=status)["rows"] == []
    assert api.browse(status="skipped") == ["Obama 歐巴馬"]
    assert len(api.queue(status=status, reviewer="bob")["rows"]) == 1
    api.act("unskip", "Obama 歐巴馬")
    assert len(api.queue(status=status)["rows"]) == 1


def test_reviewers_and_a_crawl_at_once_judge_every_pair_once(engine, api):
    record(engine, numbered(12))

    def review(name):
        own, judged = type(api)(api.app), []
        while True:
            finished = crawl.done()
            batch = own.pairs(own.queue(name, 3, reviewer=name)["rows"])
            for pair in batch:
                own.act("verdict", pair, verdict="verified", reviewer=name)
            judged += batch
            if finished and not batch:
                return judged

    with ThreadPoolExecutor(4) as threads:
        crawl = threads.submit(lambda: [record(engine, numbered(6, first, 0.6)) for first in (12, 18, 24)])
        judged = [pair for each in threads.map(review, ["ann", "bob", "cai"]) for pair in each]
    crawl.result()
    assert len(judged) == len(set(judged)) == len(entries_of(engine, ("verified",))) == 30
