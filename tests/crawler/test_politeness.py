import asyncio
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from tests.support.sites import Answer, in_turn, page, redirect
from yinyi.crawler import outcomes
from yinyi.crawler.fetch.pace import LONGEST_REST, Pace
from yinyi.errors import YinyiError

PAGES = {"/": page("首頁", "/a", "/b", "/private/c"), "*": page("文章")}


def gaps(site):
    """Only their lower bounds are asserted, which a busy machine cannot break."""
    return [later.time - earlier.time for earlier, later in pairwise(site.log)]


@pytest.mark.parametrize(
    "robots",
    [
        "User-agent: *\nDisallow: /private/",
        "\ufeffUser-agent: *\r\nDisallow: /private/\r\n",
        "User-agent: *\nDisallow: /\n\nUser-agent: Yinyi\nDisallow: /*/c$",
        Answer("User-agent: *\nDisallow: /private/", headers={"Content-Type": "application/octet-stream"}),
        redirect("/rules"),
    ],
)
def test_robots_txt_is_obeyed(serve, crawl, robots):
    site = serve({**PAGES, "/robots.txt": robots, "/rules": "User-agent: *\nDisallow: /private"})
    assert crawl(site.url).pages[outcomes.DISALLOWED] == 1
    assert "/private/c" not in site.paths()


def test_robots_txt_applies_to_a_redirect_s_target_and_is_asked_for_in_each_run(serve, crawl, db):
    site = serve({**PAGES, "/a": redirect("/private/d"), "/robots.txt": "User-agent: *\nDisallow: /private/"})
    assert [crawl(site.url, db=db).pages[outcomes.DISALLOWED] for _ in range(2)] == [2, 2]
    site.pages["/robots.txt"] = ""
    assert crawl(site.url, db=db).pages["new"] == 2
    assert [asked.status for asked in site.log if asked.path == "/robots.txt"] == [200, 304, 200]


@pytest.mark.parametrize(
    ("robots", "cause"),
    [("User-agent: *\nDisallow: /", "disallowed by robots.txt"), (Answer(status=500), "HTTP 500 for robots.txt")],
)
def test_a_site_that_may_not_be_crawled_fails_the_run(serve, crawl, robots, cause):
    site = serve({**PAGES, "/robots.txt": robots})
    with pytest.raises(YinyiError, match=f"no page was fetched: {cause}"):
        crawl(site.url)
    assert {asked.path for asked in site.log} == {"/robots.txt"}


def test_robots_txt_is_followed_to_another_host_and_obeyed(serve, crawl):
    other = serve({"/rules": "User-agent: *\nDisallow: /private/", "/none": "User-agent: *\nDisallow: /"})
    site = serve({**PAGES, "/robots.txt": redirect(f"{other.url}/rules")})
    crawl(site.url.replace("//", "//ann:sesame@"))
    assert site.paths() == ["/", "/a", "/b"]
    assert [(asked.path, "Authorization" in asked.headers) for asked in other.log] == [("/rules", False)]
    site.pages["/robots.txt"] = redirect(f"{other.url}/none")
    with pytest.raises(YinyiError, match=r"disallowed by robots\.txt"):
        crawl(site.url)


def test_robots_txt_is_read_again_after_a_day(serve, crawl, monkeypatch):
    def a_day_later(_):
        monkeypatch.setattr(time, "time", lambda now=time.time: now() + 24 * 3600 + 1)
        site.pages["/robots.txt"] = "User-agent: *\nDisallow: /private/"
        return PAGES["/"]

    site = serve({**PAGES, "/robots.txt": "", "/": a_day_later})
    assert crawl(site.url, sitemaps=False).pages == {"new": 3, outcomes.DISALLOWED: 1}


def test_a_crawl_delay_of_hours_gives_one_page_in_a_run(serve, crawl):
    run = crawl(serve({**PAGES, "/robots.txt": "User-agent: *\nCrawl-delay: 7200"}).url)
    assert run.pages == {"new": 1, outcomes.LONG_WAIT: 1}


@pytest.mark.parametrize(("delay", "robots"), [(0.1, ""), (0, "User-agent: *\nCrawl-delay: 0.1")])
def test_requests_keep_their_distance_within_a_run_and_across_runs(serve, crawl, delay, robots):
    site = serve({**PAGES, "/robots.txt": robots})
    crawl(site.url, delay=delay, max_pages=3)
    crawl(site.url, delay=delay)
    assert min(gaps(site)) >= 0.099


def test_a_slow_server_is_asked_less_often(serve, crawl):
    site = serve({**PAGES, "/a": lambda _: time.sleep(0.2) or page("慢")})
    crawl(site.url, delay=0.01)
    assert gaps(site)[[asked.path for asked in site.log].index("/a")] >= 0.399


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_pauses_the_whole_host(serve, crawl, status):
    site = serve({**PAGES, "/": in_turn(Answer(status=status, headers={"Retry-After": 1}), PAGES["/"])})
    assert crawl(site.url, sitemaps=False).pages == {"new": 4}
    assert gaps(site)[1] >= 0.999


def test_a_long_retry_after_ends_the_run_and_holds_in_the_next(serve, crawl, db):
    site = serve({**PAGES, "/a": Answer(status=429, headers={"Retry-After": 3600})})
    run = crawl(site.url, delay=0.001, sitemaps=False, db=db)
    assert run.note == "A host has asked for a long pause, with 3 known URLs waiting."
    assert site.log[-1].path == "/a"
    site.log.clear()
    with pytest.raises(YinyiError, match="asks for a long wait"):
        crawl(site.url, db=db)
    assert site.log == []


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("120", 120), (90.0, 90), ("9" * 400, LONGEST_REST), ("soon", 0.5), ("-5", 0.5), ("²", 0.5), (None, 0.5)],
)
def test_retry_after_may_be_seconds_a_date_or_nonsense(monkeypatch, header, seconds):
    monkeypatch.setattr("time.time", lambda: 1e9)
    pace = Pace(0)
    pace.back_off(formatdate(1e9 + header, usegmt=True) if isinstance(header, float) else header)
    assert pace.ready == 1e9 + seconds


def test_a_throttled_host_gets_one_request_at_a_time():
    events = []

    async def ask(pace):
        start = await pace.begin()
        events.append("start")
        await asyncio.sleep(0)
        events.append("end")
        pace.end(start)

    async def ask_twice(pace):
        await asyncio.gather(ask(pace), ask(pace))

    asyncio.run(ask_twice(Pace(0.001)))
    assert events == ["start", "end", "start", "end"]
