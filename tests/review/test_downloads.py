import json

from tests.support.lexicons import mention, record
from yinyi.lexicons.exports.export import FORMATS, export_lexicon


def test_every_format_is_offered_and_is_what_export_writes(newsroom, api, tmp_path):
    assert [each["name"] for each in api("hello")["formats"]] == list(FORMATS)
    for format in ("tsv", "csv", "jieba", "solr"):
        written = export_lexicon(newsroom, tmp_path / format, format)
        with api.client.post("/api/export", json={"format": format}) as response:
            assert response.data == (tmp_path / format).read_bytes()
            assert response.headers["Yinyi-Entries"] == str(written)


def download(api, format, **request):
    with api.client.post("/api/export", json={"format": format, "reviewer": "ann", **request}) as response:
        assert response.status_code == 200, response.text
        return response.text, response.headers


def test_filters_and_direction(newsroom, api):
    filter = {"status": "trusted", "region": "cn", "min_count": "2", "seen_from": "2022-01-01"}
    assert download(api, "deepl", filter=filter, reverse=True)[0].split() == ["特朗普", "Trump"]


def test_a_download_is_the_list(newsroom, api):
    for pair in ("Blue 藍", "Trump 川普", "Trump 特朗普"):
        api.act("verdict", pair, verdict="verified")
    api.act("skip", "Putin 普丁")
    record(newsroom, [mention("Trump", "川普")], date="2022-05-06", site="other.example")
    for filter, count in [
        ({"status": "verified", "site": "https://www.news.tw/", "min_score": "0.9"}, 1),
        ({"status": "all", "seen_from": "2022-03-01", "seen_until": "2022-03-31"}, 3),
        ({"status": "open", "search": "putin"}, 1),
        ({"status": "skipped"}, 1),
    ]:
        rows = map(json.loads, download(api, "jsonl", filter=filter)[0].splitlines())
        assert sorted(api.pairs(rows)) == sorted(api.browse(**filter)), filter
        assert api("count", filter=filter)["count"] == count, filter


def test_a_glossary_says_what_it_holds_and_what_it_leaves_out(engine, api):
    pairs = [("Trump", "川普"), ("Trump", "特朗普"), ("Obama", "歐巴馬"), ("Putin", "Путин"), ("Blue", "布魯")]
    for latin, native in pairs:
        api.act("add", latin=latin, native=native)
    api.act("verdict", "Blue 布魯", verdict="rejected")
    text, headers = download(api, "deepl", filter={"status": "all"})
    assert int(headers["Yinyi-Entries"]) == len(text.splitlines()) == 2
    for reason in ("1 rejected", "1 in other languages (ru)", "1 that this format has no place for"):
        assert reason in headers["Yinyi-Left-Out"]
    assert "1 in other languages (ru)" in download(api, "tmx")[1]["Yinyi-Left-Out"]
    assert "Yinyi-Left-Out" not in download(api, "tsv")[1]


def test_an_impossible_export_is_an_error_and_not_a_file(api):
    assert "rejected" in api("export", 400, format="tmx", filter={"status": "rejected"})["error"]
    assert "seen_from: expected a date" in api("export", 400, format="tsv", filter={"seen_from": "May"})["error"]
