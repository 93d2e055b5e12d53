import random

import numpy as np
import pytest

from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.errors import InputError, YinyiError
from yinyi.mining.glosses.acceptance import choose
from yinyi.mining.glosses.candidates import find_candidates
from yinyi.mining.glosses.features import describe_chains
from yinyi.mining.mention import Mention
from yinyi.mining.miner import load_miner
from yinyi.training.miner import adaptation
from yinyi.training.miner.acceptance import fit_network, hold_contests
from yinyi.training.miner.adaptation import Acceptance, Lessons, adapt
from yinyi.training.miner.evaluation import Outcomes, judged_mentions
from yinyi.training.miner.false_pairs import invented_names, with_false_pairs
from yinyi.training.miner.labelled import Labelled
from yinyi.training.miner.user_data import lessons_of
from yinyi.training.rescoring import Example, describe_examples, fit_weights
from yinyi.training.shared_data import may_train_on, measuring_build, shared_rows


def labelled(text, *names, doubtful=()):
    return Labelled.of({"text": text, "names": [{"parts": parts} for parts in names], "doubtful": doubtful})


def test_precision_and_recall_at_each_threshold():
    outcomes = Outcomes.of_pairs([0.99, 0.9, 0.8, 0.6, 0.3, 0], [True, True, False, True, False, True])
    assert outcomes.at(0.5) == (0.5, 0.75, 0.75)
    assert outcomes.best().threshold == 0.6
    assert outcomes.for_precision(0.99) == (0.9, 1.0, 0.5)
    assert [(band.size, band.right) for band in outcomes.calibration()] == [(1, 0), (1, 1), (1, 0), (1, 1), (1, 1)]


def test_words_are_counted_as_found_missed_wrong_or_doubtful():
    labels = labelled("", [("Tim", "蒂姆"), ("Robbins", "罗宾斯")], doubtful=["Cambridge"])
    found = [("Robbins", "罗宾斯"), ("Robbins", "罗宾斯"), ("Tim", "演蒂姆"), ("Cambridge", "剑桥")]
    outcomes = judged_mentions([labels], [[Mention("", *pair, 0.9, "foreign", "", 0, 0, "") for pair in found]])
    assert outcomes.at(0.5) == (0.5, 0.5, 0.5)


def test_the_acceptance_model_learns_what_its_labels_say():
    pytest.importorskip("torch", reason="fitting needs the train extra")
    model = load_miner().model
    names = [("Obama", "歐巴馬"), ("Merkel", "梅克爾"), ("Lisbon", "里斯本"), ("Monaco", "摩納哥")]
    texts = [labelled(f"{han}（{word}）", [(word, han)]) for word, han in names[1:]]
    texts += [labelled(f"{han} {word}") for word, han in names[1:]]
    network = fit_network(hold_contests(model, texts * 200))
    found = find_candidates(["歐巴馬（Obama）", "歐巴馬 Obama"], model.sounds)
    scores = choose(found, network.logits(describe_chains(found, model.chinese, model.facts)))
    assert found.text_of(found.parts["start"][found.chains["first"][scores > 0.5]]).tolist() == [0]


def test_sound_weights_tell_true_pairs_from_false():
    draw = random.Random(0)
    pairs = [Example("obama", "欧巴马", FOREIGN), *invented_names("mandarin", 400, draw)]
    pairs = with_false_pairs(pairs, "".join(pair.native for pair in pairs), draw)
    examples = describe_examples(load_miner().model.chinese, pairs)
    odds = np.add.reduceat(fit_weights([examples])[examples.slots] * examples.values, examples.bounds[:-1])
    assert np.mean((odds > 0) == examples.is_pair) > 0.9 > max(examples.is_pair.mean(), 1 - examples.is_pair.mean())


def test_translations_teach_nothing():
    with pytest.raises(InputError, match="translations"):
        adapt(load_miner().model, Lessons(mined=[("Apple", "蘋果"), ("Window", "窗戶")]))


def test_a_table_of_verdicts_is_read_as_import_reads_it(tmp_path):
    table = tmp_path / "sheet.csv"
    table.write_text("English,中文,Verdict\nObama,歐巴馬,reject\nMerkel,梅克爾,accept\nLisbon,里斯本,\n", "utf-8")
    expected = Lessons([("Merkel", "梅克爾")], mined=[("Lisbon", "里斯本")], rejected=[("Obama", "歐巴馬")])
    assert lessons_of([str(table)], None) == expected
    table.write_text("latin,native,verdict\nObama,歐巴馬,hmm\n", "utf-8")
    with pytest.raises(InputError, match="line 2: the verdict 'hmm'"):
        lessons_of([str(table)], None)


@pytest.mark.parametrize("after", [Acceptance(1, 0.8, 0.001), Acceptance(1, 0.9, 0.02)])
def test_drift_is_refused(after):
    with pytest.raises(YinyiError, match="drift"):
        adaptation.refuse_drift(Acceptance(0.5, 0.9, 0.001), after)


def test_a_measuring_build_learns_no_test_word_and_a_shipped_one_does(shared):
    words = [row["latin"] for row in shared_rows("pairs/benchmark/dict.test")]
    with measuring_build():
        assert not any(may_train_on(name, "zh") for word in words for name in (word.upper(), f"Zzyzx {word}"))
        assert may_train_on("Zzyzx", "zh")
    assert may_train_on(words[0], "zh")
