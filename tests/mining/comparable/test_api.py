import sys

import pytest

import yinyi
from tests.support.comparable import GEORGIAN, corpora_of, found, made_up_names, records
from yinyi.mining.comparable import extractors, search
from yinyi.mining.comparable.grouping import Groups, Passage
from yinyi.mining.comparable.morphology import Form
from yinyi.phonology.phones import from_romanised
from yinyi.training.aligner.labelled import labelled_corpora

ENGLISH = records("On Monday Obama spoke with Merkel in London.")


@pytest.mark.parametrize(
    ("text", "obama", "merkel", "london"),
    [
        ("周一奥巴马在伦敦与默克尔交谈。", "奥巴马", "默克尔", "伦敦"),
        ("週一歐巴馬在倫敦與梅克爾交談。", "歐巴馬", "梅克爾", "倫敦"),
        ("월요일 오바마는 런던에서 메르켈과 이야기했다.", "오바마", "메르켈", "런던"),
        ("月曜日にオバマはロンドンでメルケルと話した。", "オバマ", "メルケル", "ロンドン"),
        ("В понедельник Обама говорил с Меркель в Лондоне.", "Обама", "Меркель", "Лондон"),
        ("تحدث أوباما مع ميركل بلندن يوم الاثنين.", "أوباما", "ميركل", "لندن"),
        ("ביום שני שוחח אובמה עם מרקל בלונדון.", "אובמה", "מרקל", "לונדון"),
        ("सोमवार को ओबामा ने लंदन में मर्केल से बात की।", "ओबामा", "मर्केल", "लंदन"),
        ("วันจันทร์โอบามาพูดคุยกับแมร์เคิลที่ลอนดอน", "โอบามา", "แมร์เคิล", "ลอนดอน"),
        ("Τη Δευτέρα ο Ομπάμα μίλησε με τη Μέρκελ στο Λονδίνο.", "Ομπάμα", "Μέρκελ", "Λονδίνο"),
        ("திங்களன்று ஒபாமா லண்டனில் மெர்கல் உடன் பேசினார்.", "ஒபாமா", "மெர்கல்", "லண்டன்"),
        ("সোমবার ওবামা লন্ডনে মের্কেলের সঙ্গে কথা বলেন।", "ওবামা", "মের্কেল", "লন্ডন"),
        ("Երկուշաբթի Օբաման Լոնդոնում զրուցեց Մերկելի հետ։", "Օբամա", "Մերկել", "Լոնդոն"),
        ("ሰኞ ኦባማ ከሜርክል ጋር በለንደን ተነጋገሩ።", "ኦባማ", "ሜርክል", "ለንደን"),
    ],
)
def test_names_are_found_in_their_bare_forms(text, obama, merkel, london):
    assert found(yinyi.align(ENGLISH, records(text))) == {("Obama", obama), ("Merkel", merkel), ("London", london)}


def test_inflections_are_counted_as_one_term():
    english = records("We saw Trump.", "They spoke of Trump.", "A call with Trump.")
    (pair,) = yinyi.align(english, records("Там был Трамп.", "Мы ждали Трампа.", "Разговор с Трампом."))
    assert (pair.latin, pair.native, pair.count) == ("Trump", "Трамп", 3)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        (["The Kuwaiti minister left Kuwait."], ["科威特部长离开科威特。"]),
        (["The Kuwaiti minister left.", "He lives in Kuwait."], ["科威特部长离开了。", "他住在科威特。"]),
    ],
)
def test_a_derived_word_does_not_take_the_name(english, chinese):
    assert found(yinyi.align(records(*english), records(*chinese))) == {("Kuwait", "科威特")}


def test_romanised_han_names_are_found():
    pairs = yinyi.align(records("Then Shinzo Abe went to Hiroshima."), records("安倍晋三は広島へ行った。"))
    assert found(pairs) == {("Shinzo", "晋三"), ("Abe", "安倍"), ("Hiroshima", "広島")}


@pytest.mark.parametrize(
    ("first", "second", "pair"),
    [
        ("ᎳᎳᏆ ᎠᎹ", "我们去了拉拉瓜。", ("ᎳᎳᏆ", "拉拉瓜")),
        ("拉拉瓜", "ᎳᎳᏆ", ("拉拉瓜", "ᎳᎳᏆ")),
        ("Он любуется Берлином.", "그는 베를린을 좋아한다.", ("Берлин", "베를린")),
    ],
)
def test_neither_side_need_be_latin(first, second, pair):
    assert found(yinyi.align(records(first), records(second))) == {pair}


def test_the_latin_corpus_may_come_second():
    assert found(yinyi.align(records("Там был Обама."), ENGLISH)) == {("Obama", "Обама")}


@pytest.mark.parametrize("text", ["Сегодня в Москве хорошая погода.", "ничего", "今天天气很好。", "오늘은 비가 온다."])
def test_unrelated_texts_give_nothing(text):
    assert yinyi.align(ENGLISH, records(text)) == []


def test_names_of_different_documents_do_not_meet():
    assert yinyi.align(records("We saw Obama.", "It rained."), records("Шёл дождь.", "Там был Обама.")) == []


@pytest.mark.parametrize("comparator", ["odds", "perceptron", "phonetic"])
def test_each_comparator_of_sound_works_alone(comparator):
    pairs = yinyi.align(ENGLISH, records("Вчера Обама говорил с Меркель."), comparators=[comparator])
    assert found(pairs) == {("Obama", "Обама"), ("Merkel", "Меркель")}


def test_correlation_alone_pairs_terms_that_sound_nothing_alike():
    places = [("Germany", "Немеччина"), ("China", "Китай"), ("Georgia", "Грузия")]
    english, other = (records(*(f"in {places[day % 3][side]}" for day in range(30))) for side in (0, 1))
    other = [record | {"text": record["text"].replace("in", "это")} for record in other]
    assert found(yinyi.align(english, other, comparators=["correlation"], min_score=0.05)) == set(places)


def test_spelling_habits_are_learnt_from_the_corpus():
    names = made_up_names(300, letters=GEORGIAN | str.maketrans("zv", "ყჰ"))
    taught = found(yinyi.align(*corpora_of(names)))
    untaught = found(yinyi.align(*corpora_of(names), comparators=["phonetic"]))
    assert len(taught & set(names)) >= 297 > len(untaught & set(names))
    assert len(taught - set(names)) <= 2


def test_the_bounded_search_finds_what_the_whole_one_does(monkeypatch):
    corpora = corpora_of(made_up_names(600), per_document=600)
    whole = found(yinyi.align(*corpora, comparators=["phonetic"]))
    monkeypatch.setattr(search, "WHOLE_SEARCH", 0)
    assert len(whole) > 500
    assert len(found(yinyi.align(*corpora, comparators=["phonetic"])) & whole) >= 0.98 * len(whole)


def test_the_least_score_only_filters():
    corpora = corpora_of(made_up_names(40))
    pairs = yinyi.align(*corpora)
    least = (pairs[10].score + pairs[11].score) / 2
    assert yinyi.align(*corpora, min_score=least) == pairs[:11]


def test_thai_without_its_segmenter(monkeypatch, caplog):
    monkeypatch.setattr(extractors, "find_spec", lambda name: None)
    monkeypatch.setitem(sys.modules, "pythainlp.tokenize.newmm", None)
    thai = records("วันจันทร์โอบามาไปที่ลอนดอน")
    assert found(yinyi.align(ENGLISH, thai)) == {("Obama", "โอบามา"), ("London", "ลอนดอน")}
    assert "[thai]" in caplog.text
    with pytest.raises(yinyi.InputError, match="thai extra"):
        yinyi.align(ENGLISH, thai, extractors=["thai"])


def test_every_part_can_be_the_users_own():
    class Together:
        def group(self, latin, native):
            return Groups([Passage(0, doc) for doc in latin], [Passage(0, doc) for doc in native])

    class Tagged:
        def spans(self, text):
            return [(text.index("#") + 1, len(text))]

    class Diminutive:
        def forms(self, term):
            return [Form(term.removesuffix("чик"), 0, len(term))]

    class Spelt:
        def pronounce(self, terms):
            return [[from_romanised("obama")] for _ in terms]

    class Veto:
        def compare(self, candidates):
            return [-100.0] * len(candidates)

    parts = {"group": Together(), "extractors": [Tagged()], "morphology": Diminutive(), "pronouncer": Spelt()}
    russian = [{"id": "other", "text": "вот #абамачик"}]
    assert found(yinyi.align(ENGLISH, russian, comparators=["phonetic"], **parts)) == {("Obama", "абама")}
    assert yinyi.align(ENGLISH, russian, comparators=["phonetic", Veto()], **parts) == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"min_score": 2}, "from 0 to 1"),
        ({"comparators": ["levenshtein"]}, "choose from"),
        ({"extractors": ["nouns"]}, "not an extractor"),
        ({"group": "date"}, "has a date"),
        ({"comparators": ["perceptron"], "from_scratch": True}, "no perceptron"),
    ],
)
def test_wrong_settings_are_explained(settings, message):
    with pytest.raises(yinyi.InputError, match=message):
        yinyi.align(ENGLISH, records("Обама"), **settings)


def test_the_labelled_excerpts(shared):
    for labels in labelled_corpora():
        assert labels.tally(found(yinyi.align(labels.latin, labels.native))).f1 >= 0.9, labels.name
        if labels.name in ("rus", "hin"):
            assert labels.tally(found(yinyi.align(labels.latin, labels.native, from_scratch=True))).f1 >= 0.85
