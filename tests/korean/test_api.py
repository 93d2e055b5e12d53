import csv
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import yinyi
from yinyi.korean.api import Reader, read_korean
from yinyi.korean.reading import Change
from yinyi.training.korean.evaluate import accuracy, bare, corpus_sentences, unread
from yinyi.training.shared_data import shared_rows

TABLES = [Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("cases.tsv", "reported.tsv")]
CASES = [row for table in TABLES for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)]

PIECES = ["20", "1000", "km", "file", "NASA", "&amp;", *"017aB歷樂不개시을는닭만째월이안고²½①Ⅳéß㎞αㅋㄱㅏ😀"]
MIXED = st.lists(st.sampled_from([*PIECES, *" .,:/~-+()%$&'=@#·"]), max_size=14).map("".join)


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_cases(case):
    said = yinyi.read_korean(case["text"], case["stage"])
    assert bare(said) in map(bare, case["expected"].split("|"))


def test_lines_and_other_text_pass_unchanged():
    text = "안녕하세요, “친구”!\n\n  ひらがな 😀 ㅋㅋ\t끝"
    assert read_korean(text, "hangul") == text


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("ㄱㄴㄷ 순", "기역 니은 디귿 순"),
        ("ㅎ은 ㉡를", "히읗은 니은을"),
        ("좋아ㅋ ㅠ ㅇㅋ", "좋아ㅋ ㅠ ㅇㅋ"),
        ("사진.jpg", "사진 닷 제이피지"),
        ("a@msn.it", "에이 골뱅이 엠에스엔 닷 아이티"),
    ],
)
def test_lone_letters_and_endings_are_named_and_chat_is_left(written, said):
    assert read_korean(written, "hangul") == said


def test_decomposed_hangul_is_read_as_composed():
    assert read_korean(unicodedata.normalize("NFD", "사과 가을 마을"), "hangul") == "사과 가을 마을"


@given(MIXED | st.text(max_size=20))
def test_nothing_readable_is_left(text):
    assert unread(read_korean(text)) == []


@given(MIXED)
def test_spans_lie_in_the_input_and_cover_all_that_changed(text):
    (reading,) = Reader("hangul").read([text])
    spans = list(reading.spans())
    assert all(0 <= span.start <= span.end <= len(text) for span in spans)
    kept = [character for place, character in enumerate(text) if not any(s.start <= place < s.end for s in spans)]
    remaining = iter(reading.text)
    assert all(character in remaining for character in kept)


def test_a_span_is_traced_through_earlier_changes():
    (reading,) = Reader().read(["10개 file를"])
    assert [(span.start, span.end, span.step, span.after) for span in reading.spans()] == [
        (0, 2, "numbers", "열 "),
        (4, 8, "latin", "파일"),
        (8, 9, "particles", "을"),
        (2, 3, "spoken", "깨"),
        (4, 9, "spoken", "파이를"),
    ]


@pytest.mark.parametrize("unit", ["1", "1-", "1+", "1.", "A", "ab", "a.", "(가", "歷", "할"])
def test_a_long_run_is_read(unit):
    assert unread(read_korean(unit * 3000)) == []


def test_steps_can_be_replaced_or_left_out():
    def shout(reading):
        yield Change(len(reading.text), len(reading.text), "!", "shout")

    assert read_korean("歷史 3개", steps={"hanja": None, "spoken": shout}) == "歷史 세 개!"
    assert read_korean("blorp를", "hangul", speller=lambda words: dict.fromkeys(words, "말")) == "말을"


def test_a_step_may_not_make_overlapping_changes():
    with pytest.raises(yinyi.InputError, match="step hanja"):
        read_korean("가나다", steps={"hanja": lambda _: [Change(0, 2, "", ""), Change(1, 3, "", "")]})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stage": "sung"}, "unknown stage"),
        ({"symbols": "x"}, "unknown symbols"),
        ({"stage": "hangul", "symbols": "ipa"}, "only stage spoken"),
        ({"steps": {"kanji": None}}, "unknown step"),
    ],
)
def test_wrong_calls(options, message):
    with pytest.raises(yinyi.InputError, match=message):
        read_korean("가", **options)


def test_standard_pronunciation(shared):
    assert accuracy(shared_rows("korean/standard-pronunciation"), "spelling", "pronunciation", "spoken") >= 0.97


def test_real_prose_is_read_to_the_last_character(shared):
    assert not any(unread(reading.text) for reading in Reader().read(corpus_sentences()[::40]))
