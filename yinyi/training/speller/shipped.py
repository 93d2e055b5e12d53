"""Build the shipped speller: `python -m yinyi.training.speller.shipped`.

The network first learns from all the pairs, each under the style of its source. It is then tuned on the three
regions: the mainland's standard spellings, and the names mined from the press of Taiwan and Hong Kong.
"""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import click

from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import Speller
from yinyi.generation.speller_file import SHIPPED, save_speller
from yinyi.training.shared_data import may_train_on
from yinyi.training.speller.assembly import fit_transducers, with_vote
from yinyi.training.speller.cuts import with_regions
from yinyi.training.speller.examples import Example, name_examples, set_aside
from yinyi.training.speller.export import export_network
from yinyi.training.speller.fitting import fit_network, vocabulary_of
from yinyi.training.speller.mined_pairs import PRESS, PairCounts, mined_pairs
from yinyi.training.speller.open_pairs import open_examples
from yinyi.training.speller.recipe import CHECKPOINTS, Recipe
from yinyi.training.speller.usage import usage_tables

REGIONS = tuple(PRESS)
FIRST_RECIPE = Recipe(epochs=5, width=160, batch_size=384, dropout=0.1)
TUNING_RECIPE = Recipe(epochs=4, width=160, learning_rate=0.002)
RAREST_CHARACTER = 3
HELD_OUT_ONE_IN = 16


def build_speller(checkpoints: Path) -> Speller:
    mined = {region: mined_pairs(region) for region in REGIONS}
    examples, held_out = set_aside(shipped_examples(mined), HELD_OUT_ONE_IN)
    network = shipped_network(examples, checkpoints)
    return with_mined_usage(with_vote(fit_transducers(examples, REGIONS), [network], held_out), mined)


def shipped_examples(mined: Mapping[str, PairCounts]) -> list[Example]:
    """The Simplified press is less strict than the standard tables that `cn` stands for, so it is not of that style."""
    examples = open_examples() + [
        example
        for region, counts in mined.items()
        for latin, native in counts
        if may_train_on(latin, "zh")
        for example in name_examples(latin, native, "mixed" if region == "cn" else region)
    ]
    counts = Counter(character for example in examples for character in example.spelling)
    common = [example for example in examples if min(map(counts.__getitem__, example.spelling)) >= RAREST_CHARACTER]
    return with_regions(common, "mixed", REGIONS)


def shipped_network(examples: Sequence[Example], checkpoints: Path) -> ScoringNetwork:
    vocabulary = vocabulary_of(examples)
    # The long lists of villages would add a quarter to the time, and teach little about the regions.
    network = fit_network([each for each in examples if each.style != "places"], vocabulary, FIRST_RECIPE, checkpoints)
    regional = [example for example in examples if example.style in REGIONS]
    network = fit_network(regional, vocabulary, TUNING_RECIPE, checkpoints, start=network)
    return ScoringNetwork(vocabulary, export_network(network))


def with_mined_usage(speller: Speller, mined: Mapping[str, PairCounts]) -> Speller:
    tables, to_letters = usage_tables(mined)
    regions = {name: replace(region, usage=tables[name]) for name, region in speller.regions.items()}
    return replace(speller, regions=regions, to_letters_usage=to_letters)


@click.command()
@click.option("--checkpoints", type=click.Path(path_type=Path), default=CHECKPOINTS)
def main(checkpoints: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    save_speller(SHIPPED, build_speller(checkpoints))


if __name__ == "__main__":
    main()
