import pytest

from tests.support.spellers import MAINLAND, TAIWAN, invented_pairs
from yinyi.training.speller.cuts import with_regions
from yinyi.training.speller.examples import Example, name_examples, set_aside


@pytest.mark.parametrize(
    ("latin", "native", "expected"),
    [
        ("Jean-Paul Sartre", "让-保罗·萨特", [("jean", "让"), ("paul", "保罗"), ("sartre", "萨特")]),
        ("Müller", "米勒", [("mueller", "米勒"), ("muller", "米勒")]),
        ("J. Smith", "J·史密斯", [("smith", "史密斯")]),
        ("Barack Obama", "歐巴馬", []),
        ("Obama", "오바마", []),
    ],
)
def test_a_name_teaches_its_words(latin, native, expected):
    assert [example[:2] for example in name_examples(latin, native, "cn")] == expected


def test_a_held_out_word_is_held_out_of_every_style(invented_examples):
    kept, held_out = set_aside([*invented_examples, *(each._replace(style="hk") for each in invented_examples)], 4)
    assert held_out
    assert {each.letters for each in kept}.isdisjoint(each.letters for each in held_out)


def test_unmarked_spellings_go_to_the_region_whose_characters_they_use(invented_examples):
    unmarked = [
        Example(*pair, "mixed") for characters in (MAINLAND, TAIWAN) for pair in invented_pairs(40, characters, 5)
    ]
    found = with_regions([*invented_examples, *unmarked], "mixed", ["cn", "tw"])
    styles = {each.written: each.style for each in found if each.style not in ("cn", "tw")}
    assert {style for written, style in styles.items() if "柯" in written} == {"tw-like"}
    assert {style for written, style in styles.items() if "科" in written} == {"cn-like"}
    assert {style for written, style in styles.items() if set(written) <= set("巴米斯特杜兰蘭")} == {"mixed"}
