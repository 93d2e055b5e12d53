import subprocess
import sys

import pytest

import yinyi
from yinyi.training.aligner.evaluation import among_shuffles
from yinyi.training.aligner.sources import held_out_names

OBAMAS = ("오바마", "オバマ", "Обама", "أوباما", "אובמה", "ओबामा", "โอบามา", "Ομπάμα", "ஒபாமா", "ওবামা", "ობამა", "ኦባማ")


def test_every_script_is_scored_in_one_call():
    assert (yinyi.score(["Obama"] * len(OBAMAS), OBAMAS) > 0.8).all()
    assert (yinyi.score(["Merkel"] * len(OBAMAS), OBAMAS) < 0.1).all()


@pytest.mark.parametrize(
    ("latin", "native", "accepted"),
    [
        ("Barack Obama", "Барак Обама", True),
        ("Obama, Barack", "バラク・オバマ", True),
        ("Kim Jong-un", "김정은", True),
        ("New York", "Нью-Йорк", True),
        ("Yerevan", "Երևան", True),
        ("Pakistan", "پاکستان", True),
        ("ᎳᎳᏆ", "拉拉瓜", True),
        ("Обама", "오바마", True),
        ("Barack Smith", "Барак Обама", False),
        ("Barack Obama", "Обама", False),
        ("", "Обама", False),
        ("Obama" * 40, "Обама" * 40, False),
    ],
)
def test_both_sides_are_judged_whole(latin, native, accepted):
    assert (yinyi.score([latin], [native])[0] >= 0.5) == accepted


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("미국 대통령 오바마(Obama)는 말했다.", [("Obama", "오바마", "ko")]),
        ("米国のオバマ（Obama）は語った。", [("Obama", "オバマ", "ja")]),
        ("Президент Барак Обама (англ. Barack Obama) сказал.", [("Barack Obama", "Барак Обама", "ru")]),
        ("We met Gorbachev (Горбачёв) there.", [("Gorbachev", "Горбачёв", "ru")]),
        ("오바마 Obama", [("Obama", "오바마", "ko")]),
        ("Обама\tObama", [("Obama", "Обама", "ru")]),
        ("さいたま（Saitama）", [("Saitama", "さいたま", "ja")]),
        ("대표 이재명(Lee Jae-myung)은 말했다.", [("Lee Jae-myung", "이재명", "ko")]),
        ("휴먼라이츠워치(Human Rights Watch)의", [("Human Rights Watch", "휴먼라이츠워치", "ko")]),
        ("وقال أوباما (Obama) إن", [("Obama", "أوباما", "ar")]),
        ("ประธานาธิบดีโอบามา (Obama)", [("Obama", "โอบามา", "th")]),
        ("პრეზიდენტი ობამა (Obama)", [("Obama", "ობამა", "ka")]),
        ("오바마\tMerkel", []),
        ("포기는 답이 아니다(Surrender Is Not an Option)", []),
        ("それは富山（Toyama）にあります。", [("Toyama", "富山", "ja")]),
        ("導演歐巴馬（Obama）與卡拉（カラー）", [("Obama", "歐巴馬", "zh")]),
        ("세계보건기구(WHO)는 사과(apple)를 권했다.", []),
        ("世界保健機関（World Health Organization）によると", []),
    ],
)
def test_glosses(text, pairs):
    mentions = yinyi.extract(text)
    assert [(mention.latin, mention.native, mention.language) for mention in mentions] == pairs
    for mention in mentions:
        assert mention.context[mention.latin_start :].startswith(mention.latin)
        assert mention.context[mention.native_start :].startswith(mention.native)


def test_a_translated_word_may_stand_between_the_name_and_its_gloss():
    (mention,) = yinyi.extract("ハーバード大学（Harvard University）で学んだ。")
    assert (mention.latin, mention.native, mention.term) == ("Harvard", "ハーバード", "Harvard University")


@pytest.mark.parametrize(
    ("text", "written", "bare"),
    [
        ("Встреча с Бараком Обамой (Barack Obama) прошла.", "Бараком Обамой", "Барак Обама"),
        ("Визит Ангелы Меркель (Angela Merkel) отменён.", "Ангелы Меркель", "Ангела Меркель"),
        ("Похитили Монику Лухано (Monika Luhano).", "Монику Лухано", "Моника Лухано"),
        ("Разговор с Трампом (Trump).", "Трамп", ""),
    ],
)
def test_a_russian_name_is_as_written_and_carries_its_nominative(text, written, bare):
    (mention,) = yinyi.extract(text)
    assert (mention.native, mention.bare_native) == (written, bare)
    assert [native for _, native in mention.parts] == bare.split()


def test_a_given_language_holds_only_for_its_own_script():
    assert yinyi.extract("Обама (Obama)", language="uk")[0].language == "uk"
    assert yinyi.extract("Ομπάμα (Obama)", language="ru")[0].language == "el"


def test_chinese_text_loads_no_model_of_another_script():
    script = (
        "import yinyi\n"
        "assert yinyi.extract('歐巴馬（Obama）')\n"
        "yinyi.extract('係數α（alpha）很小 (・ω・)')\n"
        "from yinyi.confusion_matrices.every_script import shipped_model\n"
        "assert shipped_model.cache_info().currsize == 1"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("language", ["he", "el", "ta", "bn"])
def test_names_among_shuffles(shared, language):
    assert among_shuffles(held_out_names(language)).f1 >= 0.95


def test_in_english_text_a_han_name_has_the_language_of_its_sound():
    text = (
        "The script of Hunminjeongeum (訓民正音) was made for King Sejong (세종), long before it was studied by the "
        "linguist Zhou Youguang (周有光), who also wrote of Hangul (한글) in a good many of his later books."
    )
    languages = {each.native: each.language for each in yinyi.extract(text)}
    assert (languages["訓民正音"], languages["周有光"]) == ("ko", "zh")


def test_a_phonetic_transcription_is_no_other_script():
    assert yinyi.extract("勒梅特（Lemaître，ləmɛːtʁᵊ）")[0].native == "勒梅特"
    assert all(each.language == "zh" for each in yinyi.extract("勒梅特（Lemaître，ləmɛːtʁᵊ）"))


@pytest.mark.parametrize(
    ("latin", "native", "origin"),
    [
        ("Lee Jae-myung", "이재명", "korean"),
        ("Kim Jong Un", "김정은", "korean"),
        ("Ki-moon Ban", "반기문", "korean"),
        ("Obama", "오바마", "foreign"),
        ("Tom Hanks", "톰 행크스", "foreign"),
        ("Saitama", "さいたま", "japanese"),
        ("Obama", "オバマ", "foreign"),
    ],
)
def test_a_name_of_the_script_s_own_language_is_not_foreign(latin, native, origin):
    found = [(each.latin, each.native, each.origin) for each in yinyi.extract(f"{native}({latin})")]
    assert found == [(latin, native, origin)]
    assert yinyi.explain(latin, native).origin == origin
