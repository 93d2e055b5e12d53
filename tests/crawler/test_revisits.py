import time
from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from tests.support.sites import Answer, in_turn, page
from yinyi.crawler import outcomes
from yinyi.crawler.plan import Outlet
from yinyi.crawler.policy.revisits import HOUR, LONGEST_INDEX_PAUSE, LONGEST_PAUSE, after_visit
from yinyi.crawler.visit import Visit
from yinyi.db.crawl.frontier import Place
from yinyi.db.schema import documents

STORY = "這是一篇夠長的文章，不是目錄。" * 3


def news_site(serve):
    return serve(
        {
            "/robots.txt": "User-agent: *\nDisallow: /private/",
            "/": page("", "/world/"),
            "/world/": page("", "/world/asia/"),
            "/world/asia/": page("", "/1", "/2"),
            "/1": page(f"甲{STORY}", "/"),
            "/2": page(f"乙{STORY}", "/"),
        }
    )


def test_a_second_run_asks_only_for_index_pages_and_downloads_no_body(serve, crawl, db):
    site = news_site(serve)
    crawl(site.url, db=db)
    site.log.clear()
    assert crawl(site.url, db=db).pages == {"unchanged": 3}
    assert site.paths() == ["/", "/world/", "/world/asia/"]
    assert 200 not in {asked.status for asked in site.log}


def test_a_new_article_is_found_through_an_index_below_an_unchanged_home_page(serve, crawl):
    site = news_site(serve)
    crawl(site.url)
    site.pages |= {"/world/asia/": page("", "/1", "/2", "/3"), "/3": page(f"丙{STORY}")}
    assert crawl(site.url).pages == {"unchanged": 2, "changed": 1, "new": 1}


def test_the_night_s_news_comes_before_the_backlog_of_a_large_archive(serve, crawl, stored, db, monkeypatch):
    site = news_site(serve)
    site.pages["*"] = lambda asked: page(asked.path)
    site.pages["/sitemap.xml"] = f"<urlset>{''.join(f'<url><loc>/old/{n}</loc></url>' for n in range(99))}</urlset>"
    site.pages["/"] = page("", "/world/asia/")
    crawl(site.url, max_pages=8, db=db)
    site.pages["/world/asia/"] = page("", "/1", "/2", "/today")
    crawl(site.url, max_pages=8, db=db)
    assert "/today" not in stored(db), "a run that follows at once goes on with the backlog"
    monkeypatch.setattr("yinyi.crawler.crawl.STILL_FRESH", 0)
    crawl(site.url, max_pages=12, db=db)
    assert "/today" in stored(db)


def test_revisit_all_finds_a_changed_article(serve, crawl, stored, db):
    site = news_site(serve)
    crawl(site.url, db=db)
    site.pages["/2"] = page("更正")
    assert crawl(site.url, revisit="all", db=db).pages == {"unchanged": 4, "changed": 1}
    assert stored(db)["/2"] == "更正"


def test_last_modified_is_sent_back_and_a_hash_covers_for_no_validator(serve, crawl):
    date = "Mon, 04 Nov 2024 08:00:00 GMT"
    site = serve({"/": lambda _: Answer(page(f"<!-- {time.time()} -->甲"), 200, {"ETag": None, "Last-Modified": date})})
    crawl(site.url)
    assert crawl(site.url).pages == {"unchanged": 1}
    assert [asked.headers.get("If-Modified-Since") for asked in site.log if asked.path == "/"] == [None, date]


def test_a_sitemap_s_date_brings_a_visit_forward(serve, crawl):
    def sitemap(moment):
        return f"<urlset><url><loc>/1</loc><lastmod>{moment.isoformat()}</lastmod></url></urlset>"

    site = news_site(serve)
    site.pages["/sitemap.xml"] = sitemap(datetime(2020, 1, 1))
    crawl(site.url)
    site.pages |= {"/sitemap.xml": sitemap(datetime.now(UTC)), "/1": page("更正")}
    assert crawl(site.url).pages["changed"] == 1


def test_a_failure_or_a_404_keeps_a_page_and_a_410_or_noindex_withdraws_it(serve, crawl, stored):
    site = serve({"/": page("首頁", "/500", "/404", "/410", "/noindex"), "*": page("文章")})
    crawl(site.url)
    site.pages |= {f"/{status}": Answer(status=status) for status in (500, 404, 410)}
    site.pages["/noindex"] = page("文章", head='<meta name="robots" content="noindex">')
    crawl(site.url, revisit="all")
    assert sorted(path for path, text in stored().items() if text) == ["/", "/404", "/500"]


def test_a_page_that_failed_is_tried_in_the_next_run(serve, crawl):
    site = serve({"/": page("首頁", "/a"), "/a": in_turn(*[Answer(status=500)] * 3, page("甲"))})
    assert crawl(site.url).pages["HTTP 500"] == 1
    assert crawl(site.url).pages["new"] == 1


def nightly_visits(kind, depth, nights):
    place = Place("http://a.example/p", "a.example", depth, kind, 0, 0.0, *[None] * 6)
    for night in range(1, nights):
        if place.due < (now := night * 24 * HOUR):
            place = after_visit(Visit(place, outcomes.UNCHANGED), outcomes.UNCHANGED, now, now)
            yield night, place.pause


def test_an_unchanged_page_is_visited_less_and_less_often():
    nights, pauses = zip(*nightly_visits("page", 3, 1000), strict=True)
    assert nights[:6] == (1, 2, 5, 12, 27, 58)
    assert pauses[-1] == LONGEST_PAUSE
    assert list(nightly_visits("index", 3, 100))[-1][1] == LONGEST_INDEX_PAUSE
    assert len(list(nightly_visits("index", 1, 100))) == 99


def test_outlets_label_new_pages_and_those_stored_before(serve, crawl, db, engine):
    def labels():
        with engine.connect() as connection:
            rows = connection.execute(select(*documents.c["url", "site", "region"]))
            return {url.removeprefix(site.url): (name, region) for url, name, region in rows}

    site = serve({"/": page("首頁", "/cna/1", "/rthk/1"), "*": page(STORY)})
    crawl(site.url, db=db, outlets=(Outlet("/cna/", "CNA", "tw"),))
    assert labels() == {"/": ("127.0.0.1", None), "/cna/1": ("CNA", "tw"), "/rthk/1": ("127.0.0.1", None)}
    crawl(site.url, db=db, outlets=(Outlet("/cna/", "CNA"), Outlet("/rthk/", "RTHK"), Outlet("/1$", region="hk")))
    assert labels() == {"/": ("127.0.0.1", None), "/cna/1": ("CNA", "hk"), "/rthk/1": ("RTHK", "hk")}


@pytest.mark.parametrize("withdrawn", [Answer(status=410), Answer(page("文章"), headers={"X-Robots-Tag": "noindex"})])
def test_a_page_that_was_withdrawn_and_returns_unchanged_is_stored_again(serve, crawl, stored, withdrawn):
    site = serve({"/": page("首頁", "/a"), "/a": in_turn(page("文章"), withdrawn, page("文章"))})
    texts = [crawl(site.url, revisit="all") and stored()["/a"] for _ in range(3)]
    assert texts == ["文章", "", "文章"]
