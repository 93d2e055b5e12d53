import pytest

from yinyi.lexicons.lexicon import Lexicon
from yinyi.lexicons.query.transliteration import transliterate


@pytest.fixture
def db(tmp_path):
    sheet = tmp_path / "sheet.tsv"
    sheet.write_text("latin\tnative\tstatus\nLindqvist\t林奎斯\tverified\nObama\t奥巴马\trejected\n", encoding="utf-8")
    with Lexicon(tmp_path / "lexicon.db", create=True) as lexicon:
        lexicon.import_file(sheet)
    return tmp_path / "lexicon.db"


def test_attested_spellings_come_first_and_are_marked(db):
    alone, within = transliterate(["Lindqvist", "Anna Lindqvist"], db=db, top=3)
    assert (alone.candidates[0], alone.scores[0]) == ("林奎斯", 1)
    assert alone.sources == ["verified", "established", "proposed"]
    assert within.candidates[0] == "安娜·林奎斯"
    assert transliterate("林奎斯", "latin", db=db)[0].candidates[0] == "Lindqvist"


def test_a_rejected_spelling_is_not_proposed(db):
    for result in transliterate(["Obama", "Michelle Obama"], db=db, top=3):
        assert len(result.candidates) == 3
        assert not any("奥巴马" in text for text in result.candidates)


def test_hangul_comes_from_the_loanword_model():
    assert transliterate("Obama", "ko")[0].candidates[0] == "오바마"
