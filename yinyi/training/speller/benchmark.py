"""He and Cohen's benchmarks: `python -m yinyi.training.speller.benchmark dict|news`.

Every part learns from the benchmark's own training split, and the vote is weighed on its validation split.
"""

import logging
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import torch

from yinyi.generation.pool import Ranking
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import POOL_SIZE, Speller
from yinyi.generation.speller_file import save_speller
from yinyi.generation.vocabulary import DECODERS, Vocabulary
from yinyi.phonology.letter_to_sound import plain_letters
from yinyi.training.shared_data import shared_rows
from yinyi.training.speller.assembly import fit_transducers, with_vote
from yinyi.training.speller.example import Example
from yinyi.training.speller.export import export_network
from yinyi.training.speller.fitting import fit_network, vocabulary_of
from yinyi.training.speller.measures import Measures, measure
from yinyi.training.speller.network import Network
from yinyi.training.speller.recipe import CHECKPOINTS, Recipe
from yinyi.training.speller.weights import fit_weights


def benchmark_examples(split: str) -> list[Example]:
    """NEWS writes a space as <s>."""
    rows = shared_rows(f"pairs/benchmark/{split}")
    return [Example(plain_letters(row["latin"].replace("<s>", "")), row["native"]) for row in rows]


def benchmark_measures(split: str, rankings: Sequence[Ranking]) -> Measures:
    rows = shared_rows(f"pairs/benchmark/{split}")
    references = [[row["native"], *filter(None, row.get("references", "").split("|"))] for row in rows]
    alternating = [row["characters"].replace(",", "") for row in shared_rows("pairs/benchmark/act")]
    return measure([[text for text, _ in ranking] for ranking in rankings], references, alternating)


@torch.no_grad()
def decoder_accuracies(network: Network, vocabulary: Vocabulary, examples: Sequence[Example]) -> list[float]:
    """Of each decoder by itself, decoding greedily: it is right if every reference symbol is its first choice."""
    right = torch.zeros(len(DECODERS))
    for example in examples:
        if set(example.spelling) <= set(vocabulary.characters):
            letters = torch.as_tensor(vocabulary.letter_ids([example.letters]))
            memory = network.encoder(letters, torch.zeros(1, dtype=torch.int64))
            for index, target in enumerate(torch.as_tensor(vocabulary.spelling_ids([example.spelling]))):
                right[index] += (network.decoders[index](memory, target).argmax(dim=-1) == target).all()
    return (right / len(examples)).tolist()


def print_ablations(speller: Speller, name: str) -> None:
    """The vote without each kind of part, weighed afresh on the validation split. The candidates stay the same."""
    valid, test = (benchmark_examples(f"{name}.{split}") for split in ("valid", "test"))
    pools = [speller.spelling_features([each.letters for each in split], "cn", POOL_SIZE) for split in (valid, test)]
    views = ["left-to-right transducers"]
    views += ["right-to-left transducers" if view.right_to_left else views[0] for view in speller.views]
    parts = np.array([*views, *[f"{decoder} decoder" for decoder in DECODERS] * len(speller.networks)])
    for dropped in ("nothing", *dict.fromkeys(parts.tolist()), "transducers", "decoder"):
        kept = ~np.strings.endswith(parts, dropped) if " " not in dropped else parts != dropped
        weights = fit_weights(pools[0][0], pools[0][1][:, kept], [[each.spelling] for each in valid])
        on_valid, on_test = (
            benchmark_measures(f"{name}.{split}", pool.rankings(features[:, kept] @ weights, 1)).acc_plus
            for split, (pool, features) in zip(("valid", "test"), pools, strict=True)
        )
        print(f"without {dropped:<28} ACC+ {on_valid:.4f} on validation, {on_test:.4f} on test")


@click.command()
@click.argument("name", type=click.Choice(("dict", "news")))
@click.option("--networks", default=1)
@click.option("--epochs", default=Recipe.epochs)
@click.option("--character-share", default=Recipe.character_share, help="λ")
@click.option("--checkpoints", type=click.Path(path_type=Path), default=CHECKPOINTS)
def main(name: str, networks: int, epochs: int, character_share: float, checkpoints: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    train, valid, test = (benchmark_examples(f"{name}.{split}") for split in ("train", "valid", "test"))
    vocabulary = vocabulary_of(train)
    recipes = [Recipe(epochs=epochs, character_share=character_share, seed=seed) for seed in range(networks)]
    trained = [fit_network(train, vocabulary, recipe, checkpoints) for recipe in recipes]
    scorers = [ScoringNetwork(vocabulary, export_network(network)) for network in trained]
    speller = with_vote(fit_transducers(train, {"cn": train}), scorers, valid)
    save_speller(checkpoints / f"{name}.npz", speller)

    weights = sum(parameter.numel() for network in trained for parameter in network.parameters())
    transducers = [speller.regions["cn"].transducer, *(view.transducer for view in speller.views)]
    print(f"{weights:,} network weights and {sum(len(each.ngrams.tokens) for each in transducers):,} n-grams")
    for decoder, accuracy in zip(DECODERS, decoder_accuracies(trained[0], vocabulary, test), strict=True):
        print(f"{decoder} decoder alone: ACC {accuracy:.4f}")
    for label, spell in (("fast", speller.spell_fast), ("default", speller.spell)):
        print(f"{label}:", benchmark_measures(f"{name}.test", spell([each.letters for each in test], "cn", 10)))
    print_ablations(speller, name)


if __name__ == "__main__":
    main()
