import pytest

from tests.support.sites import Answer, page
from yinyi.crawler import outcomes


def sitemap(*urls):
    return f"<urlset>{''.join(f'<url><loc>{url}</loc></url>' for url in urls)}</urlset>"


def feed(*items, encoding="utf-8"):
    body = "".join(f"<item>{item}</item>" for item in items)
    return f'\n<?xml version="1.0" encoding="{encoding}"?><rss><channel>{body}</channel></rss>'


def titled(title, label, codec):
    return feed(f"<title>{title}</title><link>/a</link>", "<link>/b</link>", encoding=label).encode(codec)


@pytest.mark.parametrize(
    ("listing", "paths"),
    [
        (sitemap("/a?id=7&page=3&copy=1", "/b?id=7&amp;page=3"), ["/a?id=7&page=3&copy=1", "/b?id=7&page=3"]),
        (feed("<title>A&nbsp;&x;\v</title><link>/a?id=7&amp;page=3&nbsp;</link>"), ["/a?id=7&page=3"]),
        (feed("<link><![CDATA[/a?id=7&page=3]]></link>"), ["/a?id=7&page=3"]),
        (f"<!-- made by <b>a tool</b> -> {'x' * 5000} -->{sitemap('/a')}", ["/a"]),
        (f'<?xml-stylesheet href="a>b"?><!DOCTYPE urlset [<!ENTITY x "y">]>{sitemap("/a")}', ["/a"]),
        (sitemap("/a").encode("utf-16"), ["/a"]),
        ("\ufeffSITE/a\r\n\r\n# more\r\nSITE/國 際", ["/a", "/國 際"]),
        (
            feed("<guid>SITE/a</guid>", "<link/><guid>SITE/b</guid>", '<guid isPermaLink="false">SITE/c</guid>'),
            ["/a", "/b"],
        ),
        (titled("朱镕基", "gb2312", "gbk"), ["/a", "/b"]),
        (titled("恒春", "big5", "cp950"), ["/a", "/b"]),
        (titled("똠양꿍", "euc-kr", "cp949"), ["/a", "/b"]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_listings_as_sites_write_them(serve, crawl, listing, paths):
    site = serve({"*": page("文章")})
    site.pages["/sitemap.xml"] = listing.replace("SITE", site.url) if isinstance(listing, str) else listing
    crawl(site.url)
    assert site.paths() == ["/", *paths]


def test_a_plain_sitemap_may_be_a_seed(serve, crawl):
    site = serve({"*": page("文章")})
    site.pages["/urls.txt"] = Answer(f"{site.url}/a\n{site.url}/b\n", headers={"Content-Type": "text/plain"})
    assert crawl(f"{site.url}/urls.txt").pages == {"new": 2, outcomes.LISTING: 1}


def test_a_sitemap_on_another_host_is_read_if_robots_txt_names_it_but_leads_to_no_page_there(serve, crawl, db):
    site, store = serve({"*": page("文章")}), serve({"*": page("別處")})
    site.pages["/robots.txt"] = f"Sitemap: {store.url}/maps.xml"
    store.pages["/maps.xml"] = "<sitemapindex><sitemap><loc>/1.xml</loc></sitemap></sitemapindex>"
    store.pages["/1.xml"] = sitemap(f"{site.url}/a", f"{store.url}/b")
    crawl(site.url, db=db)
    assert (site.paths(), store.paths()) == (["/", "/a"], ["/1.xml", "/maps.xml"])
    store.pages["/1.xml"] = sitemap(f"{site.url}/c")
    assert crawl(site.url, db=db).pages["new"] == 1
