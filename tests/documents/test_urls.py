import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.documents.urls import canonical_url, host_of, link_resolver, without_secrets


@pytest.mark.parametrize(
    ("url", "canonical"),
    [
        ("HTTP://Example.COM:80", "http://example.com/"),
        ("https://ann:secret@example.com.:8443/a#top", "https://example.com:8443/a"),
        ("http://中文.tw/國 a?q=%a4%A4", "http://xn--fiq228c.tw/%E5%9C%8B%20a?q=%A4%A4"),
        ("http://a.com/x.php%3FID=1?b=%2F&a=+", "http://a.com/x.php%3FID=1?b=%2F&a=+"),
        ("http://a.com/a/../b/./c", "http://a.com/b/c"),
        ("http://a.com/a;jsessionid=1F?utm_source=x&id=3&PHPSESSID=z", "http://a.com/a?id=3"),
        ("http://a.com/?sid=123&session_id=12", "http://a.com/?sid=123&session_id=12"),
        ("ftp://a.com/", None),
        ("http://a.com:port/", None),
        ("http:///a", None),
        ("http://a.com/" + "國" * 300, None),
    ],
)
def test_canonical_url(url, canonical):
    assert canonical_url(url) == canonical


@given(st.text(), st.text("/.?&=%;#aF2 國\0\\"))
def test_a_canonical_url_is_printable_ascii_and_stays_as_it_is(host, rest):
    for written in (f"http://{host}/", f"http://a.com/{rest}"):
        if url := canonical_url(written):
            assert url.isascii()
            assert url.isprintable()
            assert canonical_url(url) == url


def test_a_host_and_its_twins_are_one():
    assert host_of("https://www.a.com/x") == host_of("http://a.com/") != host_of("http://a.com:8080/")


@pytest.mark.parametrize(
    ("href", "encoding", "url"),
    [
        ("b", "utf-8", "http://a.com/x/b"),
        ("/b/", "utf-8", "http://a.com/b/"),
        ("..\\img\\c.htm?d=\\", "utf-8", "http://a.com/img/c.htm?d=%5C"),
        ("?ids[]=1&utm_source=x", "utf-8", "http://a.com/x/y?ids%5B%5D=1"),
        ("/國?q=國", "big5hkscs", "http://a.com/%E5%9C%8B?q=%B0%EA"),
        ("/?q=国", "gb18030", "http://a.com/?q=%B9%FA"),
        ("/?q=한", "big5hkscs", "http://a.com/?q=%26%2354620%3B"),
        ("/?q=國", "utf-16-le", "http://a.com/?q=%E5%9C%8B"),
        ("file:///notes", "utf-8", None),
        ("//" + "a" * 254, "utf-8", None),
    ],
)
def test_a_link_leads_where_a_browser_would_go(href, encoding, url):
    assert link_resolver("http://a.com/x/y?z=/1", encoding)(href) == url


def test_a_local_page_links_to_local_files():
    assert link_resolver("file:///site/a/b.html")("../人 物.html") == "file:///site/%E4%BA%BA%20%E7%89%A9.html"


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://ann:sesame@a.com/x", "https://a.com/x"),
        ("ann:sesame@a.com/x", "a.com/x"),
        ("ann:sesame@proxy:3128", "proxy:3128"),
        ("ftp://ann:se/s@me@a.com/x", "ftp://a.com/x"),
        ("zip://in.txt::https://sesame@a.com/x.zip", "zip://in.txt::https://a.com/x.zip"),
        ("https://a.com/x?api_key=sesame", "https://a.com/x"),
        ("https://a.com/x?id=7&access_token=sesame&page=3#top", "https://a.com/x?id=7&page=3#top"),
        ("https://a.com/x?id=7&amp;serviceKey=sesame&KEY=sesame&user%5Fpassword=sesame", "https://a.com/x?id=7"),
        ("https://a.com/x#access_token=sesame", "https://a.com/x"),
        ("https://a.com/x;jsessionid=sesame?id=7", "https://a.com/x?id=7"),
        ("https://a.com/in?next=https%3A%2F%2Fb.com%2F%3Ftoken%3Dsesame&id=7", "https://a.com/in?id=7"),
        ("https://a.com/x?versionId=2&X-Amz-Date=1&X-Amz-Signature=sesame", "https://a.com/x?versionId=2"),
        ("https://a.com/x?sv=1&se=2&sp=r&sig=sesame", "https://a.com/x"),
        ("cannot read http://a.com/?token=sesame or s3://k:sesame@b/c", "cannot read http://a.com/ or s3://b/c"),
    ],
)
def test_secrets_are_left_out(url, shown):
    assert without_secrets(url) == without_secrets(shown) == shown


@pytest.mark.parametrize(
    "url",
    [
        "https://a.com/view.do?key=1234&keyword=token&author=ann&design=2&st=3&code=600519",
        "https://a.com/search?key=%B0%EA&searchKey=%E5%9C%8B",
        "https://a.com:8443/@ann/post?mail=ann@b.com",
        "http://[::1]/@ann",
        "news/a=b@c.txt",
        "mailto:ann@b.com",
    ],
)
def test_an_address_without_secrets_is_shown_whole(url):
    assert without_secrets(url) == url
