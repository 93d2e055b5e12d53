import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.phonology.phones import from_worldbet, inventory
from yinyi.phonology.pronouncers import EnglishPronouncer, HanPronouncer, UniversalPronouncer
from yinyi.phonology.sound_symbols import latin_letters, sound_symbols
from yinyi.text.scripts import script_of, scripts_of

WORDS = st.lists(st.text(st.characters(max_codepoint=0xFFFF), max_size=8), max_size=6)


@pytest.mark.parametrize(
    ("term", "phones"),
    [("Обама", "o b a m a"), ("오바마", "o b a m a"), ("キョウト", "k j o u t o"), ("ᎳᎳᏆ", "l a l a g u a")],
)
def test_the_universal_pronouncer(term, phones):
    assert UniversalPronouncer().pronounce([term]) == [[tuple(phones.split())]]


def test_terms_have_several_readings():
    (knight,) = EnglishPronouncer().pronounce(["Knight"])
    assert [reading[0] for reading in knight] == ["n", "k"]
    (mountain,) = HanPronouncer().pronounce(["山"])
    assert {("S", "a", "n"), ("j", "a", "m", "a")} <= set(mountain)


def test_finer_worldbet_phones_become_ours():
    assert from_worldbet(["kh", "I", "tsrh", "a_1"]) == ("k", "i", "tS", "a")


@pytest.mark.parametrize(
    ("text", "script"),
    [("Obama", "LATIN"), ("Обама (Obama)", "CYRILLIC"), ("東京へ行く", "KATAKANA"), ("北京", "CJK"), ("42", "LATIN")],
)
def test_scripts(text, script):
    assert script_of(text) == script


@given(WORDS)
def test_any_words_give_one_answer_each(words):
    assert scripts_of(words) == list(map(script_of, words))
    assert len(sound_symbols(words)) == len(latin_letters(words)) == len(words)
    assert set("".join(latin_letters(words))) <= set("abcdefghijklmnopqrstuvwxyz")
    assert all(set(readings[0]) <= set(inventory()) for readings in UniversalPronouncer().pronounce(words))
