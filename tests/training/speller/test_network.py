import logging

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from yinyi.generation.scoring_network import ScoringNetwork  # noqa: E402
from yinyi.training.speller import fitting  # noqa: E402
from yinyi.training.speller.examples import Example  # noqa: E402
from yinyi.training.speller.export import export_network  # noqa: E402
from yinyi.training.speller.recipe import Recipe  # noqa: E402


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="module")
def trained(invented_examples, tmp_path_factory):
    vocabulary = fitting.vocabulary_of(invented_examples)
    recipe = Recipe(epochs=8, width=32, batch_size=64, learning_rate=0.02, dropout=0.0)
    network = fitting.fit_network(invented_examples, vocabulary, recipe, tmp_path_factory.mktemp("checkpoints"))
    return network, ScoringNetwork(vocabulary, export_network(network, decoders=3))


def test_every_decoder_learns_the_sounds_and_the_character_decoders_the_region(trained):
    _, scorer = trained
    spellings = ["科米杜", "柯米杜", "杜巴米"]
    mainland, taiwan = (scorer.score(["komidu"] * 3, spellings, style) for style in ("cn", "tw"))
    assert mainland[:, :2].argmax(axis=0).tolist() == [0, 0]
    assert taiwan[:, :2].argmax(axis=0).tolist() == [1, 1]
    assert mainland[0, 2] == mainland[1, 2] > mainland[2, 2]


def test_the_exported_graph_scores_as_pytorch_does_whatever_shares_the_batch(trained):
    network, scorer = trained
    batch = [Example("bakomi", "巴科米"), Example("sterba", "斯特巴杜兰"), Example("bakomi", "米")]
    with torch.no_grad():
        expected = [
            -torch.nn.functional.cross_entropy(logits.transpose(1, 2), right, reduction="none").sum(dim=1)
            for logits, right in fitting.decode(network, scorer.vocabulary, batch, range(3))
        ]
    names, spellings, _ = zip(*batch, Example("lo", "洛"), strict=True)
    restored = ScoringNetwork.from_arrays(scorer.to_arrays())
    assert restored.score(names, spellings, "cn")[:3] == pytest.approx(np.array(expected).T, abs=0.15, rel=0.02)


def test_a_self_normalised_network_scores_alike_without_the_softmax(invented_examples, tmp_path):
    vocabulary = fitting.vocabulary_of(invented_examples)
    recipe = Recipe(epochs=4, width=16, batch_size=64, learning_rate=0.02, dropout=0.0, self_normalising=0.5)
    network = fitting.fit_network(invented_examples, vocabulary, recipe, tmp_path)
    exact, quick = (
        ScoringNetwork(vocabulary, export_network(network, is_self_normalised=skips)).score(
            ["komidu", "bakomi"], ["科米杜", "巴科米"], "cn"
        )
        for skips in (False, True)
    )
    assert quick == pytest.approx(exact, abs=1.5)


def test_a_stopped_run_carries_on_to_the_same_weights(invented_examples, tmp_path, caplog):
    class StopAfterAnEpoch(logging.Handler):
        def emit(self, record):
            raise KeyboardInterrupt

    examples = invented_examples[:40]
    arguments = examples, fitting.vocabulary_of(examples), Recipe(epochs=2, width=8)
    caplog.set_level(logging.INFO, fitting.log.name)
    unbroken = fitting.fit_network(*arguments, tmp_path / "unbroken")
    fitting.log.addHandler(stop := StopAfterAnEpoch())
    with pytest.raises(KeyboardInterrupt):
        fitting.fit_network(*arguments, tmp_path / "stopped")
    fitting.log.removeHandler(stop)
    resumed = fitting.fit_network(*arguments, tmp_path / "stopped")
    assert "Resuming after epoch 1" in caplog.text
    assert all(map(torch.equal, unbroken.parameters(), resumed.parameters()))
