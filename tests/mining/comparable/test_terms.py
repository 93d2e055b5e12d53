import pytest

from yinyi.mining.comparable.extractors import extractor_named
from yinyi.mining.comparable.morphology import derives_from, morphology_for
from yinyi.text.scripts import script_of


@pytest.mark.parametrize(
    ("name", "text", "proposed", "not_proposed"),
    [
        ("capitalised", "and L'Oreal met Trump's aide", {"L'Oreal", "Trump"}, {"aide", "Trump's"}),
        ("words", "ओबामा ने कहा", {"ओबामा", "ने"}, {"ओब"}),
        ("transliteration-runs", "訪問柯林頓", {"柯林頓", "林頓"}, {"問柯林頓"}),
        ("personal-names", "和歐陽修說", {"歐陽", "歐陽修", "修"}, {"修說說"}),
        ("han-words", "在六盘水市", {"六盘水", "六盘"}, {"六盘水市"}),
        ("katakana", "バラク・オバマは", {"バラク", "オバマ"}, {"オバマは"}),
        ("thai", "ไปที่ลอนดอนวันนี้", {"ลอนดอน"}, {"อนดอน"}),
        ("letter-runs", "ที่เปียงยาง", {"เปียงยาง"}, {"ปียงยาง", "าง"}),
    ],
)
def test_extractors(name, text, proposed, not_proposed):
    terms = {text[start:end] for start, end in extractor_named(name, script_of(text)).spans(text)}
    assert proposed <= terms
    assert not not_proposed & terms


@pytest.mark.parametrize(
    ("language", "written", "bare"),
    [
        ("ru", "Трампом", "Трамп"),
        ("ru", "Обамой", "Обама"),
        ("ru", "Феттелем", "Феттель"),
        ("uk", "Трампові", "Трамп"),
        ("ko", "런던에서", "런던"),
        ("ko", "솔트레이크시티는", "시티"),
        ("ar", "ولندن", "لندن"),
        ("te", "లండన్లో", "లండన్"),
    ],
)
def test_the_bare_form_is_among_the_analyses(language, written, bare):
    assert {written, bare} <= {form.text for form in morphology_for(script_of(written), language).forms(written)}


def test_derived_words():
    assert derives_from("Kuwaiti", "Kuwait")
    assert derives_from("Italian", "Italy")
    assert not derives_from("Kuwait", "Kuwaiti")
    assert not derives_from("Iran", "Ira")
