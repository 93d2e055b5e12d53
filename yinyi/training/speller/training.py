"""Training a whole speller on one set of examples."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from yinyi.extras import needs_extra
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import Speller
from yinyi.phonology.weighted_table import Distributions
from yinyi.training.speller.assembly import fit_transducers, grouped, usage_shares, with_vote
from yinyi.training.speller.example import Example
from yinyi.training.speller.recipe import Recipe

DOUBT = 0.4


def train_speller(
    examples: Sequence[Example], held_out: Sequence[Example], recipe: Recipe, networks: int, checkpoints: Path
) -> Speller:
    """Each style of the examples becomes a region. `held_out` weighs the parts. Only networks need PyTorch."""
    speller = fit_transducers(examples, dict.fromkeys(example.style for example in examples))
    recipes = [replace(recipe, seed=recipe.seed + index) for index in range(networks)]
    return with_vote(speller, [_scoring_network(examples, each, checkpoints) for each in recipes], held_out)


def knowing(speller: Speller, examples: Sequence[Example]) -> Speller:
    """A speller with which these words keep their spellings, however odd."""
    regions = {
        name: replace(region, usage=_usage((each.letters, each.written) for each in examples if each.style == name))
        for name, region in speller.regions.items()
    }
    return replace(speller, regions=regions, to_letters_usage=_usage((e.spelling, e.letters) for e in examples))


def _usage(pairs: Iterable[tuple[str, str]]) -> Distributions:
    return usage_shares({key: Counter(values) for key, values in grouped(pairs).items()}, DOUBT)


def _scoring_network(examples: Sequence[Example], recipe: Recipe, checkpoints: Path) -> ScoringNetwork:
    with needs_extra("train", "Training a network (--networks 0 trains none)"):
        from yinyi.training.speller.export import export_network
        from yinyi.training.speller.fitting import fit_network, vocabulary_of
    vocabulary = vocabulary_of(examples)
    return ScoringNetwork(vocabulary, export_network(fit_network(examples, vocabulary, recipe, checkpoints)))
