import pytest

from yinyi.documents.editions import declared_twins, edition_of, twin_files


@pytest.mark.parametrize(
    ("address", "edition"),
    [
        ("https://a.org/zh-Hant-TW/about/", ("https://a.org/about/", "zh")),
        ("https://a.org/2023/en-us", ("https://a.org/2023/", "en")),
        ("https://ja.a.org/x", ("https://a.org/x", "ja")),
        ("https://a.org/x?lang=ko&id=7", ("https://a.org/x?id=7", "ko")),
        ("/films/01.chs.srt", ("/films/01.srt", "zh")),
        ("/docs/README_zh-CN.md", ("/docs/README.md", "zh")),
        ("https://a.com.tw/engine/then.html", None),
    ],
)
def test_the_language_in_an_address(address, edition):
    assert edition_of(address) == edition


def test_english_or_unmarked_files_go_with_each_translation():
    paths = ["s/a.html", "s/zh/a.html", "s/ja/a.html", "s/zh/b.html", "1.en.srt", "1.ass", "en/x.jsonl", "zh/x.jsonl"]
    assert set(twin_files(paths)) == {("s/a.html", "s/zh/a.html"), ("s/a.html", "s/ja/a.html"), ("1.en.srt", "1.ass")}


def test_a_switch_to_the_front_page_names_no_twin():
    named = {"https://a.org/en/": "en", "https://a.org/story-7": "en-gb", "https://a.org/de/7": "de"}
    assert list(declared_twins("https://a.org/zh/7", named)) == [("https://a.org/story-7", "en")]
