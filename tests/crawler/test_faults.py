"""Faults of the web. After each, the run goes on to the healthy page that is linked beside it."""

import gzip
import itertools
import random
import socket
import struct
import time
import uuid

import pytest

from tests.support.sites import Answer, bomb, endless, in_turn, page, redirect
from yinyi.crawler import outcomes, spider, visit
from yinyi.crawler.policy import traps
from yinyi.errors import YinyiError


def hang(handler):
    time.sleep(3)


def reset(handler):
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    handler.connection.close()


def cut_short(handler):
    handler.start(200, {"Content-Length": 1000})
    handler.wfile.write(b"<p>half")


def beside_a_healthy_page(serve, answer, **more):
    return serve({"/": page("首頁", "/bad", "/good"), "/bad": answer, "/good": page("好"), **more})


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        pytest.param(reset, outcomes.BROKEN, id="reset"),
        pytest.param(cut_short, outcomes.BROKEN, id="cut short"),
        pytest.param(lambda handler: handler.wfile.write(b"\0garbage\r\n\r\n") and None, outcomes.BROKEN, id="no HTTP"),
        pytest.param(Answer(status=500), "HTTP 500", id="server error"),
        pytest.param(Answer(status=302), "HTTP 302", id="redirect to nowhere"),
        pytest.param(redirect("/bad"), outcomes.REDIRECT_LOOP, id="redirect to itself"),
        pytest.param(redirect("http://[bad"), outcomes.REDIRECTED, id="malformed redirect"),
        pytest.param(endless(b"<p>more</p>" * 9000), outcomes.TOO_LARGE, id="endless body"),
        pytest.param(lambda handler: handler.start(200, {"Content-Length": 10**12}), outcomes.TOO_LARGE, id="huge"),
        pytest.param(bomb, outcomes.TOO_LARGE, id="inflates"),
        pytest.param(lambda _: gzip.compress(bytes(11 * 10**6), 1), outcomes.TOO_LARGE, id="gzip file inflates"),
        pytest.param(Answer(b"plain", 200, {"Content-Encoding": "gzip"}), outcomes.UNREADABLE, id="not gzip"),
    ],
)
def test_a_bad_response_is_counted(serve, crawl, answer, outcome):
    assert crawl(beside_a_healthy_page(serve, answer).url).pages == {"new": 2, outcome: 1}


@pytest.mark.parametrize(
    ("answer", "outcome"), [(hang, outcomes.TIMED_OUT), (endless(b"x", 0.05), outcomes.NEVER_ENDED)]
)
def test_a_slow_response_is_given_up(serve, crawl, answer, outcome):
    assert crawl(beside_a_healthy_page(serve, answer).url, timeout=1).pages == {"new": 2, outcome: 1}


def test_a_slow_page_that_was_taken_for_a_stream_is_waited_for_in_the_next_run(serve, crawl):
    def slow(handler):
        handler.start(200, {"Content-Type": "text/html"})
        for _ in range(14):
            handler.wfile.write(b"<p>more</p>")
            time.sleep(0.1)

    server = beside_a_healthy_page(serve, slow)
    assert crawl(server.url, timeout=5).pages == {"new": 2, outcomes.NEVER_ENDED: 1}
    assert crawl(server.url, timeout=5).pages["new"] == 1


def test_the_start_of_an_endless_robots_txt_is_obeyed(serve, crawl):
    robots = endless(b"User-agent: *\nDisallow: /bad\n" + b"#" * 9000 + b"\n")
    run = crawl(beside_a_healthy_page(serve, "", **{"/robots.txt": robots}).url)
    assert run.pages == {"new": 2, outcomes.DISALLOWED: 1}


@pytest.mark.parametrize(
    "flood", [page("", *"abcde"), f"<urlset>{''.join(f'<url><loc>/{n}</loc></url>' for n in 'abcde')}</urlset>"]
)
def test_only_so_many_links_are_taken_from_one_page(serve, crawl, monkeypatch, flood):
    monkeypatch.setattr(visit, "MAX_LINKS", 3)
    monkeypatch.setattr(visit, "MAX_LISTED_LINKS", 3)
    server = serve({"/": flood, "*": page("文章")})
    assert crawl(server.url).links[outcomes.TOO_MANY]
    assert server.paths() == ["/", "/a", "/b", "/c"]


def test_a_page_that_breaks_the_parser_is_counted(serve, crawl, monkeypatch, caplog):
    def parse_page(body, *details, parse=visit.parse_page):
        return 1 / 0 if body == b"poison" else parse(body, *details)

    monkeypatch.setattr(visit, "parse_page", parse_page)
    assert crawl(beside_a_healthy_page(serve, "poison").url).pages == {"new": 2, outcomes.UNREADABLE: 1}
    assert "/bad: skipped" in caplog.text


@pytest.mark.parametrize("fault", [cut_short, Answer(status=502)])
def test_a_passing_fault_is_retried(serve, crawl, fault):
    assert crawl(beside_a_healthy_page(serve, in_turn(fault, fault, page("好了"))).url).pages == {"new": 3}


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(50_000), id="binary as HTML"),
        pytest.param(b"<div>" * 100_000, id="nested tags"),
    ],
)
def test_a_page_that_cannot_be_parsed_is_skipped(serve, crawl, stored, body):
    run = crawl(beside_a_healthy_page(serve, body).url)
    assert (run.pages["new"], run.pages.total()) == (2, 3)
    assert "/bad" not in stored()


def test_damaged_pages_are_read_and_stored(serve, crawl, stored, db):
    text = "美國前總統歐巴馬（Obama）今天抵達台北，並且發表演說。"
    pages = {
        "/charset": Answer(page(text, head='<meta charset="\0no such">'), 200, {"Content-Type": 'text/html;charset="'}),
        "/codec": page(text, head='<meta charset="hex">'),
        "/stray": page(text, head='<meta charset="big5">').encode("big5") + b"\x80\xff<p>\xa4",
        "/nul": page(f'\0{text}<a href="/a\0b">名\0字</a>&#0;&#xD800;'),
        "/header": Answer(page(text), headers={"ETag": "\xff\xfe", "Last-Modified": "x" * 9000}),
        "/word": page(f"{text}{'a' * 10**6}", "/" + "a" * 10**6),
    }
    crawl(serve({"/": page("首頁", *pages), **pages}).url, db=db)
    texts = stored(db)
    assert [path for path in pages if text not in texts[path]] == []


def test_redirect_loops_and_endless_chains_end(serve, crawl):
    pages = {"/loop": redirect("/bad"), "*": lambda handler: redirect(handler.path + "x")}
    server = beside_a_healthy_page(serve, redirect("/loop"), **pages)
    assert crawl(server.url, f"{server.url}/x").pages[outcomes.REDIRECT_LOOP] == 2
    assert len(server.paths()) == 4 + traps.MAX_HOPS + 1


def test_an_endless_calendar_ends_and_the_event_that_it_links_to_is_fetched(serve, crawl, monkeypatch):
    def month(handler):
        n = int(handler.path.partition("=")[2])
        return page(f"{2024 + n // 12}年{n % 12 + 1}月", f"/cal?m={n - 1}", f"/cal?m={n + 1}", *["/event"] * (n == 8))

    monkeypatch.setattr(traps, "MAX_SUSPECT_REPEATS", 20)
    server = beside_a_healthy_page(serve, redirect("/cal?m=0"), **{"*": month, "/event": page("活動")})
    assert crawl(server.url).links[outcomes.ENDLESS]
    assert "/event" in server.paths()
    assert len(server.paths()) < 50


def test_a_long_archive_is_not_taken_for_a_calendar(serve, crawl, monkeypatch):
    def archive(handler):
        n = int(handler.path.partition("=")[2] or 0)
        return page(f"標題{chr(0x4E00 + n)}", *[f"/?page={n + 1}"] * (n < 30))

    monkeypatch.setattr(traps, "MAX_SUSPECT_REPEATS", 5)
    assert crawl(serve({"*": archive}).url).pages == {"new": 31}


@pytest.mark.parametrize(("link", "most"), [("?PHPSESSID={}", 3), (";jsessionid={}", 3), ("?visitor={}", 30)])
def test_session_ids_do_not_multiply_a_site(serve, crawl, link, most):
    def answer(handler):
        return page(handler.path[:2].strip("?;"), *(path + link.format(uuid.uuid4().hex) for path in ("/", "/a", "/b")))

    server = serve({"*": answer})
    crawl(server.url)
    assert 3 <= len(server.paths()) <= most + 1


def test_a_redirect_that_only_adds_a_session_id_is_followed(serve, crawl, stored):
    numbers = itertools.count()
    crawl(serve({"/": lambda _: redirect(f"/?PHPSESSID={next(numbers)}"), "*": page("首頁")}).url)
    assert stored() == {"/": "首頁"}


def test_a_relative_link_that_lengthens_for_ever_is_cut(serve, crawl):
    server = serve({"*": lambda handler: page("頁" * len(handler.path), "news/today/")})
    assert crawl(server.url).pages == {"new": 4}


def test_a_host_that_keeps_failing_is_left_for_the_next_run(serve, crawl, monkeypatch):
    monkeypatch.setattr(spider, "MAX_FAILURES", 2)
    server = serve({"/": page("首頁", *"abcde"), "*": Answer(status=502)})
    assert crawl(server.url, delay=0.001).pages == {"new": 1, "HTTP 502": 2, outcomes.HOST_FAILING: 3}
    server.pages["*"] = page("好了")
    assert crawl(server.url).pages["new"] == 5


def test_a_site_that_is_down_fails_the_run(serve, crawl):
    server = serve({})
    server.close()
    with pytest.raises(YinyiError, match="no page was fetched: cannot connect"):
        crawl(server.url)


def test_a_sitemap_s_entities_are_not_resolved(serve, crawl, tmp_path):
    (tmp_path / "note.txt").write_text("local")
    entity = f'<!DOCTYPE urlset [<!ENTITY x SYSTEM "{(tmp_path / "note.txt").as_uri()}">]>'
    server = serve({"*": page("文章"), "/sitemap.xml": f"{entity}<urlset><url><loc>/a&x;</loc></url></urlset>"})
    crawl(server.url)
    assert not any("local" in path for path in server.paths())
