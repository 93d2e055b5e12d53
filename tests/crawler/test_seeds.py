import pytest

from yinyi.crawler.seeds import parse_seed
from yinyi.errors import InputError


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
