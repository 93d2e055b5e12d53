import random

import pytest

from tests.support.bilingual import NAMES, STORY
from yinyi.documents.document import Document
from yinyi.mining.bilingual.latin_names import find_names
from yinyi.mining.bilingual.naming import bitext_mentions
from yinyi.mining.bilingual.sides import bitext
from yinyi.mining.miner import load_miner
from yinyi.text.folding import to_traditional


def mined(rows):
    (mentions,) = bitext_mentions([bitext(Document("story", ""), rows)], load_miner(), None)
    return [mention for mention in mentions if mention.score >= 0.5]


def pairs(rows):
    return {(mention.latin, mention.bare_native or mention.native) for mention in mined(rows)}


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Then Lord Eddard Karstark rode north.", {"Eddard Karstark", "Eddard", "Karstark"}),
        ("They carried the Ruby of Fire home.", {"Ruby of Fire", "Ruby", "Fire"}),
        ("But Pao-yü's maid said that I'm late on Monday.", {"Pao-yü"}),
        ("Loading Aborted", set()),
        ("Aaargh! Hmm, it is a Mars-bound ship.", {"Mars"}),
        ("They heard Xi Jinping speak.", {"Xi Jinping", "Xi", "Jinping"}),
        ("He Jiankui met old Chia She there.", {"He Jiankui", "Jiankui", "Chia She", "Chia"}),
        ("He's Tyrion, they say.", {"Tyrion"}),
        ("So Joffrey saw the Long March 5 rise.", {"Joffrey", "Long March 5"}),
        ("It is 30°C. Visit Nairobi and the British-built Elmina soon.", {"Nairobi", "British", "Elmina"}),
        ("Secretary of State Rubio spoke there.", {"Rubio"}),
    ],
)
def test_the_names_of_a_sentence(sentence, names):
    assert {name.written for name in find_names([sentence])} == names


@pytest.mark.parametrize(
    ("name", "is_one"),
    [
        ("Center for Strategic and International Studies", True),
        ("Food and Drug Administration", True),
        ("Council on Foreign Relations", True),
        ("Door of No Return", True),
        ("Treasury Department and Justice Department", False),
        ("Red Keep and Iron Throne", False),
    ],
)
def test_small_words_inside_a_name(name, is_one):
    assert (name in {each.written for each in find_names([f"She wrote to the {name} about it."])}) == is_one


def test_two_renderings_in_different_sentences_are_no_rivals():
    rows = [
        ("So wrote Diodorus Siculus long ago.", "狄奥多罗斯·西库罗斯很久以前这样写道。"),
        ("Only Diodorus Siculus tells of it.", "只有迪奥多鲁斯·西库鲁斯讲过此事。"),
    ]
    assert {native for latin, native in pairs(rows) if " " in latin} == {"狄奥多罗斯·西库罗斯", "迪奥多鲁斯·西库鲁斯"}


def test_full_names_their_words_translations_and_variants():
    others = {
        ("Marisa Kendrick", "玛丽莎·肯德里克"),
        ("Winterhold", "凛冬堡"),
        ("London", "伦敦"),
        ("Marisa", "玛莉莎"),
    }
    assert pairs(STORY) == NAMES | others


def test_kinds_types_and_both_sentences():
    mentions = mined(STORY)
    whole = {mention.latin: (mention.kind, mention.type) for mention in mentions if mention.whole_name}
    assert (whole["Winterhold"], whole["Halloran"]) == (("meaning", "place"), ("sound", "person"))
    assert all(mention.whole_name for mention in mentions if mention.kind != "sound")
    for each in mentions:
        assert (each.latin_context, each.context) in STORY
        assert each.latin_context[each.latin_start :].startswith(each.latin)
        assert each.context[each.native_start :].startswith(each.native)


def test_traditional_characters_stay_as_written():
    assert ("Halloran", "哈洛倫") in pairs([(latin, to_traditional(native)) for latin, native in STORY])


def test_names_from_chinese():
    rows = [
        ("He sent for Ch'ing Wen at once.", "他立刻叫晴雯过来。"),
        ("But Ch'ing Wen was asleep.", "可是晴雯睡着了。"),
    ]
    assert pairs(rows) == {("Ch'ing Wen", "晴雯")}


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("Я вчера говорил с Брэндоном.", "Передай это письмо Брэндону.", "Брэндон"),
        ("어제 브랜든과 이야기했다.", "이 편지를 브랜든에게 전해라.", "브랜든"),
        ("昨日ブランドンと話した。", "この手紙をブランドンに渡して。", "ブランドン"),
        ("تحدثت مع براندون أمس.", "أعط هذه الرسالة لبراندون.", "براندون"),
        ("मैंने कल ब्रैंडन से बात की।", "यह पत्र ब्रैंडन को दो।", "ब्रैंडन"),
        ("เมื่อวานฉันคุยกับแบรนดอน", "เอาจดหมายนี้ให้แบรนดอนด้วย", "แบรนดอน"),
        ("Μίλησα χθες με τον Μπράντον.", "Δώσε το γράμμα στον Μπράντον.", "Μπράντον"),
    ],
)
def test_other_scripts_give_the_bare_form(first, second, name):
    rows = [("I spoke with Brandon yesterday.", first), ("Give this letter to Brandon.", second)]
    assert pairs(rows) == {("Brandon", name)}


@pytest.mark.parametrize("seed", range(3))
def test_any_text_gives_mentions_that_stand_where_they_say(seed):
    draw = random.Random(seed)
    latin = ["Anna", "of", "the", "St.", "O'Neil", "'s", "IV", "3", "Mr.", "-", "U.S.", "İz", "said", "Lake", "!", "ß"]
    native = [*"安娜湖的·.-3 ，“", "IV", "奥尼尔", "𠮷", "\ud800", "Анна", "アンナ"]
    rows = [
        (" ".join(draw.choices(latin, k=draw.randrange(9))), "".join(draw.choices(native, k=draw.randrange(12))))
        for _ in range(300)
    ]
    mentions = mined(rows)
    assert mentions
    for each in mentions:
        assert each.latin_context[each.latin_start :].startswith(each.latin)
        assert each.native
        assert each.context[each.native_start :].startswith(each.native)
