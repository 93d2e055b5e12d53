from yinyi.mining.translations import load_translations
from yinyi.training.whole_names.translations import learn_translations

PLACES = {"Tokyo": "東京", "Paris": "巴黎", "London": "倫敦", "Berlin": "柏林"}
KINDS = {"University": "大學", "Bank": "銀行", "Airport": "機場"}


def test_translations_are_learnt_across_word_order_and_survive_their_file(tmp_path):
    pairs = [(f"{kind} of {place}", PLACES[place] + KINDS[kind]) for place in PLACES for kind in KINDS]
    learn_translations(pairs).save(tmp_path / "translations.npz")
    table = load_translations(tmp_path / "translations.npz")
    assert [list(table.of(word)) for word in ("bank", "airport", "tokyo")] == [["银行"], ["机场"], ["东京"]]
