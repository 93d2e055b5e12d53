import pytest

import yinyi
from yinyi.lexicons.style.checking import check_drafts, corrected
from yinyi.lexicons.style.drafts import Draft, readable
from yinyi.lexicons.style.spellings.rivals import Rivals


@pytest.fixture(autouse=True)
def _no_default_lexicon(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def advice(text, **options):
    return "|".join(f"{flag.found}>{flag.preferred} {flag.reason}" for flag in yinyi.check(text, **options))


@pytest.mark.parametrize(
    ("text", "region", "flags"),
    [
        ("川普說，川普不來，特朗普也不來。", None, "特朗普>川普 two spellings"),
        ("川普說，特朗普不來，特朗普也不來。", "tw", "特朗普>川普 other region|特朗普>川普 other region"),
        ("总统欧巴马表示", "cn", "欧巴马>奥巴马 other region"),
        ("前總統歐巴瑪與國務卿布林根", None, "歐巴瑪>歐巴馬 near miss|布林根>布林肯 near miss"),
        ("總統蒲亭來了。普丁說，蒲亭很滿意。", "tw", "普丁>蒲亭 two spellings"),
        ("他就讀康奈爾學院。", "tw", "康奈爾>康乃爾 other region"),
        ("教练亚当·基夫表示", None, ""),
        ("前議長佩洛西表示", "tw", "佩洛西>裴洛西 other region"),
        ("史他汀能抑制膽固醇。藥廠把史他汀當成良藥，史塔汀很暢銷。", None, "史塔汀>史他汀 two spellings"),
        ("總統拜燈表示", None, "拜燈>拜登 near miss"),
        ("前總統奧巴瑪表示", "tw", "奧巴瑪>歐巴馬 near miss"),
        ("特使佐賓斯基（Zorbinsky）說。左賓斯基又說。", None, "左賓斯基>佐賓斯基 two spellings"),
        ("他沒有宣布什麼，不但如此，一家酒吧也關了。", "tw", ""),
        ("華府與華盛頓，印尼與印度尼西亞，伊朗與伊拉克。", None, ""),
        ("科爾（Ann Cole）與柯爾（Bob Kerr）都來了。", None, ""),
        ("Mr Zelenskyy spoke. Then Zelenskyy left, and Zelensky waved.", None, "Zelensky>Zelenskyy two spellings"),
        ("He went from Austria to Australia, and from Iran to Iraq.", None, ""),
    ],
)
def test_a_check_needs_no_set_up(text, region, flags):
    assert advice(text, region=region) == flags


def test_a_verified_spelling_is_left_alone_and_its_slips_are_not():
    with yinyi.Lexicon("yinyi.db", create=True) as lexicon, lexicon.reviewing("ann") as step:
        step.add("Trump", "特朗普")
        step.set_usage(step.add("Zorbinsky", "佐賓斯基"), "preferred")
    assert advice("特朗普會見左賓斯基。", region="tw") == "左賓斯基>佐賓斯基 near miss"


def test_a_preference_holds_against_an_established_spelling_that_the_lexicon_lacks():
    with yinyi.Lexicon("yinyi.db", create=True) as lexicon, lexicon.reviewing("ann") as step:
        step.set_usage(step.add("Putin", "普丁"), "preferred")
    assert advice("總統蒲亭說，普京不是普丁。", region="tw") == "蒲亭>普丁 not preferred|普京>普丁 not preferred"


SOURCE = "Biden met Merkel in Berlin on Monday.\nZorbinsky later flew to Geneva with Blinken."
RIGHT = "拜登周一在柏林会见了默克尔。\n佐尔宾斯基随后与布林肯飞往日内瓦。"
WRONG = RIGHT.replace("默克尔", "马克龙").replace("飞往日内瓦", "乘飞机离开")
FAULTS = "马克龙>默克尔 another name|>日内瓦 missing"


def test_a_source_shows_what_is_missing_or_is_another():
    assert advice(RIGHT, source=SOURCE) == advice(SOURCE, source=RIGHT) == ""
    assert advice(WRONG, source=SOURCE) == advice(WRONG.replace("\n", ""), source=SOURCE) == FAULTS
    assert advice(SOURCE.replace("Merkel", "Macron"), source=RIGHT) == "Macron>Merkel another name"
    assert corrected(WRONG, yinyi.check(WRONG, source=SOURCE)) == WRONG
    with pytest.raises(yinyi.InputError, match="one language"):
        yinyi.check(RIGHT, source=WRONG)


@pytest.mark.parametrize(
    ("source", "draft", "flags"),
    [
        ("Athens has long opposed the plan.", "希腊长期以来反对这项计划。", ""),
        ("They met in Berlin, in Germany.", "他们在德国举行会面。", ">柏林 missing"),
        ("Prime Minister Theresa May spoke.", "首相特雷莎·梅发表讲话。", ""),
        ("Ann Zorbin told the NFL about it.", "Zorbin 把此事告诉了NFL。", ""),
        ("North Korea and the United States held talks.", "朝美双方举行了会谈。", ""),
        (
            "The police arrested Oleg Zorbinsky.",
            "警方逮捕了成龙（Oleg Zorbinsky）。",
            "成龙>奥列格·佐尔宾斯基 another name",
        ),
        ("The minister of Syria spoke today.", "利比亚的部长今天发表讲话。", "利比亚>叙利亚 another name"),
    ],
)
def test_a_translator_s_own_ways_with_a_name_are_no_fault(source, draft, flags):
    assert advice(draft, source=source) == flags


@pytest.mark.parametrize(
    ("markup", "unit"),
    [
        ("a.txt", "{0}\n{1}\n\n"),
        ("a.tsv", "{1}\t{0}\n"),
        ("a.csv", '7,"{0}",{1}\r\n'),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n<i>{1}</i>\n{0}\n\n"),
        ("a.ass", "Dialogue: 0,0:00:01.00,0:00:02.00,Default,Obama,0,0,0,,{1}\\N{{\\fs9}}{0}\n"),
        ("a.po", '#. speaker=Obama\nmsgid "{0}"\nmsgstr ""\n"{1}"\n\n'),
        ("a.tmx", '<tu><tuv xml:lang="en"><seg>{0}</seg></tuv>\n<tuv xml:lang="zh"><seg>{1}</seg></tuv></tu>\n'),
    ],
)
def test_a_bilingual_file_is_its_own_source(markup, unit):
    text = "".join(map(unit.format, SOURCE.split("\n"), WRONG.split("\n")))
    assert advice(text, markup=markup) == FAULTS
    flag = yinyi.check(text, markup=markup)[0]
    assert text.split("\n")[flag.line - 1][flag.column - 1 :].startswith("马克龙")


def test_a_correction_keeps_the_markup_inside_a_name():
    text = "前總統**歐巴**瑪與[特朗普](https://example.org/特朗普)"
    fixed = corrected(text, yinyi.check(text, region="tw", markup="a.md"))
    assert fixed == "前總統**歐巴馬**與[川普](https://example.org/特朗普)"


def test_a_name_is_compared_with_few_of_its_rival_s_many_texts(monkeypatch):
    compared = []
    monkeypatch.setattr(Rivals, "_are_one", lambda _, *pair: compared.append(pair) or True)
    drafts = [Draft.of(readable(f"總統{name}今天表示。", "")) for name in ["川普"] * 200 + ["特朗普"] * 100]
    assert [len(flags) for flags in check_drafts(drafts, None, None)] in ([0] * 200 + [1] * 100, [1] * 200 + [0] * 100)
    assert len(compared) < 3 * len(drafts)
