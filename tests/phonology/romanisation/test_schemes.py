from collections import Counter

import pytest
from pypinyin import Style, pinyin

from yinyi.errors import InputError
from yinyi.phonology.romanisation.schemes import (
    SCHEMES,
    spell,
    split_syllable,
    syllable_table,
    syllables,
)
from yinyi.phonology.romanisation.syllables import cut_name, pieces
from yinyi.text.folding import plain_letters


@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_spelling_reads_back_as_its_syllable_with_or_without_its_marks(scheme):
    for syllable, spellings in syllable_table(scheme).items():
        for spelling in spellings:
            for written in (spelling, spelling.upper(), plain_letters(spelling)):
                (found,) = cut_name(pieces(written), scheme)
                assert syllable in found.pinyin, written


@pytest.mark.parametrize("scheme", [scheme for scheme in SCHEMES if scheme != "postal"])
def test_no_two_syllables_share_a_standard_spelling(scheme):
    counts = Counter(spell(syllable, scheme) for syllable in syllables())
    # Wade-Giles writes lo for both luo and the particle lo, and o for both e and the particle o.
    assert {spelling for spelling, count in counts.items() if count > 1} <= {"lo", "o"}


def test_the_table_has_the_syllable_of_every_common_character():
    common = [bytes([high, low]).decode("gb2312") for high in range(0xB0, 0xD7) for low in range(0xA1, 0xFF)]
    assert {reading for (reading,) in pinyin(common, style=Style.NORMAL)} <= set(syllables())


@pytest.mark.parametrize(
    "row",
    [
        "zhong chung jhong chung jung jung",
        "qu ch'ü cyu kü chiu chyu",
        "xiu hsiu siou hiu shiou syou",
        "ci tz'u cih tze tsz tsz",
        "ri jih rih jih r r",
    ],
)
def test_known_spellings(row):
    hanyu, *_ = expected = row.split()
    assert all(spelling in syllable_table(scheme)[hanyu] for spelling, scheme in zip(expected, SCHEMES, strict=True))


@pytest.mark.parametrize(
    ("syllable", "halves"),
    [("you", ("", "iou")), ("qu", ("q", "v")), ("dui", ("d", "uei")), ("shi", ("sh", "ih")), ("an", ("", "an"))],
)
def test_a_syllable_splits_as_it_is_spoken(syllable, halves):
    assert split_syllable(syllable) == halves


def test_an_unknown_scheme_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="wade-giles"):
        syllable_table("wade")
