import gzip
import json
import random
import string
from urllib.parse import quote

import psutil
import pytest
from sqlalchemy import select

from tests.support.sites import Answer, page, redirect
from yinyi.crawler import outcomes
from yinyi.db.schema import documents
from yinyi.errors import YinyiError
from yinyi.jobs.config.job import Job
from yinyi.jobs.runner import run_job


def chain(length):
    return {f"/{n or ''}": page(f"第{'一' * n}頁", f"/{n + 1}") for n in range(length)}


def test_each_page_is_fetched_once_and_read_in_its_own_encoding(serve, crawl, stored, db):
    site = serve(
        {
            "/": page("首頁", "/big5", "gbk", "/中文", "/%e4%b8%ad%E6%96%87#end", "/"),
            "/big5": page("歐巴馬在裏面", "/gbk", head='<meta charset="big5">').encode("cp950"),
            "/gbk": Answer(page("朱镕基").encode("gbk"), headers={"Content-Type": "text/html; charset=gb2312"}),
            "/中文": page("安倍晉三"),
        }
    )
    assert crawl(site.url, db=db).pages == {"new": 4}
    assert site.paths() == ["/", "/big5", "/gbk", "/中文"]
    texts = {path: text.split()[0] for path, text in stored(db).items()}
    assert texts == {"/": "首頁", "/big5": "歐巴馬在裏面", "/gbk": "朱镕基", "/中文": "安倍晉三"}


def test_no_link_redirect_or_sitemap_leads_off_the_site(serve, crawl):
    other = serve({"*": page("別處")})
    site = serve(
        {
            "/": page("首頁", f"{other.url}/a", "/away", "/refresh", "/moved", "file:///etc/hostname"),
            "/away": redirect(f"{other.url}/b"),
            "/refresh": page(head=f'<meta http-equiv="refresh" content="0; url={other.url}/c">'),
            "/moved": redirect("here"),
            "/here": page("這裡"),
            "/sitemap.xml": f"<sitemapindex><sitemap><loc>{other.url}/map.xml</loc></sitemap></sitemapindex>",
        }
    )
    run = crawl(site.url)
    assert other.log == []
    assert run.pages == {"new": 3, outcomes.REDIRECTED: 1, outcomes.REDIRECTED_OFF_SITE: 1, outcomes.LISTING: 1}
    assert run.links == {outcomes.OFF_SITE: 3}


def test_a_crawl_leaves_the_waiting_pages_of_other_hosts_alone(serve, crawl):
    first, second = serve(chain(5)), serve(chain(2))
    crawl(first.url, max_pages=2)
    crawl(second.url)
    assert first.paths() == ["/", "/1"]


def test_nofollow_and_noindex_are_obeyed(serve, crawl, stored):
    site = serve(
        {
            "/": page('<a href="/paid" rel="sponsored nofollow">廣告</a>', "/meta", "/header", "/unlisted", "/other"),
            "/meta": page("甲", "/hidden", head='<meta name="robots" content="nofollow">'),
            "/header": Answer(page("乙", "/hidden"), headers={"X-Robots-Tag": "noindex, nofollow"}),
            "/unlisted": page("丙", "/shown", head='<meta name="ROBOTS" content="NOINDEX">'),
            "/other": Answer(page("丁"), headers={"X-Robots-Tag": "otherbot: noindex"}),
            "/shown": page("戊"),
        }
    )
    crawl(site.url)
    assert site.paths() == ["/", "/header", "/meta", "/other", "/shown", "/unlisted"]
    assert sorted(stored()) == ["/", "/meta", "/other", "/shown"]


def test_what_is_not_text_is_skipped(serve, crawl, stored):
    site = serve(
        {
            "/": page("首頁", "/photo.JPG", "/photo", "/notes.txt"),
            "/photo": Answer(b"GIF89a", headers={"Content-Type": "image/gif"}),
            "/notes.txt": Answer("a <b> 筆記", headers={"Content-Type": "text/plain"}),
        }
    )
    run = crawl(site.url)
    assert (run.links[outcomes.NOT_TEXT], run.pages[outcomes.NOT_TEXT]) == (1, 1)
    assert stored()["/notes.txt"] == "a <b> 筆記"


def test_a_raised_depth_limit_goes_on_from_the_old_one(serve, crawl):
    site = serve(chain(6))
    assert crawl(site.url, max_depth=2).links == {outcomes.TOO_DEEP: 1}
    assert site.paths() == ["/", "/1", "/2"]
    crawl(site.url, max_depth=4)
    assert site.paths(200) == ["/", "/1", "/2", "/3", "/4"]


def test_a_new_shortcut_brings_deep_pages_within_the_limit(serve, crawl, stored, db):
    site = serve(chain(9))
    crawl(site.url, max_depth=4, db=db)
    site.pages["/"] = page("捷徑", "/1", "/3")
    crawl(site.url, max_depth=4, db=db)
    assert sorted(stored(db)) == ["/", "/1", "/2", "/3", "/4", "/5", "/6"]


def test_the_page_limit_is_exact_and_the_next_run_carries_on(serve, crawl, db):
    site = serve({"/": page("首頁", *(f"/{n}" for n in range(24))), "*": lambda asked: page(asked.path)})
    run = crawl(site.url, max_pages=10, sitemaps=False, db=db)
    assert len(site.paths()) == 10
    assert run.note == "The limit of 10 pages is reached, with 15 known URLs waiting."
    assert [crawl(site.url, max_pages=10, db=db).pages["new"] for _ in range(2)] == [10, 5]
    assert len(site.paths(200)) == 25


def test_pages_marked_noindex_count_towards_the_limit(serve, crawl):
    def results(asked):
        return page(asked.path, asked.path + "a", asked.path + "b", head='<meta name="robots" content="noindex">')

    assert crawl(serve({"*": results}).url, max_pages=9).pages == {outcomes.NOINDEX: 9}


def test_sitemaps_are_read_only_as_far_as_a_run_can_use_them_and_the_next_reads_on(serve, crawl):
    def listing(root, record, paths):
        return f"<{root}>{''.join(f'<{record}><loc>{path}</loc></{record}>' for path in paths)}</{root}>"

    maps = {f"/map{n}": listing("urlset", "url", [f"/{n}{letter}" for letter in "abcdef"]) for n in range(40)}
    site = serve({**maps, "/sitemap.xml": listing("sitemapindex", "sitemap", maps), "*": lambda asked: asked.path})
    read = []
    for _ in range(2):
        # What has been listed is counted a few times a second, so the server must not be instant.
        assert crawl(site.url, max_pages=5, delay=0.04).pages["new"] == 5
        read.append(sum(path in maps for path in site.paths(200)))
    assert 0 < read[0] < read[1] < len(maps)


def test_patterns_choose_links_and_may_change_between_runs(serve, crawl):
    site = serve({"/": page("首頁", "/國際/1", "/國際/1?print", "/sport/1"), "*": page("文章")})
    assert crawl(site.url, include=("/國際/",), exclude=(r"\?print",)).pages[outcomes.EXCLUDED] == 2
    assert site.paths() == ["/", "/國際/1"]
    crawl(site.url)
    assert site.paths(200) == ["/", "/sport/1", "/國際/1", "/國際/1?print"]


def test_sitemaps_and_feeds_lead_to_pages_that_nothing_links_to(serve, crawl, stored):
    site = serve({"*": page("文章")})
    space = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
    urls = f"<?xml version='1.0'?><urlset {space}><url><loc>\n{site.url}/a?x=1&amp;y=2 </loc></url></urlset>"
    site.pages |= {
        "/": page("首頁", "/atom", head='<link rel="alternate" type="application/rss+xml" href="/rss">'),
        "/robots.txt": f"Sitemap: {site.url}/maps.xml",
        "/maps.xml": f"<sitemapindex {space}><sitemap><loc>{site.url}/1.xml.gz</loc></sitemap></sitemapindex>",
        "/1.xml.gz": Answer(gzip.compress(urls.encode()), headers={"Content-Type": "application/gzip"}),
        "/rss": f"<rss><channel><item><link>{site.url}/b</link></item></channel></rss>",
        "/atom": '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/c"/></entry></feed>',
    }
    assert crawl(site.url).pages == {"new": 4, outcomes.LISTING: 4}
    assert sorted(stored()) == ["/", "/a?x=1&y=2", "/b", "/c"]


@pytest.mark.parametrize(("sitemaps", "paths"), [(True, ["/", "/a"]), (False, ["/"])])
def test_the_usual_sitemap_is_tried(serve, crawl, sitemaps, paths):
    site = serve({"*": page("文章"), "/sitemap.xml": "<urlset><url><loc>/a</loc></url></urlset>"})
    crawl(site.url, sitemaps=sitemaps)
    assert site.paths() == paths


def test_it_names_itself_keeps_no_cookie_and_listens_on_no_port(serve, crawl):
    def ports():
        return {each.laddr for each in psutil.Process().net_connections() if each.status == psutil.CONN_LISTEN}

    during = []
    site = serve(
        {
            "/": Answer(page("首頁", "/a"), headers={"Set-Cookie": "visitor=1"}),
            "/a": lambda _: during.append(ports()) or page("甲"),
        }
    )
    crawl(site.url, contact="me@example.org")
    assert during == [ports()]
    for asked in site.log:
        assert asked.headers["User-Agent"].startswith("yinyi/")
        assert "me@example.org" in asked.headers["User-Agent"]
        assert "Cookie" not in asked.headers


def test_a_password_goes_to_its_own_origin_and_nowhere_else(serve, crawl, tmp_path):
    other = serve({"/": page("別處")})
    site = serve({"/": page("首頁", "/a", other.url), "/a": page("甲")})
    run = crawl(site.url.replace("//", "//ann:open%20sesame@"), other.url)
    assert {asked.headers["Authorization"] for asked in site.log} == {"Basic YW5uOm9wZW4gc2VzYW1l"}
    assert not any("Authorization" in asked.headers for asked in other.log)
    assert "sesame" not in repr(run)
    assert not any(b"sesame" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_seed_that_redirects_elsewhere_says_where(serve, crawl):
    other = serve({})
    with pytest.raises(YinyiError, match=f"redirected off-site \\({other.url}/\\). Start from that address"):
        crawl(serve({"/": redirect(other.url)}).url)


@pytest.mark.parametrize(
    ("rules", "is_stored", "is_followed"),
    [
        ("max-image-preview:none", True, True),
        ("index, max-image-preview: none, max-snippet:-1", True, True),
        ("max-image-preview:large, noindex", False, True),
        ("unavailable_after: Friday, 25-Jun-99 15:00:00 PST, nofollow", True, False),
        ("otherbot: noindex, nofollow", True, True),
        ("otherbot: nofollow, Yinyi: noindex", False, True),
        ("yinyibot: none", True, True),
        ("NONE", False, False),
    ],
)
def test_robots_rules_mean_the_same_in_a_header_and_in_a_meta_tag(serve, crawl, stored, rules, is_stored, is_followed):
    pages = {
        "/header": Answer(page("甲", "/a"), headers={"X-Robots-Tag": rules}),
        "/meta": page("乙", "/b", head=f'<meta name="robots" content="{rules}">'),
    }
    crawl(serve({"/": page("首頁", *pages), **pages, "*": page("文章")}).url)
    assert set(stored()) == {"/", *["/header", "/meta"] * is_stored, *["/a", "/b"] * is_followed}


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
def test_a_link_s_query_is_sent_in_its_page_s_encoding(serve, crawl, encoding):
    sent, home = [], page("首頁", "/中?q=中文", head=f'<meta charset="{encoding}">').encode(encoding)
    crawl(serve({"/": home, "*": lambda handler: sent.append(handler.path) or page("文章")}).url)
    assert sent == [f"/%E4%B8%AD?q={quote('中文', encoding=encoding)}"]


def test_stored_pages_that_are_now_excluded_keep_their_text_and_are_reported(serve, crawl, stored, db, engine):
    def missing():
        with engine.connect() as connection:
            urls = connection.scalars(select(documents.c.url).where(documents.c.missing_since.is_not(None)))
            return sorted(url.removeprefix(site.url) for url in urls)

    site = serve({"/": page("首頁", "/news/1", "/sport/1", "/private/1"), "*": page("文章")})
    crawl(site.url, db=db)
    run = crawl(site.url, exclude=("/sport/",), db=db)
    assert (run.links[outcomes.LEFT_OUT], run.examples[outcomes.LEFT_OUT]) == (1, f"{site.url}/sport/1")
    assert missing() == ["/sport/1"]
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /private/"
    crawl(site.url, revisit="all", db=db)
    assert missing() == ["/private/1"]
    assert all(stored(db).values())


def test_a_host_of_4000_characters_is_no_outage(serve, crawl, db, tmp_path):
    host = "".join(random.Random(0).choices(string.ascii_lowercase, k=4000))
    site = serve({"/": page(f'<a href="http://{host}/">布希</a> <a href="http://{host}/">Bush</a>')})
    assert crawl(site.url, db=db).pages == {"new": 1}
    record = {"url": f"http://{host}/", "text": "美國前總統歐巴馬（Obama）今天抵達台北。"}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    report = run_job(Job(files=(str(tmp_path / "a.jsonl"),), db=db, jobs=1), "mine")
    assert "Obama" in {entry.latin for entry in report.additions.entries}


def alternates(**paths):
    return "".join(f'<link rel="alternate" hreflang="{code}" href="{path}">' for code, path in paths.items())


def test_a_page_s_twin_is_fetched_although_the_patterns_leave_it_out(serve, crawl, db):
    other = serve({"*": page("elsewhere")})
    site = serve(
        {
            "/zh/": page("首頁", "/en/2", *(f"/zh/{n}" for n in range(1, 7))),
            "/zh/1": page("甲", head=alternates(zh="/zh/1", ja="/ja/1", fr="/fr/1", en="/en/1")),
            "/zh/2": page('乙<a href="/en/2"> English </a>'),
            "/zh/3": page('丙<select><option value="/switch/3">EN</option></select>'),
            "/zh/4": page("丁", head=alternates(en=f"{other.url}/en/4")),
            "/zh/5": page('戊<a href="/en/5" rel="nofollow">English</a>'),
            "/zh/6": page("己", head=alternates(en="/en/6?print")),
            "/switch/3": redirect("/en/3"),
            "/en/1": page("One", "/en/other", head=alternates(zh="/zh/1", ko="/ko/1")),
            "*": page("Another"),
        }
    )
    scope = {"include": ("/zh/",), "exclude": (r"\?print",), "db": db}
    crawl(f"{site.url}/zh/", **scope)
    twins = ["/en/1", "/en/2", "/en/3", "/switch/3"]
    assert [path for path in site.paths() if not path.startswith("/zh/")] == twins
    assert other.log == []
    site.log.clear()
    assert outcomes.LEFT_OUT not in crawl(f"{site.url}/zh/", revisit="all", **scope).links
    assert [path for path in site.paths() if not path.startswith("/zh/")] == twins


def test_an_english_page_brings_its_twins_in_other_scripts_at_its_own_depth(serve, crawl):
    head = alternates(**{"zh-Hant": "/zh/1", "ko": "/ko/1", "de": "/de/1", "x-default": "/1"})
    site = serve({"/": page("Home", "/en/1"), "/en/1": page("An article in English", head=head), "*": page("文章")})
    crawl(site.url, max_depth=1)
    assert site.paths() == ["/", "/en/1", "/ko/1", "/zh/1"]
