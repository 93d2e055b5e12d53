import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.documents.document import Document
from yinyi.mining.mention import ACCEPTED, KINDS, TYPES
from yinyi.mining.miner import load_miner
from yinyi.mining.whole_names.finding import add_whole_names


def mentions_of(*texts):
    documents = [Document(str(number), text) for number, text in enumerate(texts)]
    findings = load_miner().mine(documents)
    add_whole_names(findings, documents)
    return findings.mentions


def names_in(text):
    return [mention for mention in mentions_of(text)[0] if mention.whole_name and mention.score >= ACCEPTED]


@pytest.mark.parametrize(
    ("text", "latin", "native", "kind", "type"),
    [
        ("美國前總統歐巴馬（Barack Obama）", "Barack Obama", "歐巴馬", "sound", "person"),
        ("就讀哈佛大學（Harvard University）", "Harvard University", "哈佛大學", "mixed", "organisation"),
        ("副總統賀錦麗（Kamala Harris）", "Kamala Harris", "賀錦麗", "meaning", "person"),
        ("根據世界衛生組織（WHO）", "WHO", "世界衛生組織", "meaning", "organisation"),
        ("專欄作家紀思道（Nicholas Kristof）寫道", "Nicholas Kristof", "紀思道", "meaning", "person"),
        ("晶片大廠輝達（Nvidia）今天宣布", "Nvidia", "輝達", "meaning", "organisation"),
        (
            "他重看了電影《臥虎藏龍》（Crouching Tiger, Hidden Dragon）。",
            "Crouching Tiger, Hidden Dragon",
            "臥虎藏龍",
            "meaning",
            "work",
        ),
        ("这门课介绍数据科学（data science）的方法", "data science", "数据科学", "meaning", "term"),
        ("said Digital Minister Audrey Tang (唐鳳) on Monday", "Audrey Tang", "唐鳳", "mixed", "person"),
        ("微軟\tMicrosoft", "Microsoft", "微軟", "meaning", "organisation"),
        ("会議には国際通貨基金（IMF）も参加した。", "IMF", "国際通貨基金", "meaning", "organisation"),
    ],
)
def test_a_name_is_whole_on_both_sides_with_its_kind_and_type(text, latin, native, kind, type):
    assert [(name.latin, name.native, name.kind, name.type) for name in names_in(text)] == [(latin, native, kind, type)]


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("哲学家史密斯教授（Dr. John Smith）认为", ("John Smith", "史密斯")),
        ("美国能源部（DOE, Department of Energy）表示", ("Department of Energy", "美国能源部")),
        ("旗下的苹果公司(Apple, Inc., AAPL)股价", ("Apple, Inc", "苹果公司")),
        ("作曲家蕭邦（Frederic Chopin 1810-1849）寫道", ("Frederic Chopin", "蕭邦")),
        ("總統蔡英文 Tsai Ing-wen on Saturday", ("Tsai Ing-wen", "蔡英文")),
        ("立法會議員 陳志全 Ray Chan 6月12日", ("Ray Chan", "陳志全")),
        (
            "2019年歐洲議會選舉（2019 European Parliament election）結束",
            ("2019 European Parliament election", "2019年歐洲議會選舉"),
        ),
        ("이날 세계 보건 기구(WHO)는", ("WHO", "세계 보건 기구")),
        ("Об этом заявил Джон Говард (John Howard).", ("John Howard", "Джон Говард")),
        ("сериал «Клан Сопрано» (The Sopranos) вышел", ("The Sopranos", "Клан Сопрано")),
    ],
)
def test_titles_labels_and_neighbours_are_left_out(text, pair):
    assert [(name.latin, name.native) for name in names_in(text)] == [pair]


@pytest.mark.parametrize(
    "text",
    [
        "可以使用其他工具（例如 Python 或 Ruby）來完成",
        "每次服用（500mg）",
        "他今天買了一支 iPhone 給媽媽",
        "",
        "no Chinese (here)",
    ],
)
def test_a_bracket_that_glosses_nothing_gives_no_name(text):
    assert names_in(text) == []


def test_what_matches_by_sound_stays_and_takes_the_type_of_its_name():
    by_sound, whole = mentions_of("就讀哈佛大學（Harvard University）")[0]
    assert (by_sound.latin, by_sound.native, by_sound.type, by_sound.whole_name) == (
        "Harvard",
        "哈佛",
        "organisation",
        False,
    )
    assert whole.whole_name


def test_a_name_has_the_language_of_its_text():
    texts = "根據世界衛生組織（WHO）", "これは世界保健機関（WHO）によるものです。", "이날 세계 보건 기구(WHO)는"
    assert [mentions[-1].language for mentions in mentions_of(*texts)] == ["zh", "ja", "ko"]


PIECES = st.sampled_from(
    [*"（）()《》「」，。·\t\n 的總統大學1.-'é", "哈佛", "歐巴馬", "Obama", "WHO", "of", "Обама", "오바마", "\ud800"]
)
TEXTS = st.lists(PIECES, max_size=30).map("".join)


@given(TEXTS, TEXTS)
def test_any_text_gives_sound_mentions_whatever_it_is_batched_with(text, other):
    alone, batched = mentions_of(text)[0], mentions_of(text, other)[0]
    assert [(each.latin, each.native, each.type) for each in alone] == [
        (each.latin, each.native, each.type) for each in batched
    ]
    for name in (mention for mention in alone if mention.whole_name):
        assert name.context in text
        assert name.context.startswith(name.latin, name.latin_start)
        assert name.context.startswith(name.native, name.native_start)
        assert name.native
        assert (name.kind in KINDS, name.type in TYPES, 0 < name.score <= 1) == (True, True, True)


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("意大利时装品牌维拉诺（Velano）推出新款", "product"),
        ("意大利小镇维拉诺（Velano）位于北部", "place"),
        ("意大利球星维拉诺（Velano）表示", "person"),
        ("Об этом сообщила газета «Велано» (Velano).", "organisation"),
        ("Вышел фильм «Велано» (Velano).", "work"),
        ("第二季國內生產毛額（GDP）成長", "term"),
    ],
)
def test_the_words_around_a_name_tell_its_type(text, type):
    assert [name.type for name in names_in(text)] == [type]


@pytest.mark.parametrize(
    ("text", "natives"),
    [
        ("據報，財相李韻晴（Rachel Reeves）可能於明年訪華。", {"李韻晴"}),
        ("日本導演宮崎駿（Hayao Miyazaki）的新片今天上映。", {"宮崎駿"}),
    ],
)
def test_two_thirds_of_a_personal_name_are_not_stored_as_a_name(text, natives):
    findings = load_miner().mine(documents := [Document("", text)])
    add_whole_names(findings, documents)
    assert {each.native for each in findings.mentions[0] if each.score >= 0.5} - {"宮崎"} == natives
