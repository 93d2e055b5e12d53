import pytest

from tests.support.lexicons import entries_of, record, seen
from yinyi.lexicons.regions import text_region


@pytest.mark.parametrize(
    ("text", "region"),
    [
        ("这个总统说", "cn"),
        ("據報導，義大利的網路中斷。", "tw"),
        ("據報道，意大利的網絡中斷。", "hk"),
        ("報導與報道", None),
        ("總統訪問意大利", None),
        ("東京の大学で国際会議", None),
    ],
)
def test_wording_suggests_a_region(text, region):
    assert text_region(text) == region


def test_an_address_goes_before_the_wording_and_a_split_vote_names_no_region(engine):
    record(engine, seen(2, "Kent", "肯特", context="{}據報道，今次肯特（Kent）"), site="example.org")
    assert entries_of(engine)["Kent", "肯特"].region == "hk"
    record(engine, seen(3, "Kent", "肯特", context="{}据报道，这个肯特（Kent）"), site="example.sg")
    kent = entries_of(engine)["Kent", "肯特"]
    assert (kent.regions, kent.region) == ({"sg": 3, "hk": 2}, None)
