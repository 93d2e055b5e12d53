import datetime

import pytest

from yinyi.db.crawl import pages
from yinyi.db.crawl.pages import FetchedPage, count_unmined, forget_pages, mark_mined, store_pages, unmined_pages
from yinyi.db.engine.transactions import writing
from yinyi.db.lexicon.anchors import bilingual_targets, link_texts
from yinyi.db.lexicon.provenance import file_provenance, url_provenance
from yinyi.documents.document import Anchor, Document


def page(number, text="歐巴馬（Obama）", anchors=(), **details):
    url = f"https://example.tw/{number}"
    return FetchedPage(Document(url, text, url, datetime.date(2020, 1, 2), tuple(anchors)), **details)


def store(engine, *fetched):
    with writing(engine) as connection:
        return store_pages(connection, fetched)


def mine_all(engine, model):
    texts = []
    for batch in unmined_pages(engine, model):
        texts += [document.text for document in batch.documents()]
        with writing(engine) as connection:
            mark_mined(connection, batch, model)
    return sorted(texts)


def test_only_new_and_changed_pages_wait_to_be_mined(engine):
    assert store(engine, page(1, "一"), page(2, "二")) == ["new", "new"]
    assert mine_all(engine, "a") == ["一", "二"]
    assert store(engine, page(1, "一"), page(2, "貳"), page(3, "三")) == ["unchanged", "changed", "new"]
    assert mine_all(engine, "a") == ["三", "貳"]
    assert mine_all(engine, "a") == []
    with engine.connect() as connection:
        assert count_unmined(connection, "b") == 3


def test_a_page_that_changes_while_it_is_mined_stays_unmined(engine):
    store(engine, page(1, "old"))
    [batch] = unmined_pages(engine, "a")
    store(engine, page(1, "new"))
    with writing(engine) as connection:
        assert mark_mined(connection, batch, "a") == []
    assert mine_all(engine, "a") == ["new"]


def test_batches_are_cut_by_size_and_miss_no_page(engine, monkeypatch):
    monkeypatch.setattr(pages, "BATCH_BYTES", 30)
    store(engine, *(page(number, f"page {number:02}") for number in range(11)))
    assert max(map(len, unmined_pages(engine, "a"))) == 2
    assert mine_all(engine, "a") == [f"page {number:02}" for number in range(11)]


def test_a_page_replaces_its_own_anchors(engine):
    target = "https://example.org/obama"
    store(engine, page(1, anchors=[Anchor(target, "Obama"), Anchor(target, "12")]))
    store(engine, page(2, anchors=[Anchor(target, "奧巴馬")]))
    store(engine, page(2, anchors=[Anchor(target, "歐巴馬\0")]))
    with writing(engine) as connection:
        assert link_texts(connection, bilingual_targets(connection)) == {target: ["Obama", "歐巴馬\ufffd"]}
        forget_pages(connection, [page(1).url])
        assert bilingual_targets(connection) == []


@pytest.mark.parametrize(
    ("url", "site", "region"),
    [
        ("https://www.cna.com.tw/news/1", "cna.com.tw", "tw"),
        ("https://user:secret@HK.News.example.com:8443/", "hk.news.example.com", "hk"),
        ("https://zh.wikipedia.org/zh-hk/巴黎", "zh.wikipedia.org", "hk"),
        ("https://my.example.com/my/", "my.example.com", None),
        ("http://[::1]:80", "[::1]", None),
    ],
)
def test_an_address_gives_site_and_region(url, site, region):
    assert url_provenance(url) == (site, region)


def test_a_file_name_gives_site_and_region():
    assert file_provenance("/data/news-tw-cna.jsonl.gz", "17") == ("news-tw-cna", "tw")
    assert file_provenance("/data/my-notes/1.txt", "my-notes/1.txt") == ("my-notes", None)


def test_a_link_text_lasts_until_its_last_page_drops_it(engine):
    menu = [Anchor(f"https://example.org/{number}", text) for number in range(60) for text in ("Home", "首頁")]
    store(engine, *(page(number, anchors=menu) for number in range(3)))
    for number, left in [(0, 60), (0, 60), (1, 60), (2, 0)]:
        store(engine, page(number, anchors=menu[::2]))
        with engine.connect() as connection:
            assert len(bilingual_targets(connection)) == left
