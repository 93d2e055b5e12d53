from yinyi.lexicons.exports.export import FORMATS, export_lexicon


def test_every_format_is_offered_and_is_what_export_writes(newsroom, api, tmp_path):
    assert [each["name"] for each in api("hello")["formats"]] == list(FORMATS)
    for format in ("tsv", "csv", "jieba", "solr"):
        written = export_lexicon(newsroom, tmp_path / format, format)
        with api.client.post("/api/export", json={"format": format}) as response:
            assert response.data == (tmp_path / format).read_bytes()
            assert response.headers["Yinyi-Entries"] == str(written)


def test_filters_and_direction(newsroom, api):
    request = {"format": "deepl", "region": "cn", "min_count": "2", "seen_from": "2022-01-01", "reverse": True}
    with api.client.post("/api/export", json=request) as response:
        assert response.text.split() == ["特朗普", "Trump"]


def test_an_impossible_export_is_an_error_and_not_a_file(api):
    assert "rejected" in api("export", 400, format="tmx", statuses="rejected")["error"]
    assert "date - at `$.seen_from`" in api("export", 400, format="tsv", seen_from="May")["error"]
