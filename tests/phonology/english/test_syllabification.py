import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.phonology.english.syllabification import NASALS, VOWELS, syllabify


@pytest.mark.parametrize(
    "expected",
    [
        "K, L IH N, T AH N",
        "S, M IH, TH",
        "AE, N AH",
        "S IH NG, ER",
        "M AA, R, K",
        "B OW, IH NG",
        "F IH, L, M",
        "AA M, N, S, T IY",
    ],
)
def test_a_syllable_is_an_onset_a_vowel_and_at_most_a_nasal(expected):
    assert ", ".join(map(str, syllabify(expected.replace(",", "").split()))) == expected


@given(st.lists(st.sampled_from([*sorted(VOWELS | NASALS), "K", "S", "R", "W"])))
def test_every_phoneme_is_kept_in_order_and_in_a_fit_place(phonemes):
    syllables = syllabify(phonemes)
    assert " ".join(map(str, syllables)).split() == phonemes
    for onset, vowel, coda in syllables:
        assert onset not in VOWELS
        assert vowel in VOWELS or not (vowel or coda)
        assert coda in NASALS or not coda
