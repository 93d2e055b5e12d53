import base64
import gzip
import json
import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


@pytest.fixture
def ask(api):
    def post(name, status=200, /, **fields):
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


def test_names_and_flags_say_where_they_stand(ask):
    story = "𠮷 Joe Biden met Vladimir Putin in Geneva. Biden then flew home."
    found = ask("names", text=story, region="tw")
    assert [story[start:end] for start, end in found[0]["spans"]] == ["Joe Biden", "Biden"]
    assert set(found[0]) == documented("names")
    draft = "𠮷田說，美國總統川普抵達北京。特朗普表示滿意，川普隨後離開。"
    (flag,) = ask("check", text=draft, region="tw")
    assert (draft[flag["start"] : flag["end"]], flag["preferred"], set(flag)) == ("特朗普", "川普", documented("check"))


def test_a_choice_for_one_region_leaves_the_others_their_spellings(api, ask):
    for latin, native, region in [("Putin", "普丁", "tw"), ("Putin", "普亭", "cn"), ("Biden", "拜登", "tw")]:
        api.act("add", latin=latin, native=native, preferred=True, region=region)
    for region, expected in {"tw": ["普丁", "拜登"], "cn": ["普亭", "拜登"], "hk": ["普京", "拜登"]}.items():
        assert [each["native"] for each in ask("names", text="Then Putin phoned Biden.", region=region)] == expected


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_file_is_read_as_the_commands_read_it(ask):
    def opened(name, content, status=200):
        return ask("open_file", status, name=name, content=base64.b64encode(content).decode())

    draft = "美國總統川普今天抵達北京，與中國國家主席習近平舉行會談，雙方討論了貿易問題。\n"
    assert opened("稿.md", draft.encode("big5")) == {"text": draft, "name": "稿.md"}
    assert opened("story.txt.gz", gzip.compress(b"Biden")) == {"text": "Biden", "name": "story.txt"}
    assert "photo.png" in opened("photo.png", b"\x89PNG\r\n" + bytes(100), 400)["error"]
    assert "over 1,000,000 characters" in opened("long.txt", b"Biden " * 200_000, 400)["error"]
    assert "length <= 1000000" in ask("names", 400, text="a" * 1_000_001)["error"]
    ask("check", 413, text=" " * 16_000_001)


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_wrong_address_or_method_is_told_the_calls(api, ask):
    assert "/api/lookup" in ask("extract", 404)["error"]
    assert "POST" in api.client.get("/api/lookup?term=Trump").json["error"]
