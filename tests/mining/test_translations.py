import pytest

from yinyi.mining.translations import content_words, load_translations


def test_content_words_are_small_singular_and_without_function_words():
    assert content_words("The Universities of São Paulo") == ["university", "sao", "paulo"]
    assert content_words("ByteDance's Business") == ["byte", "dance", "business"]


@pytest.mark.parametrize(("word", "native"), [("university", "大学"), ("organization", "组织"), ("trade", "贸易")])
def test_the_shipped_table_has_the_usual_translation_first(word, native):
    assert next(iter(load_translations().of(word))) == native


def test_an_unknown_word_has_no_translation():
    assert load_translations().of("qqzzx") == {}
