import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import yinyi
from tests.support.comparable import GEORGIAN, made_up_names, records
from yinyi.confusion_matrices.every_script import shipped_path
from yinyi.confusion_matrices.letter_odds import encode_letters
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.mining import model as files
from yinyi.mining.miner import load_miner
from yinyi.training.aligner.fitting import fit_model
from yinyi.training.aligner.word_pairs import word_pairs

STORED = Path(__file__).with_name("stored")
"""Written by 8673fd5: an aligner from 1,500 Russian pairs, and a miner that is cut down to a few characters."""


def pairs(text, model):
    return [(mention.latin, mention.native) for mention in yinyi.extract(text, model=model)]


def test_a_miner_of_version_1_judges_as_it_did_and_can_be_saved_again(tmp_path):
    load_miner(STORED / "miner-1.npz").model.save(tmp_path / "again.npz")
    for path in (STORED / "miner-1.npz", tmp_path / "again.npz"):
        latins, natives = ["Obama", "Merkel", "Sydney", "Obama"], ["歐巴馬", "梅克爾", "雪梨", "梅克爾"]
        assert yinyi.score(latins, natives, model=path) == pytest.approx([0.9974, 0.9851, 0.9997, 0], abs=2e-4)
        assert pairs("總統歐巴馬（Obama）今天抵達。오바마(Obama)", path) == [("Obama", "歐巴馬"), ("Obama", "오바마")]
        assert load_miner(path).model.chinese.counted()["雪", "syd"] == 40


def test_an_aligner_of_version_1_has_the_odds_that_it_had_and_serves_everywhere():
    path = STORED / "aligner-1.npz"
    model = SoundModel.load(path)
    odds, _ = model.table_odds(encode_letters(["obama"]), model.encode(["обама"]), np.array([[0, 0]]))
    assert odds[0] == pytest.approx(14.69, abs=0.3)
    (pair,) = yinyi.align(records("We saw Obama."), records("Там был Обама."), model=path, comparators=["perceptron"])
    assert pair[:2] == ("Obama", "Обама")
    assert pairs("Президент Обама (Obama)", path) == [("Obama", "Обама")]
    assert (yinyi.score(["Obama", "Merkel"], ["Обама"] * 2, model=path) >= 0.5).tolist() == [True, False]


def test_a_trained_aligner_serves_extract_and_score(tmp_path):
    letters = GEORGIAN | str.maketrans("zv", "ყჰ")
    fit_model(word_pairs(made_up_names(300, letters=letters), "ka", "GEORGIAN"), "ka", "GEORGIAN").save(
        tmp_path / "ka.npz"
    )
    latin, native = "Zavuzov", "zavuzov".translate(letters)
    assert yinyi.score([latin], [native])[0] < 0.5 < yinyi.score([latin], [native], model=tmp_path / "ka.npz")[0]
    assert pairs(f"{native} ({latin})", None) == []
    assert pairs(f"{native} ({latin}) 歐巴馬（Obama）", tmp_path / "ka.npz") == [(latin, native), ("Obama", "歐巴馬")]


def test_the_version_covers_the_table_of_every_script(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MODELS", tmp_path / "models")
    files.MODELS.mkdir()
    versions = set()
    for language in ("ko", "ru"):
        shutil.copy(shipped_path(language), files.MODELS / "ko.npz")
        versions.add(files.model_version(files.SHIPPED))
    assert len(versions) == 2


def test_a_network_reads_its_features_by_name(tmp_path):
    model = load_miner().model
    network = model.network
    turned = network._replace(names=network.names[::-1], inputs=network.inputs[:, ::-1])
    replace(model, network=turned).save(tmp_path / "turned.npz")
    (usual,), (same,) = (yinyi.extract("來自安華（Anwar）", model=path) for path in (None, tmp_path / "turned.npz"))
    assert same.score == pytest.approx(usual.score, abs=1e-3)
    replace(model, network=network._replace(names=np.array(["aroma", *network.names[1:]]))).save(tmp_path / "new.npz")
    with pytest.raises(yinyi.InputError, match="aroma"):
        yinyi.extract("安華（Anwar）", model=tmp_path / "new.npz")
