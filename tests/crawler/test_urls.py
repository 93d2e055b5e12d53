import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.crawler.seeds import parse_seed
from yinyi.documents.urls import canonical_url, host_of
from yinyi.errors import InputError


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
    ("typed", "url"),
    [
        ("www.cna.com.tw/list", "https://www.cna.com.tw/list"),
        (" localhost:8000 ", "http://localhost:8000/"),
        ("127.0.0.1:8000/a", "http://127.0.0.1:8000/a"),
    ],
)
def test_a_seed_needs_no_scheme(typed, url):
    assert parse_seed(typed).url == url


@pytest.mark.parametrize("typed", ["news", "htp://ann:secret@a.com", "ann:secret@a.com", "http://ann:secret/x@a.com"])
def test_a_bad_seed_is_refused_without_its_password(typed):
    with pytest.raises(InputError, match="not a web address") as caught:
        parse_seed(typed)
    assert "secret" not in str(caught.value)
