from io import BytesIO

import pytest

import yinyi
from yinyi.lexicons.exports.export import FORMATS
from yinyi.lexicons.style.glossary import save_glossary, write_glossary

STORY = "Barack Obama met Oleg Zorbinsky in Sydney. Obama thanked Zorbinsky."


@pytest.fixture(autouse=True)
def _no_default_lexicon(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_name_has_its_region_s_rendering_and_its_source():
    obama, zorbinsky, sydney = yinyi.names(STORY, region="tw")
    assert (obama.source, obama.count, obama.short) == ("established", 2, (("Obama", "歐巴馬"),))
    assert (sydney.native, sydney.type, yinyi.names(STORY)[2].native) == ("雪梨", "place", "悉尼")
    assert "documents" in sydney.evidence
    assert (zorbinsky.source, len(zorbinsky.alternatives)) == ("proposed", 3)
    assert zorbinsky.native.endswith("·" + zorbinsky.short[0][1])


@pytest.mark.parametrize(("city", "georgia"), [("Atlanta", "佐治亚州"), ("Tbilisi", "格鲁吉亚")])
def test_the_context_picks_between_namesakes(city, georgia):
    assert yinyi.names(f"Voters in Georgia marched through {city}.")[0].native == georgia


def test_a_chinese_text_gets_latin_names_and_its_glosses_come_first():
    names = yinyi.names("發言人埃克諾穆（Yiannis Economou）在雪梨說，歐巴馬不會來。")
    assert [(each.latin, each.source) for each in names] == [
        ("Yiannis Economou", "mined"),
        ("Sydney", "established"),
        ("Obama", "established"),
    ]


@pytest.mark.parametrize(
    ("name", "rendering"),
    [
        ("Welsh Judiciary Committee", "威尔士司法委员会"),
        ("Louisiana State Police", "路易斯安那州警察局"),
        ("Radio Denmark", "丹麦电台"),
        ("Toronto Artificial Intelligence Center", "多伦多人工智能中心"),
        ("威尔士议会", "Welsh Parliament"),
        ("国家人工智能安全委员会", "National Artificial Intelligence Security Committee"),
        ("朝鲜", "North Korea"),
    ],
)
def test_an_unknown_body_is_rendered_word_by_word(name, rendering):
    text = f"We asked the {name} about it." if name.isascii() else f"据“{name}”表示"
    assert [each.rendering for each in yinyi.names(text)] == [rendering]


def test_spans_count_in_the_text_as_given():
    text = "# News\r\n\r\n[Obama](https://example.org/Biden) met **Merkel**."
    assert [text[slice(*each.spans[0])] for each in yinyi.names(text, markup="a.md")] == ["Obama", "Merkel"]


def test_a_verdict_comes_first_and_a_rejected_spelling_never():
    with yinyi.Lexicon("yinyi.db", create=True) as lexicon, lexicon.reviewing("ann") as step:
        step.set_usage(step.add("Zorbinsky", "左彬斯基"), "preferred")
        step.decide([step.add("Sydney", "雪梨")], "rejected")
        step.add("Frostmere", "霜沼")
    _, zorbinsky, sydney = yinyi.names(STORY, region="tw")
    assert zorbinsky.short == (("Zorbinsky", "左彬斯基"),)
    assert "雪梨" not in (sydney.native, *(each.spelling for each in sydney.alternatives))
    assert [(each.latin, each.source) for each in yinyi.names("他們走過霜沼。")] == [("Frostmere", "verified")]


@pytest.mark.parametrize("format", [*sorted(FORMATS.keys() - {"xlsx", "parquet"}), "prompt"])
def test_every_format_has_the_names_and_their_short_forms(format):
    file = BytesIO()
    assert write_glossary(yinyi.names("Barack Obama is in Sydney, Obama said.", region="tw"), file, format, "tw")
    assert all(each in file.getvalue().decode() for each in ("雪梨", "歐巴馬"))


def test_a_prompt_sets_proposals_apart(tmp_path):
    save_glossary(yinyi.names(STORY, region="tw"), tmp_path / "prompt.txt", region="tw")
    sure, proposed = (tmp_path / "prompt.txt").read_text("utf-8").strip().split("\n\n")
    assert "Sydney = 雪梨 (place)" in sure
    assert "Zorbinsky" in proposed
    assert "Zorbinsky" not in sure


def test_importing_a_sheet_verifies_nothing_unasked_and_a_database_is_never_replaced(tmp_path):
    save_glossary(names := yinyi.names(STORY), tmp_path / "story.xlsx")
    with yinyi.Lexicon("house.db", create=True) as lexicon:
        assert not lexicon.import_file("story.xlsx").counts["verified"]
    with pytest.raises(yinyi.InputError, match="database"):
        save_glossary(names, tmp_path / "house.db", "tsv")


@pytest.mark.parametrize("call", [yinyi.names, yinyi.check])
def test_wrong_calls_are_named(call):
    assert call("") == []
    with pytest.raises(yinyi.InputError, match="no region 'fr'"):
        call("Obama", region="fr")
    with pytest.raises(yinyi.InputError, match="must be a string"):
        call(b"Obama")
