import json
import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


@pytest.fixture
def ask(api):
    def post(name, status=200, **fields):
        response = api.client.post(f"/api/{name}", json=fields)
        assert response.status_code == status, response.text
        return response.json

    return post


def documented(call):
    return set(re.findall(r"`(\w+)`", re.search(rf"^\| `{call}` \|.*\|(.*)\|$", PAGE, re.MULTILINE)[1]))


def test_the_lexicon_comes_before_the_established_names(api, ask):
    first, *_ = ask("lookup", **json.loads(re.search("-d '(.*)'", PAGE)[1]))
    assert (first["native"], first["source"], set(first)) == ("川普", "established", documented("lookup"))
    api.act("add", latin="Trump", native="杜林普", preferred=True)
    first, *_ = ask("lookup", term="Trump", region="tw")
    assert (first["native"], first["source"], first["id"]) == ("杜林普", "verified", api.id("Trump 杜林普"))
    (spelt,) = ask("transliterate", names=["Trump"], region="tw", top=2)
    assert (spelt["candidates"], set(spelt)) == (["杜林普", "川普"], documented("transliterate"))
    assert ask("lookup", term="\0") == []


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_wrong_question_says_why(ask):
    for name, fields, cause in [
        ("lookup", {"term": "Trump", "regoin": "tw"}, "unknown field `regoin`"),
        ("lookup", {"term": "Trump", "region": "mars"}, "no region 'mars'"),
        ("lookup", {"term": "a" * 201}, "length <= 200"),
        ("transliterate", {"names": "Trump"}, "Expected `array`"),
        ("transliterate", {"names": ["Trump"] * 1001}, "length <= 1000"),
        ("transliterate", {"names": ["Trump"], "top": 0}, "top must be from 1 to 100"),
    ]:
        assert cause in ask(name, 400, **fields)["error"]
