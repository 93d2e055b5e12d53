"""Only loopback servers that the test starts are ever dialled, and no real name is looked up."""

import socket
from contextlib import closing

import pytest

from tests.support.sites import Site, page, redirect
from yinyi.crawler import outcomes
from yinyi.crawler.fetch import addresses
from yinyi.errors import YinyiError


@pytest.fixture
def names(monkeypatch):
    """A resolver that knows the names put into this dictionary. Each has a list of answers, and the last one stays."""
    table = {}

    def getaddrinfo(host, port, *_, **__):
        if host not in table:
            raise socket.gaierror(socket.EAI_NONAME, "not in the test's table")
        answer = table[host].pop(0) if len(table[host]) > 1 else table[host][0]
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (answer, port or 0))]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return table


@pytest.fixture
def outside(serve, monkeypatch):
    """A server that stands for the public web."""
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.2")
    try:
        return serve({"/": page("外面", "/a"), "/a": page("甲")}, "127.0.0.2")
    except OSError:
        pytest.skip("needs a second loopback address")


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
        *("0x7f.1", "::1", "::", "fe80::1", "fd00::1", "fec0::1"),
        *("::ffff:127.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
    ],
)
def test_addresses_that_are_not_public(address):
    assert not addresses.is_public(address)


@pytest.mark.parametrize("address", ["140.112.8.116", "2001:288::1", "::ffff:140.112.8.116", "64:ff9b::140.112.8.116"])
def test_addresses_that_are_public(address):
    assert addresses.is_public(address)


def test_a_broad_crawl_follows_no_link_or_redirect_to_an_unseeded_private_address(serve, crawl, names):
    inner = serve({"*": page("內部")})
    names["intranet.test"] = ["127.0.0.1"]
    by_name = f"http://intranet.test:{inner.server_port}"
    site = serve({"/": page("首頁", f"{inner.url}/a", f"{by_name}/b", "/go"), "/go": redirect(f"{inner.url}/c")})
    assert crawl(site.url, follow_external=True).pages[outcomes.PRIVATE_ADDRESS] == 3
    assert inner.log == []


def test_a_name_that_turns_private_after_its_first_answer_is_refused(serve, crawl, names, outside):
    inner = serve({"*": page("內部")})
    names["turncoat.test"] = ["127.0.0.2", "127.0.0.1"]
    outside.pages["/"] = page("外面", f"http://turncoat.test:{inner.server_port}/")
    site = serve({"/": page("首頁", f"http://turncoat.test:{outside.server_port}/")})
    run = crawl(site.url, follow_external=True)
    assert (run.pages["new"], run.pages[outcomes.PRIVATE_ADDRESS]) == (2, 1)
    assert inner.log == []


def test_turning_on_follow_external_follows_the_links_of_unchanged_pages(serve, crawl, outside, db):
    site = serve({"/": page("首頁", "/links"), "/links": page("連結頁", outside.url)})
    crawl(site.url, db=db)
    assert outside.log == []
    crawl(site.url, follow_external=True, db=db)
    assert outside.paths() == ["/", "/a"]


def test_the_www_twin_is_on_the_site_and_another_subdomain_is_not(serve, crawl, names):
    names |= {name: ["127.0.0.1"] for name in ("news.test", "www.news.test", "shop.news.test")}
    site = serve({"*": page("文章")})
    port = site.server_port
    site.pages["/"] = page("首頁", f"http://WWW.news.test:{port}/a", f"http://shop.news.test:{port}/b")
    crawl(f"http://news.test:{port}/")
    assert site.paths() == ["/", "/a"]


def test_the_www_twin_of_a_public_seed_may_not_be_private(serve, crawl, names, outside):
    names |= {"news.test": ["127.0.0.2"], "www.news.test": ["127.0.0.1"]}
    with closing(Site({"*": page("內部")}, port=outside.server_port)) as inner:
        outside.pages["/"] = page("首頁", f"http://www.news.test:{outside.server_port}/a")
        assert crawl(f"http://news.test:{outside.server_port}/").pages == {"new": 1, outcomes.PRIVATE_ADDRESS: 1}
    assert inner.log == []


def test_no_robots_txt_or_sitemap_leads_to_a_private_address(serve, crawl, outside):
    inner = serve({"*": page("內部")})
    outside.pages["/robots.txt"] = redirect(f"{inner.url}/robots.txt")
    site = serve({"/": page("首頁", outside.url), "/robots.txt": f"Sitemap: {inner.url}/map.xml"})
    assert crawl(site.url, follow_external=True).pages == {"new": 1, outcomes.PRIVATE_ADDRESS: 2}
    assert inner.log == []


def test_a_public_seed_s_robots_txt_leads_to_no_private_address(serve, crawl, outside):
    inner = serve({"*": page("內部")})
    outside.pages["/robots.txt"] = f"Sitemap: {inner.url}/map.xml"
    assert crawl(outside.url).pages == {"new": 2, outcomes.PRIVATE_ADDRESS: 1}
    outside.pages["/robots.txt"] = redirect(f"{inner.url}/robots.txt")
    with pytest.raises(YinyiError, match="private address"):
        crawl(outside.url)
    assert inner.log == []


def test_the_guard_holds_through_a_proxy(serve, crawl, names, monkeypatch):
    names["intranet.test"] = ["127.0.0.1"]
    proxy = serve({"http://news.test/": page("首頁", "http://intranet.test/")})
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    assert crawl("http://news.test/", follow_external=True).pages == {"new": 1, outcomes.PRIVATE_ADDRESS: 1}
    assert not any("intranet" in path for path in proxy.paths())
