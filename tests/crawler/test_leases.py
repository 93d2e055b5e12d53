from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from tests.support.sites import page
from yinyi.crawler import spider
from yinyi.db.engine.locks import holding_locks


def test_crawlers_share_a_frontier_and_each_host_keeps_its_delay(serve, crawl, db, engine, monkeypatch):
    monkeypatch.setattr(spider, "TURN", 0.1)
    monkeypatch.setattr(spider, "HOSTS_AT_ONCE", 1)
    sites = [serve({"/": page("首頁", *"abcdefgh"), "*": lambda asked: page(asked.path)}) for _ in range(3)]
    with ThreadPoolExecutor() as pool:
        crawlers = [pool.submit(crawl, *(site.url for site in sites), db=db, delay=0.04) for _ in range(2)]
    fetched = [crawler.result().pages["new"] for crawler in crawlers]
    assert sum(fetched) == 27
    assert all(fetched)
    for site in sites:
        assert len(site.paths(200)) == 9
        assert min(later.time - earlier.time for earlier, later in pairwise(site.log)) >= 0.039


def test_a_leased_host_is_not_asked_until_it_is_free(serve, crawl, db, engine, ten_minutes_later):
    held, free = serve({"/": page("甲")}), serve({"/": page("乙", "/later"), "/later": ten_minutes_later})
    with holding_locks(engine) as locks:
        assert locks.acquire(f"host {held.url.removeprefix('http://')}")
        assert crawl(held.url, free.url, db=db, time_budget=500, timeout=3600).pages["new"]
        assert held.log == []
    crawl(held.url, free.url, db=db)
    assert held.paths() == ["/"]
