from itertools import product

import pytest

from yinyi.korean.normalise.loanwords import STANDARD, LoanwordModel
from yinyi.korean.pronounce.phonemes import from_jamo
from yinyi.training.korean.loanword_fitting import fit_loanwords
from yinyi.training.korean.loanword_pairs import regular, word_examples
from yinyi.training.korean.loanwords import measured, parts_of
from yinyi.training.speller.recipe import Recipe

SYLLABLES = {"ma": "마", "ko": "코", "ni": "니", "tu": "투", "be": "베", "san": "산", "do": "도", "pim": "핌"}
WORDS = {"".join(parts): "".join(map(SYLLABLES.get, parts)) for parts in product(SYLLABLES, repeat=3)}
UNSEEN = "tukosan"
ROWS = [(word, spelling) for word, spelling in WORDS.items() if word != UNSEEN]


def test_a_phrase_is_divided_into_its_words():
    *_, first, second = word_examples([*ROWS, ("Mako-Santu", "마코산투")], STANDARD)
    assert [(each.letters, from_jamo(each.written)) for each in (first, second)] == [
        ("mako", "마코"),
        ("santu", "산투"),
    ]


def test_acronyms_and_translations_teach_nothing():
    examples = word_examples([*ROWS, ("mbs", "엠비에스"), ("kobetu", "산맥")], STANDARD)
    assert set(regular(examples)) == set(examples[: len(ROWS)])


@pytest.mark.parametrize("recipe", [None, Recipe(epochs=1, width=16, character_share=1)], ids=["vote", "network"])
def test_a_trained_model_is_saved_and_spells_new_words(tmp_path, recipe):
    if recipe:
        pytest.importorskip("torch")
    ordinary = frozenset(list(WORDS)[::2])
    fit_loanwords(word_examples(ROWS, STANDARD), ordinary, recipe, tmp_path).save(tmp_path / "model.npz")
    model = LoanwordModel.load(tmp_path / "model.npz")
    assert model.ordinary == ordinary
    assert (model.network is None) == (recipe is None)
    rows = [{"latin": UNSEEN, "references": "투코산"}, {"latin": "mamama nidobe", "references": "틀림|마마마 니도베"}]
    assert measured(model, rows).acc_plus == 1
    assert all(measured(part, rows).top_10 == 1 for part in parts_of(model).values() if part.network is None)
