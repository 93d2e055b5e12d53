import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.text.cleaning import mend, mended_text
from yinyi.text.tracing import Traced

PROSE = (
    "美國電動車大廠特斯拉（Tesla）執行長馬斯克（Elon Musk）今天表示，他與德國前總理梅克爾（Angela Merkel）會面，"
    "談到哲學家叔本華（Arthur Schopenhauer）和作曲家貝多芬（Ludwig van Beethoven）的生平，兩人都覺得獲益良多。"
)
ENGLISH = (
    "President Tsai Ing-wen (蔡英文) met the mayor of Kaohsiung (高雄) on Monday, and said that the port would grow. "
    "She then left for Taichung (台中), where she opened a hall and spoke to students about their plans for the year."
)


def mended(text):
    return mended_text(Traced(text)).text


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("⾼爾基", "高爾基"),
        ("⻢斯克", "马斯克"),
        ("⾭島", "青島"),
        ("\uf9e1白", "李白"),
        ("梅\u200b克\u200d爾\ufe00", "梅克爾"),
        ("Schwarzen\xadegger", "Schwarzenegger"),
        ("Ｍｅｒｋｅｌ", "Merkel"),
        ("Ｊ．Ｋ．\u3000Ｒｏｗｌｉｎｇ", "J.K. Rowling"),
        ("Griﬃth", "Griffith"),
        ("Mu\u0308ller", "Müller"),
        ("Jean\u2011Luc", "Jean-Luc"),
        *[(f"巴拉克{dot}歐巴馬", "巴拉克·歐巴馬") for dot in [*"·•‧・．.", " · "]],
        ("J.K.羅琳", "J.K.羅琳"),
        ("ﾊﾞﾗｸ･ｵﾊﾞﾏ", "バラク・オバマ"),
        ("バラク·オバマ", "バラク・オバマ"),
        ("Col·lell", "Col·lell"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("梅 克 爾", "梅克爾"),
        ("村上 春樹", "村上 春樹"),
        ("梅克\n爾", "梅克爾"),
        ("Christopher\nNolan", "Christopher Nolan"),
        ("Schopen-\nhauer", "Schopenhauer"),
        ("Schopen\nhauer", "Schopenhauer"),
        ("Mitch Mc\nConnell", "Mitch McConnell"),
        ("Han Duck-\nsoo", "Han Duck-soo"),
        ("Jean-\nLuc", "Jean-Luc"),
        ("Tsai Ing-\nwen", "Tsai Ing-wen"),
        ("Ludwig\nvan Beethoven", "Ludwig van Beethoven"),
        ("버락\n오바마", "버락 오바마"),
        (" ", ""),
    ],
)
def test_a_name_as_an_entry_holds_it(written, name):
    assert mend(written) == mend(name) == name


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("德國總理梅克\n爾（Merkel）今天表示。", "德國總理梅克爾（Merkel）今天表示。"),
        ("德國總理梅克爾\n（Merkel）今天表示。", "德國總理梅克爾（Merkel）今天表示。"),
        ("諾蘭（Christopher\nNolan）出席。", "諾蘭（Christopher Nolan）出席。"),
        ("叔本華（Schopen-\n  hauer）說。", "叔本華（Schopenhauer）說。"),
        ("Tsai Ing-wen (蔡英\n文) said", "Tsai Ing-wen (蔡英文) said"),
        ("總 理 梅 克 爾 （ M e r k e l ） 今天 表 示 。", "總理梅克爾（ Merkel ）今天表示。"),
        ("總理梅 克 爾（Merkel）和歐巴 馬(Obama)", "總理梅克爾（Merkel）和歐巴馬(Obama)"),
        ("⻢斯克（Ｍｕｓｋ）", "马斯克（Musk）"),
    ],
)
def test_running_text(written, text):
    assert mended(written) == text


@pytest.mark.parametrize("width", range(24, 80, 3))
@pytest.mark.parametrize("paragraph", [PROSE, ENGLISH])
def test_wrapped_paragraphs_come_back_with_their_names_whole(paragraph, width):
    title, *paragraphs = mended("\n".join(["標題", *textwrap.wrap(paragraph, width) * 2])).split("\n")
    names = [
        "特斯拉（Tesla）",
        "梅克爾（Angela Merkel）",
        "Schopenhauer",
        "Ludwig van Beethoven",
        "President Tsai Ing-wen",
    ]
    assert title == "標題"
    assert all("\n".join(paragraphs).count(name) == 2 * paragraph.count(name) for name in names)


@pytest.mark.parametrize(
    "lines",
    [
        ["歐巴馬 Obama", "梅克爾 Merkel"],
        ["歐巴馬", "Obama", "梅克爾", "Merkel"],
        ["歐巴馬（Obama）", "梅克爾（Merkel）"],
        ["Obama, Barack 巴拉克·歐巴馬，美國總統", "Merkel, Angela 安格拉·梅克爾，德國總理"],
        ["美國總統，民主黨人。\tBarack Obama\t歐巴馬", "德國總理，基民盟人。\tAngela Merkel\t梅克爾"],
        ["- 美國總統。民主黨人，Barack Obama 歐巴馬", "- 德國總理。基民盟人，Angela Merkel 梅克爾"],
        ["歐巴馬", "歐巴馬（Obama）是美國總統。"],
        ["川普 拜登 歐巴馬"],
        ["總理訪美", PROSE],
    ],
)
def test_lists_and_headings_keep_their_lines(lines):
    for text in ("\n".join(lines), "\n".join(["名單如下。", *lines * 20])):
        assert mended(text) == text


@given(st.text("梅克爾⻢ﬁＭab \n\u200b\u0308（）-。", max_size=30))
def test_each_character_is_traced_to_its_place(written):
    traced = mended_text(Traced(written))
    spans = [traced.written_span(at, at + 1) for at in range(len(traced.text))]
    assert traced.written == written
    assert spans == sorted(spans)
    for character, (start, end) in zip(traced.text, spans, strict=True):
        assert character not in "梅克爾马" or character in mend(written[start:end])
