import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.generation.letters import name_key, sounded_letters
from yinyi.generation.name_layout import Word, lay_out


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Barack  Obama", "barack·obama"),
        ("Obama, Barack", "barack·obama"),
        ("Jean-Paul Sartre", "jean-paul·sartre"),
        ("J.K. Rowling", "J·K·rowling"),
        ("Conan O’Brien", "conan·obrien"),
        ("Ursula von der Leyen", "ursula·冯德leyen"),
        ("Marine Le Pen", "marine·勒pen"),
        ("Bashar al-Assad", "bashar·assad"),
        ("Al Gore", "al·gore"),
        ("Mohammed bin Salman", "mohammed·本·salman"),
        ("Ben Stiller", "ben·stiller"),
        ("Dick Van", "dick·van"),
        ("St. Louis", "圣louis"),
        ("King, Jr.", "小king"),
        ("Dr Martin King Jr", "小martin·king博士"),
        ("Elizabeth II", "elizabeth二世"),
        ("Smith V.", "smith·V"),
        ("Wang Xi", "wang·xi"),
        ("Apollo 11", "apollo11"),
        ("Ｍｅｒｋｅｌ", "merkel"),
        ("Путин", "putin"),
        ("Junior", "junior"),
        ("", ""),
        ("R2D2", ""),
        ("歐巴馬", ""),
        ("J. K.", ""),
    ],
)
def test_lay_out(name, expected):
    assert "".join(part.letters if isinstance(part, Word) else part for part in lay_out(name)) == expected


@given(st.text(max_size=20))
def test_any_text_gives_words_in_a_to_z(text):
    for word in (part for part in lay_out(text) if isinstance(part, Word)):
        assert word.letters.isascii()
        assert word.letters.isalpha()
        assert word.letters.islower()


def test_accents_keep_their_sound_but_not_their_place_in_a_table():
    assert sounded_letters("Šimić") == sounded_letters("S\u030cimic\u0301") == "shimich"
    assert name_key("Šimić-O'Neil, J.") == "simic oneil j"
