"""Build the shipped speller: `python -m yinyi.training.speller.shipped`.

The network first learns from all the pairs but the test words, each under the style of its source, so that a measuring
build and the shipped one share this longest step. It is then tuned on the three regions (the mainland's standard
spellings, and the names mined from the press of Taiwan and Hong Kong) and on the words that it has not yet met.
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
from yinyi.training.shared_data import built_path, may_train_on, measuring_build, measuring_option
from yinyi.training.speller.assembly import fit_transducers, relearnt, with_vote
from yinyi.training.speller.bearer_tables import fit_bearers
from yinyi.training.speller.cuts import with_regions
from yinyi.training.speller.examples import Example, name_examples, set_aside
from yinyi.training.speller.export import export_network
from yinyi.training.speller.fitting import fit_network, vocabulary_of
from yinyi.training.speller.mined_pairs import PRESS, Mined, mine_region
from yinyi.training.speller.open_pairs import open_examples
from yinyi.training.speller.recipe import CHECKPOINTS, Recipe
from yinyi.training.speller.usage import with_usage_tables

REGIONS = tuple(PRESS)
BY_EAR = ("tw",)
FIRST_RECIPE = Recipe(epochs=4, width=160, batch_size=384, dropout=0.1, character_share=1, self_normalising=0.1)
TUNING_RECIPE = replace(FIRST_RECIPE, epochs=3, learning_rate=0.0025, dropout=0.2)
RAREST_CHARACTER = 3
HELD_OUT_ONE_IN = 20


def build_speller(checkpoints: Path) -> Speller:
    mined = {region: mine_region(region) for region in REGIONS}
    with measuring_build():
        first = shipped_examples(mined)
    characters = {character for example in first for character in example.spelling}
    examples = [example for example in shipped_examples(mined) if characters.issuperset(example.spelling)]
    learnt, held_out = set_aside(examples, HELD_OUT_ONE_IN)
    network = shipped_network(first, learnt, checkpoints)
    speller = relearnt(
        with_vote(fit_transducers(learnt, REGIONS, BY_EAR), [network], held_out, contrast="cn"), examples, BY_EAR
    )
    return with_usage_tables(replace(speller, bearers=fit_bearers()), mined)


def shipped_examples(mined: Mapping[str, Mined]) -> list[Example]:
    """The Simplified press is less strict than the standard tables that `cn` stands for, so it is not of that style."""
    examples = open_examples() + [
        example
        for region, found in mined.items()
        for latin, native in found.pairs
        if may_train_on(latin, "zh")
        for example in name_examples(latin, native, "mixed" if region == "cn" else region)
    ]
    counts = Counter(character for example in examples for character in example.spelling)
    common = [example for example in examples if min(map(counts.__getitem__, example.spelling)) >= RAREST_CHARACTER]
    # Respelling an accent can make a test word of a name that was none.
    return [each for each in with_regions(common, "mixed", REGIONS) if may_train_on(each.letters, "zh")]


def shipped_network(first: Sequence[Example], learnt: Sequence[Example], checkpoints: Path) -> ScoringNetwork:
    vocabulary, met = vocabulary_of(first), {example.letters for example in first}
    # The long lists of villages would add a quarter to the time, and teach little about the regions.
    people = [example for example in set_aside(first, HELD_OUT_ONE_IN)[0] if example.style != "places"]
    network = fit_network(people, vocabulary, FIRST_RECIPE, checkpoints)
    tuning = [example for example in learnt if example.style in REGIONS or example.letters not in met]
    network = fit_network(tuning, vocabulary, TUNING_RECIPE, checkpoints, start=network)
    return ScoringNetwork(vocabulary, export_network(network, is_self_normalised=True))


@click.command(help=__doc__)
@measuring_option
@click.option("--checkpoints", type=click.Path(path_type=Path), default=CHECKPOINTS)
def main(checkpoints: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    save_speller(built_path(SHIPPED), build_speller(checkpoints))


if __name__ == "__main__":
    main()
