from pathlib import Path

import pytest

from tests.support.spellers import TAIWAN, invented_pairs
from yinyi.errors import InputError
from yinyi.generation.speller_file import load_speller, save_speller
from yinyi.generation.to_chinese import to_chinese
from yinyi.generation.to_latin import to_latin

FORMAT_1 = Path(__file__).with_name("stored") / "speller-1.npz"
"""Trained by release 0.1.0 on `invented_pairs`, with a small network, and with Obama among its spellings in use."""


def test_a_speller_of_format_1_spells_as_it_did_and_can_be_saved_again(tmp_path):
    save_speller(tmp_path / "again.npz", load_speller(FORMAT_1))
    names, spellings = zip(*invented_pairs(20, TAIWAN, seed=9), strict=True)
    for speller in map(load_speller, (FORMAT_1, tmp_path / "again.npz")):
        assert len(speller.networks) == 1
        for options in ({"top": 2}, {"top": 10}, {"top": 2, "fast": True}):
            found = to_chinese(speller, [*names, "Obama"], "tw", **options)
            assert [ranking[0][0] for ranking in found] == [*spellings, "歐巴馬"]
        assert to_chinese(speller, ["Kolo Veran"], "tw", 10)[0][0] == ("柯羅·維蘭", pytest.approx(0.985, abs=0.005))
        assert to_latin(speller, ["歐巴馬"], 1)[0][0][0] == "Obama"


def test_a_file_that_is_no_speller_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    with pytest.raises(InputError, match=r"notes\.txt: not a yinyi model"):
        load_speller(tmp_path / "notes.txt")
