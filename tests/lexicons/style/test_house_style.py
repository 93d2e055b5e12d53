import pytest

from tests.support.lexicons import record, seen
from yinyi import Lexicon


@pytest.fixture
def lexicon(db, newsroom):
    with Lexicon(db) as lexicon:
        yield lexicon


def mark(lexicon, usage, latin, native, person=None):
    with lexicon.reviewing("ann") as step:
        step.set_usage(step.add(latin, native), usage, person)


def advice(lexicon, text):
    return [f"{flag.found}>{flag.preferred}" for flag in lexicon.check(text)]


def test_flags_give_the_line_the_column_and_the_better_spelling(lexicon):
    assert lexicon.check("蒲亭") == []
    mark(lexicon, "preferred", "Putin", "普丁")
    mark(lexicon, "deprecated", "Trump", "特朗普")
    flags = lexicon.check("普丁與川普\r\n\r\n今天蒲亭會見特朗普。")
    assert [(each.line, each.column, each.found, each.preferred, each.name, each.reason) for each in flags] == [
        (3, 3, "蒲亭", "普丁", "Putin", "not preferred"),
        (3, 7, "特朗普", "川普", "Trump", "deprecated"),
    ]


def test_the_other_script_is_the_same_spelling_unless_it_is_deprecated(lexicon):
    mark(lexicon, "preferred", "Obama", "歐巴馬")
    mark(lexicon, "deprecated", "Obama", "奧巴馬")
    assert advice(lexicon, "欧巴马、奥巴马") == ["奥巴马>歐巴馬"]
    mark(lexicon, "deprecated", "Obama", "欧巴马")
    assert advice(lexicon, "欧巴马、歐巴馬") == ["欧巴马>歐巴馬"]


def test_another_name_is_left_alone(lexicon):
    record(lexicon.engine, [*seen(2, "Rice", "萊斯"), *seen(2, "Price", "普萊斯"), *seen(1, "Lys", "萊斯")])
    mark(lexicon, "preferred", "Rice", "賴斯")
    assert advice(lexicon, "普萊斯表示") == []
    assert advice(lexicon, "萊斯（Lys）河") == []
    assert advice(lexicon, "萊斯表示") == ["萊斯>賴斯"]


def test_a_rule_for_one_person_needs_that_person(lexicon):
    mark(lexicon, "preferred", "Johnson", "約翰遜")
    mark(lexicon, "preferred", "Johnson", "強生", "Boris Johnson")
    assert advice(lexicon, "約翰遜（Boris Johnson）說。約翰遜又說。") == ["約翰遜>強生"] * 2
    assert advice(lexicon, "強生（Boris Johnson）") == []
    assert advice(lexicon, "約翰遜（Lyndon Johnson）與強生（Magic Johnson）") == ["強生>約翰遜"]


def test_a_romanised_name_is_checked_on_its_latin_side(lexicon):
    for latin, native in [("Chungli", "中壢"), ("Taoyuan", "桃源")]:
        record(lexicon.engine, seen(1, latin, native, origin="mandarin"))
    mark(lexicon, "preferred", "Zhongli", "中壢")
    mark(lexicon, "preferred", "Taoyuan", "桃園")
    assert advice(lexicon, "From Chung-li (中壢) to Zhongli, and on to Taoyuan (桃源).") == ["Chung-li>Zhongli"]


def test_a_rule_respects_word_boundaries(lexicon):
    mark(lexicon, "deprecated", "Bush", "布什")
    assert advice(lexicon, "他沒有宣布什麼。小布什說。") == ["布什>None"]


def test_a_deprecated_spelling_stays_flagged_when_a_longer_name_has_it(lexicon):
    mark(lexicon, "deprecated", "Trump", "特朗普")
    with lexicon.reviewing("ann") as step:
        step.add("Donald Trump", "特朗普")
        step.add("Donald Trump", "唐納·特朗普")
    assert advice(lexicon, "特朗普說，唐納·特朗普來了。") == ["特朗普>川普"] * 2
