import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.phonology.english.letter_to_sound import is_listed, load_letter_to_sound, pronounce


@pytest.mark.parametrize(
    ("word", "phonemes", "listed"),
    [
        ("a", "AH", True),
        ("Colonel", "K ER N AH L", True),
        ("O’Brién", "OW B R AY IH N", True),
        ("well", "W EH L", True),
        ("zywicki", "Z IH W IH K IY", True),
        ("Blinkington", "B L IH NG K IH NG T AH N", False),
        ("phlox-wright", "F L AA K S R AY T", False),
        ("", "", False),
        ("42", "", False),
    ],
)
def test_pronounce(word, phonemes, listed):
    assert pronounce([word]) == [tuple(phonemes.split())]
    assert is_listed(word) == listed


@given(st.lists(st.text(max_size=12), max_size=5))
def test_any_text_gets_arpabet_whatever_shares_its_batch(words):
    together = pronounce(words)
    assert together == [pronounce([word])[0] for word in words]
    assert {phoneme for word in together for phoneme in word} <= set(load_letter_to_sound().transducer.target.symbols)
