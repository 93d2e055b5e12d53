from dataclasses import replace

import pytest

from tests.support.spellers import TAIWAN, invented_pairs
from yinyi.errors import InputError
from yinyi.generation.speller_file import load_speller, save_speller
from yinyi.generation.to_chinese import to_chinese
from yinyi.generation.to_latin import to_latin

NAMES, SPELLINGS = zip(*invented_pairs(30, seed=9), strict=True)


def firsts(rankings):
    return tuple(ranking[0][0] for ranking in rankings)


@pytest.mark.parametrize("fast", [False, True])
def test_unseen_names_follow_the_rules_both_ways(invented_speller, fast):
    assert firsts(to_chinese(invented_speller, NAMES, "cn", 3, fast=fast)) == SPELLINGS
    assert firsts(to_latin(invented_speller, SPELLINGS, 3, fast=fast)) == tuple(map(str.title, NAMES))


def test_a_region_has_its_own_characters_and_script(invented_speller):
    names, spellings = zip(*invented_pairs(30, TAIWAN, seed=9), strict=True)
    assert firsts(to_chinese(invented_speller, names, "tw", 1)) == spellings


def test_usage_outranks_sound_in_a_name_and_in_each_word_and_survives_saving(invented_speller, tmp_path):
    region = replace(invented_speller.regions["cn"], usage={"kolodu": {"哥都": 0.8}, "bami bami": {"双米": 0.8}})
    save_speller(tmp_path / "model", replace(invented_speller, regions={"cn": region}))
    found = to_chinese(load_speller(tmp_path / "model"), ["Kolodu", "Mibave Kolodú", "Bami Bami", "Kolodu 2"], "cn", 2)
    assert firsts(found) == ("哥都", "米巴韦·哥都", "双米", "哥都2")
    assert found[0][1][0] == "科洛杜"


def test_a_letter_that_training_never_saw_gives_no_candidates(invented_speller):
    assert to_chinese(invented_speller, ["Qqq", "Bakomi Qqq"], "cn", 3) == [[], []]


def test_a_models_own_habits_yield_to_no_language_that_it_has_not_learnt(invented_speller):
    with pytest.raises(InputError, match="only the shipped speller has learnt French"):
        to_chinese(invented_speller, ["Kolo"], "cn", 1, language="fr")
