import pytest

from yinyi.documents.document import Document
from yinyi.training.speller.assembly import MOST_SHARE, usage_shares
from yinyi.training.speller.mined_pairs import foreign_names, mined_names

TEXT = "美國前總統歐巴馬（Obama）會見蒂姆·羅賓斯（Tim Robbins）。歐巴馬（Obama）說，蔡英文（Tsai Ing-wen）會來。"


def test_foreign_words_count_once_a_document_and_romanised_names_apart():
    documents = [Document("a", TEXT), Document("b", "美國前總統歐巴馬（Obama）表示。")]
    assert foreign_names(documents).pairs == {("Obama", "歐巴馬"): 2, ("Tim", "蒂姆"): 1, ("Robbins", "羅賓斯"): 1}
    assert foreign_names(documents).people == [("Tim Robbins", "蒂姆·羅賓斯")]
    assert mined_names(documents) == {("Tsai Ing-wen", "蔡英文"): 1}


def test_a_spelling_gains_with_its_documents_but_never_silences_the_model():
    table = usage_shares({"once": {"甲": 1}, "often": {"乙": 990, "丙": 10}, "slip": {"丁": 0.01}}, doubt=1)
    assert table == {"once": {"甲": 0.5}, "often": {"乙": pytest.approx(0.99 * MOST_SHARE)}}
