from collections import Counter

import pytest

from yinyi.alignment.batch import pair_odds
from yinyi.alignment.unit_table import NEVER, UnitTable
from yinyi.confusion_matrices.counting import cut_by_sound
from yinyi.confusion_matrices.foreign import foreign_system
from yinyi.confusion_matrices.letter_odds import LETTERS
from yinyi.confusion_matrices.romanised import respellings, romanised_system
from yinyi.confusion_matrices.syllabaries import MANDARIN
from yinyi.mining.miner import load_miner


def test_pairs_are_cut_by_syllable_and_translations_are_left_out():
    model = load_miner().model.chinese
    northern = [(f"north{letters}", f"北{han}") for letters, han in (("la", "拉"), ("bro", "布罗"), ("ton", "顿"))]
    pairs = [("kalomina", "卡洛米纳"), ("apple", "苹果"), *northern * 5]
    cuts = cut_by_sound(pairs, MANDARIN, model.letter_odds, model.counted())
    assert cuts[0] == (("卡", "ka"), ("洛", "lo"), ("米", "mi"), ("纳", "na"))
    assert not any(cuts[1:])


def test_an_unseen_character_sounds_like_others_of_its_syllable():
    counts = Counter({("巴", "ba"): 50, ("马", "ma"): 50})
    table = UnitTable.build([foreign_system({MANDARIN: counts}, dict.fromkeys("巴芭马", 0.0))], LETTERS)
    seen, unseen, wrong = pair_odds(table, ["bama"] * 3, ["巴马", "芭马", "马巴"], floor=-4)
    assert min(seen, unseen) > 0
    assert wrong == NEVER


@pytest.mark.parametrize(
    ("language", "spelling", "characters"),
    [("mandarin", "chungli", "中坜"), ("cantonese", "wong", "黄"), ("hokkien", "tan", "陈"), ("korean", "park", "朴")],
)
def test_a_romanised_system_knows_customary_spellings(language, spelling, characters):
    table = UnitTable.build([romanised_system(language, dict.fromkeys(characters, 0.0))], LETTERS)
    usual, strange = pair_odds(table, [spelling, "xqz"], [characters] * 2)
    assert usual > 0
    assert strange == NEVER


def test_a_respelling_is_one_departure_away():
    assert {"phung", "poong", "pong", "pun"} <= set(respellings("pung", "cantonese"))
    assert "pun" not in respellings("pung", "korean")
    assert "phoong" not in respellings("pung", "cantonese")
