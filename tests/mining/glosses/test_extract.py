import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import yinyi
from yinyi.documents.document import Document
from yinyi.mining.miner import load_miner


def pairs(text):
    return [(mention.latin, mention.native) for mention in yinyi.extract(text)]


@pytest.mark.parametrize(
    ("text", "latin", "native", "origin"),
    [
        ("美國前總統歐巴馬（Barack Obama）今天抵達。", "Obama", "歐巴馬", "foreign"),
        ("导演蒂姆·罗宾斯 Tim Robbins 出席了首映。", "Tim Robbins", "蒂姆·罗宾斯", "foreign"),
        ("她畢業於哈佛大學（Harvard University）。", "Harvard", "哈佛", "foreign"),
        ("總理梅克爾（Ｍｅｒｋｅｌ）發表談話。", "Ｍｅｒｋｅｌ", "梅克爾", "foreign"),
        ("作家馬奎斯（García Márquez）的小說。", "Márquez", "馬奎斯", "foreign"),
        ("Helsinki（赫尔辛基）是芬兰的首都。", "Helsinki", "赫尔辛基", "foreign"),
        ("布達佩斯\tBudapest", "Budapest", "布達佩斯", "foreign"),
        ("導演詹姆斯·科爾（James M. Cole）說。", "James M. Cole", "詹姆斯·科爾", "foreign"),
        ("班機飛往洛杉磯（Los Angeles）途中。", "Los Angeles", "洛杉磯", "foreign"),
        ("俄國富豪德里帕斯卡（Oleg Deripaska）遭到制裁。", "Deripaska", "德里帕斯卡", "foreign"),
        ("奥博克地区(Région d’Obock)位于北部。", "Obock", "奥博克", "foreign"),
        ("数学家达朗贝尔（d’Alembert）说。", "d’Alembert", "达朗贝尔", "foreign"),
        ("他创办了贝宝（PayPal）。", "PayPal", "贝宝", "foreign"),
        ("This genre of fiction is known in China as wuxia (武俠).", "wuxia", "武俠", "mandarin"),
        ("洪水淹沒彭亨州（Pahang）多個村莊。", "Pahang", "彭亨", "foreign"),
        ("黨主席安華（Anwar Ibrahim）出任首相。", "Anwar", "安華", "foreign"),
        ("他來自北布拉班特（North Brabant）。", "Brabant", "布拉班特", "foreign"),
        ("越南總理范明正（Pham Minh Chinh）表示。", "Pham Minh Chinh", "范明正", "foreign"),
        ("President Tsai Ing-wen (蔡英文) spoke first.", "Tsai Ing-wen", "蔡英文", "mandarin"),
        ("They met in Shilin District (士林區) on Friday.", "Shilin", "士林", "mandarin"),
        ("行政長官林鄭月娥（Carrie Lam）出席。", "Lam", "林", None),
        ("The actor Chow Yun-fat (周潤發) was there.", "Chow Yun-fat", "周潤發", "cantonese"),
        ("Tan Kah Kee (陈嘉庚) founded the school.", "Tan Kah Kee", "陈嘉庚", "hokkien"),
        ("首相安倍晉三（Shinzo Abe）宣布。", "Shinzo Abe", "安倍晉三", "japanese"),
        ("南韓總統文在寅（Moon Jae-in）表示。", "Moon Jae-in", "文在寅", "korean"),
    ],
)
def test_finds_exactly_the_spans_that_match_by_sound(text, latin, native, origin):
    (mention,) = yinyi.extract(text)
    assert (mention.latin, mention.native) == (latin, native)
    assert origin in (None, mention.origin)


@pytest.mark.parametrize(
    "text",
    [
        "世界衛生組織（WHO）發出警告。",
        "社群網站臉書（Facebook）當機。",
        "她在這所大學（University）教書。",
        "我最喜欢蓝（Blue）这个颜色。",
        "請先設定防火牆 firewall 再連線。",
        "詳見 https://example.org/obama 歐洲版。",
        "Obama spoke. 歐巴馬發表演說。",
        "no Chinese here",
        "沒有拉丁字母",
        "",
    ],
)
def test_leaves_translations_and_distant_words(text):
    assert pairs(text) == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("投诉请寄举报邮箱：jubao@news.example", None),
        ("招聘 zhaopin@firm.example", "user names"),
        ("作者王磊 Wang.Lei88@mail.example", None),
        ("※ 引述《Hubble (哈伯)》之銘言：", "user names"),
        ("作者: Hubble (哈伯) 看板: Chat", "user names"),
        ("户户都悬钟馗(kui)像", None),
        ("传说中的饕餮（tāo tiè）很贪吃。", "reading aids"),
        ("俗語說掠龜走鱉（lia̍h-ku-tsáu-pih），不可不慎。", "reading aids"),
        ("这个字是馗（Kuí）。", "reading aids"),
        ("總之我很期待HBO哈波影集版", None),
        ("金属锂（Li）很轻。", "elements"),
        ("厄尔尼诺(El Ni?o)现象", None),
        ("物理学家薛定谔（Schr?dinger）", None),
    ],
)
def test_noise_is_dropped_and_counted(text, reason):
    findings = load_miner().mine([Document("", text)])
    assert findings.mentions == [[]]
    assert reason is None or any(reason in each for each in findings.drops)


def test_words_that_lost_their_space_are_found_apart():
    assert pairs("经营者西伯利·斯坦顿(SeaburyStanton)来信。") == [("Seabury", "西伯利"), ("Stanton", "斯坦顿")]


def test_a_name_keeps_its_words_and_its_whole_term():
    (mention,) = yinyi.extract("主唱保羅·麥卡尼（Sir Paul McCartney）登台。")
    assert mention.parts == (("Paul", "保羅"), ("McCartney", "麥卡尼"))
    assert mention.term == "Sir Paul McCartney"


@pytest.mark.parametrize(
    ("latin", "native"), [("Kamala Harris", "賀錦麗"), ("Kevin Rudd", "陸克文"), ("David Shambaugh", "沈大偉")]
)
def test_an_adopted_name_is_not_extracted(latin, native):
    text = f"前來訪問的{native}（{latin}）今天表示。"
    assert pairs(text) == []


def test_a_huge_word_or_term_is_passed_over():
    assert pairs(f"歐巴馬（{'a' * 1_000_000}）{'Ab ' * 100_000}。梅克爾（Merkel）") == [("Merkel", "梅克爾")]


pieces = st.sampled_from(
    [*"（）()·。，\t\n -'’\0\ud800é𠮷", "歐巴馬", "蒂姆", "林", "說", "Obama", "Tim", "Lam", "M.", "El"]
)
texts = st.lists(pieces, max_size=25).map("".join)


@given(st.lists(texts, max_size=4))
def test_any_text_gives_true_spans_whatever_its_neighbours(batch):
    documents = [Document(str(number), text) for number, text in enumerate(batch)]
    together = load_miner().mine(documents).mentions
    for document, mentions in zip(documents, together, strict=True):
        (alone,) = load_miner().mine([document]).mentions
        assert [each[:3] for each in mentions] == [each[:3] for each in alone]
        assert [each.score for each in mentions] == pytest.approx([each.score for each in alone], abs=1e-3)
        for mention in mentions:
            assert mention.context in document.text
            assert mention.context.startswith(mention.latin, mention.latin_start)
            assert mention.context.startswith(mention.native, mention.native_start)


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, yinyi; print(*{'numpy', 'numba', 'sqlalchemy', 'scrapy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@pytest.mark.parametrize(
    ("text", "natives"),
    [
        ("俄羅斯國家安全會議（Russian Security Council）今天開會", []),
        ("聞泰科技（Wingtech）表示", []),
        ("商務部長羅斯（Wilbur Ross）表示", ["羅斯"]),
        ("位於京畿道華城市（Hwaseong）的工廠", ["華城"]),
    ],
)
def test_a_piece_of_a_longer_chinese_word_is_no_name(text, natives):
    assert [each.native for each in yinyi.extract(text)] == natives
