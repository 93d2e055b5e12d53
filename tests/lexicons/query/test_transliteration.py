import pytest

from tests.support.lexicons import record, seen
from yinyi.lexicons.lexicon import Lexicon
from yinyi.lexicons.query.transliteration import transliterate
from yinyi.text.scripts import han_script


@pytest.fixture
def db(tmp_path):
    sheet = tmp_path / "sheet.tsv"
    sheet.write_text("latin\tnative\tstatus\nLindqvist\t林奎斯\tverified\nObama\t奥巴马\trejected\n", encoding="utf-8")
    with Lexicon(tmp_path / "lexicon.db", create=True) as lexicon:
        lexicon.import_file(sheet)
    return tmp_path / "lexicon.db"


def test_attested_spellings_come_first_and_are_marked(db):
    alone, within = transliterate(["Lindqvist", "Anna Lindqvist"], db=db, top=3)
    assert (alone.candidates[0], alone.scores[0]) == ("林奎斯", 1)
    assert alone.sources == ["verified", "established", "proposed"]
    assert within.candidates[0] == "安娜·林奎斯"
    assert transliterate("林奎斯", "latin", db=db)[0].candidates[0] == "Lindqvist"


def test_a_rejected_spelling_is_not_proposed(db):
    for result in transliterate(["Obama", "Michelle Obama"], db=db, top=3):
        assert len(result.candidates) == 3
        assert not any("奥巴马" in text for text in result.candidates)


def test_hangul_comes_from_the_loanword_model():
    assert transliterate("Obama", "ko")[0].candidates[0] == "오바마"


def first(name, *to, **options):
    result = transliterate(name, *to, **options)[0]
    return result.candidates[0], result.sources[0]


@pytest.mark.parametrize(
    ("name", "to", "region", "spelling"),
    [
        ("Joe Biden", "zh", None, "乔·拜登"),
        ("Seoul", "zh", "hk", "首爾"),
        ("Los Angeles", "zh", "cn", "洛杉矶"),
        ("Biden, Joe", "zh", "tw", "喬·拜登"),
        ("拜登", "latin", None, "Biden"),
        ("岸田文雄", "latin", None, "Fumio Kishida"),
        ("金正恩", "latin", None, "Kim Jong-un"),
        ("李家超", "latin", None, "John Lee"),
        ("北約", "latin", None, "NATO"),
        ("Macron", "ko", None, "마크롱"),
        ("Kim Jong-un", "ko", None, "김정은"),
        ("Germany", "ko", None, "독일"),
    ],
)
def test_a_known_name_has_its_established_spelling(name, to, region, spelling):
    assert first(name, to, region=region) == (spelling, "established")


def test_a_known_word_serves_inside_an_unknown_name_and_a_place_does_not():
    assert first("Zorblat Macron", region="tw")[0].endswith("·馬克宏")
    assert first("Zorblat Macron", "ko")[0].endswith(" 마크롱")
    spelling, source = first("Zorblat Jordan")
    assert (spelling.rpartition("·")[2], source) == ("乔丹", "proposed")


def test_a_given_name_follows_its_bearer_and_a_famous_surname_does_not():
    assert first("Charles", from_language="fr")[0] == "夏尔"
    assert first("Kelly Marsh")[0].startswith("凯莉·")
    assert first("Macron", region="tw", from_language="fr") == ("馬克宏", "established")


def test_an_adopted_name_is_marked():
    harris = transliterate("Kamala Harris", region="tw")[0]
    assert harris.candidates[0] == "賀錦麗"
    assert "賀錦麗" in harris.adopted


def test_the_region_beats_another_region_s_mined_name_and_a_preferred_word_beats_both(tmp_path):
    with Lexicon(tmp_path / "own.db", create=True) as lexicon:
        record(lexicon.engine, seen(9, "Vladimir Putin", "弗拉基米尔·普京"), site="news.cn")
        mined = transliterate("Vladimir Putin", region="tw", db=lexicon, top=10)[0]
        assert mined.candidates[0].endswith("·蒲亭")
        assert {han_script(text) for text in mined.candidates} <= {"Hant", None}
        with lexicon.reviewing("ann") as step:
            step.set_usage(step.add("Putin", "普亭"), "preferred")
            step.add("Obama", "奥巴马")
            step.set_usage(step.add("Johnson", "莊臣"), "preferred", "Boris Johnson")
        assert first("Vladimir Putin", region="tw", db=lexicon) == ("弗拉迪米爾·普亭", "verified")
        assert first("Obama", region="tw", db=lexicon) == ("歐巴馬", "established")
        assert first("Obama", region="cn", db=lexicon) == ("奥巴马", "verified")
        assert first("Boris Johnson", region="tw", db=lexicon)[0].endswith("·莊臣")
        assert "莊臣" not in first("Lyndon Johnson", region="tw", db=lexicon)[0]


def test_a_surname_that_was_mined_for_a_full_name_gets_its_given_name(cli, tmp_path):
    story, db = tmp_path / "story.txt", tmp_path / "mined.db"
    story.write_text("美國議員佐賓斯基（Oleg Zorbinsky）今天表示。", "utf-8")
    cli("mine", str(story), "--db", str(db), "--jobs", "1")
    (found,) = transliterate("Oleg Zorbinsky", region="tw", db=db)
    assert (found.candidates[:2], found.sources[:2]) == (["奧列格·佐賓斯基", "佐賓斯基"], ["proposed", "mined"])


def test_a_name_with_one_famous_bearer_is_not_also_spelt_by_sound():
    palace, surname = transliterate(["Buckingham Palace", "Mozart"])
    assert (palace.candidates, "proposed" in surname.sources) == (["白金汉宫"], True)


def test_a_known_name_is_the_likeliest_way_back_from_a_new_spelling():
    found = transliterate(["普吉岛", "托尼·布莱耳"], "latin")
    assert [each.candidates[0] for each in found] == ["Phuket", "Tony Blair"]
