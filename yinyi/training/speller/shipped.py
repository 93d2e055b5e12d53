"""Build the shipped speller: `python -m yinyi.training.speller.shipped`.

The network first learns from all the open pairs, each under the style of its source. It is then tuned on the three
regions: the mainland's standard spellings, and the names mined from the press of Taiwan and Hong Kong.
"""

import logging
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import click

from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import Speller
from yinyi.generation.speller_file import SHIPPED, save_speller
from yinyi.training.shared_data import may_train_on
from yinyi.training.speller.assembly import fit_transducers, with_vote
from yinyi.training.speller.example import Example, name_examples, set_aside
from yinyi.training.speller.export import export_network
from yinyi.training.speller.fitting import fit_network, vocabulary_of
from yinyi.training.speller.mined_pairs import SOURCES, mined_pairs
from yinyi.training.speller.open_pairs import open_examples
from yinyi.training.speller.recipe import CHECKPOINTS, Recipe

FIRST_RECIPE = Recipe(epochs=10)
TUNING_RECIPE = Recipe(epochs=4, learning_rate=0.002)
HELD_OUT_ONE_IN = 16
# The styles that each region's own transducer learns from, and those whose usage establishes a spelling there.
REGION_STYLES = {"cn": ("cn",), "tw": ("tw",), "hk": ("hk",)}
USAGE = {"cn": "news", "tw": "tw", "hk": "hk"}
LEAST_DOCUMENTS = 2


def build_speller(checkpoints: Path) -> Speller:
    usage = {style: _learnable(mined_pairs(style), style) for style in SOURCES}
    published, held_out = set_aside(open_examples(), HELD_OUT_ONE_IN)
    vocabulary = vocabulary_of(published, SOURCES)
    characters = set(vocabulary.characters)
    writable = [example for counts in usage.values() for example in counts if characters.issuperset(example.spelling)]
    mined, mined_held_out = set_aside(writable, HELD_OUT_ONE_IN)

    network = fit_network(published, vocabulary, FIRST_RECIPE, checkpoints)
    regional = [example for example in published if example.style == "cn"] + mined
    network = fit_network(regional, vocabulary, TUNING_RECIPE, checkpoints, start=network)

    examples = published + mined
    own = {name: [each for each in examples if each.style in styles] for name, styles in REGION_STYLES.items()}
    scorer = ScoringNetwork(vocabulary, export_network(network))
    speller = with_vote(fit_transducers(examples, own), [scorer], held_out + mined_held_out)
    regions = {
        name: replace(each, established=_established(usage[USAGE[name]])) for name, each in speller.regions.items()
    }
    return replace(speller, regions=regions)


def _learnable(pairs: Mapping[tuple[str, str], int], style: str) -> Counter[Example]:
    counts: Counter[Example] = Counter()
    for (latin, native), count in pairs.items():
        if may_train_on(latin, "zh"):
            counts.update(dict.fromkeys(name_examples(latin, native, style), count))
    return counts


def _established(counts: Counter[Example]) -> dict[str, str]:
    """The spelling of each word that has most of its documents, and more than one."""
    totals: Counter[str] = Counter()
    for example, count in counts.items():
        totals[example.letters] += count
    return {
        example.letters: example.written
        for example, count in counts.items()
        if count >= LEAST_DOCUMENTS and 2 * count > totals[example.letters]
    }


@click.command()
@click.option("--checkpoints", type=click.Path(path_type=Path), default=CHECKPOINTS)
def main(checkpoints: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    save_speller(SHIPPED, build_speller(checkpoints))


if __name__ == "__main__":
    main()
