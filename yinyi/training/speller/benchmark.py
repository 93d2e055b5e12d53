"""He and Cohen's benchmarks: `python -m yinyi.training.speller.benchmark dict|news`.

Every part learns from the benchmark's own training split, and the vote is weighed on its validation split.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from yinyi.generation.pool import Ranking
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import THOROUGH, USUAL, Speller
from yinyi.text.folding import plain_letters
from yinyi.training.shared_data import shared_rows
from yinyi.training.speller.assembly import fit_transducers, with_vote
from yinyi.training.speller.evaluation import Measures, measure
from yinyi.training.speller.examples import Example
from yinyi.training.speller.export import export_network
from yinyi.training.speller.fitting import fit_network, vocabulary_of
from yinyi.training.speller.recipe import CHECKPOINTS, Recipe


def benchmark_examples(split: str) -> list[Example]:
    """NEWS writes a space as <s>. The rows that it lists once come from other languages, and get their own style."""
    return [
        Example(
            plain_letters(row["latin"].replace("<s>", "")), row["native"], "other" if row.get("count") == "1" else "cn"
        )
        for row in shared_rows(f"pairs/benchmark/{split}")
    ]


def benchmark_measures(split: str, rankings: Sequence[Ranking]) -> Measures:
    rows = shared_rows(f"pairs/benchmark/{split}")
    references = [[row["native"], *filter(None, row.get("references", "").split("|"))] for row in rows]
    alternating = [row["characters"].replace(",", "") for row in shared_rows("pairs/benchmark/act")]
    return measure([[text for text, _ in ranking] for ranking in rankings], references, alternating)


def print_votes(speller: Speller, name: str) -> None:
    """Each way to spell the test split, with the vote weighed on the validation split."""
    valid, test = (benchmark_examples(f"{name}.{split}") for split in ("valid", "test"))
    weighed, words = with_vote(speller, speller.networks, valid), [example.letters for example in test]
    print("thorough:", benchmark_measures(f"{name}.test", weighed.spell(words, "cn", 10, THOROUGH)))
    print("usual:", benchmark_measures(f"{name}.test", weighed.spell(words, "cn", 10, USUAL)))
    print("fast:", benchmark_measures(f"{name}.test", weighed.spell_fast(words, "cn", 10)))


@click.command()
@click.argument("name", type=click.Choice(("dict", "news")))
@click.option("--networks", default=1)
@click.option("--epochs", default=Recipe.epochs)
@click.option("--width", default=Recipe.width)
@click.option("--character-share", default=Recipe.character_share, help="λ")
@click.option("--checkpoints", type=click.Path(path_type=Path), default=CHECKPOINTS)
def main(name: str, networks: int, epochs: int, width: int, character_share: float, checkpoints: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    train = benchmark_examples(f"{name}.train")
    vocabulary = vocabulary_of(train)
    recipes = [Recipe(epochs, width, character_share, seed=seed) for seed in range(networks)]
    trained = [fit_network(train, vocabulary, recipe, checkpoints) for recipe in recipes]
    scorers = [ScoringNetwork(vocabulary, export_network(network)) for network in trained]
    speller = replace(fit_transducers(train, ["cn"]), networks=scorers)

    weights = sum(parameter.numel() for network in trained for parameter in network.parameters())
    transducers = [view.transducer for view in speller.regions["cn"].views]
    print(f"{weights:,} network weights and {sum(len(each.ngrams.tokens) for each in transducers):,} n-grams")
    print_votes(speller, name)


if __name__ == "__main__":
    main()
