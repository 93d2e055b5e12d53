import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.errors import InputError
from yinyi.generation.languages import language_named, languages


@pytest.mark.parametrize(
    ("code", "word", "said"),
    [("ga", "Siobhán", "shivon"), ("ga", "Niamh", "niv"), ("hu", "Szabolcs", "sabolch"), ("tr", "Cem", "jem")],
)
def test_a_word_is_respelt_as_it_is_said(code, word, said):
    assert languages()[code].letters(word) == said


@given(st.sampled_from(list(languages())), st.text("aeiouáéghjcszdbmğ", max_size=8))
def test_every_language_leaves_letters_to_spell(code, word):
    letters = languages()[code].letters(f"h{word}")
    assert letters.isascii()
    assert letters.isalpha()
    assert letters.islower()


def test_a_language_has_a_code_and_names():
    assert {language_named(name).code for name in ("pt", "PT-br", " Portuguese")} == {"pt"}
    with pytest.raises(InputError, match=r"'klingon': choose from en \(English\), fr \(French\)"):
        language_named("klingon")
