"""From examples to a speller: its transducers, its networks, and the weights that join them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from yinyi.alignment.transducer import Cut, Transducer, mirrored, swapped
from yinyi.errors import InputError
from yinyi.extras import needs_extra
from yinyi.generation.pool import Pool
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import POOL_SIZE, Region, Speller, View
from yinyi.phonology.weighted_table import Distributions
from yinyi.text.facts import normalised
from yinyi.text.folding import to_traditional
from yinyi.training.choice import Floats, fit_choice
from yinyi.training.speller.cuts import by_letter, cut_examples
from yinyi.training.speller.examples import Example
from yinyi.training.speller.recipe import Recipe

DOUBT = 0.4
ORDER, SINGLETONS_UP_TO = 8, 5
SELF_SUFFICIENT = 0.2
"""A region with a smaller share of the examples does better to adapt a transducer of them all."""
ADAPTATION = 0.6
LEAST_SHARE, MOST_SHARE = 0.05, 0.95
UNFITTED = np.zeros(0)
EVEN_VOTE_STRENGTH = 100.0
"""How hard the weights are drawn towards an even vote. It matters only where there are few words."""


def train_speller(
    examples: Sequence[Example], held_out: Sequence[Example], recipe: Recipe, networks: int, checkpoints: Path
) -> Speller:
    """Each style of the examples becomes a region. `held_out` weighs the parts. Only networks need PyTorch."""
    speller = fit_transducers(examples, dict.fromkeys(example.style for example in examples))
    recipes = [replace(recipe, seed=recipe.seed + index) for index in range(networks)]
    return with_vote(speller, [scoring_network(examples, each, checkpoints) for each in recipes], held_out)


def knowing(speller: Speller, examples: Sequence[Example]) -> Speller:
    """A speller with which these words keep their spellings, however odd."""
    regions = {
        name: replace(region, usage=_usage((each.letters, each.written) for each in examples if each.style == name))
        for name, region in speller.regions.items()
    }
    return replace(speller, regions=regions, to_letters_usage=_usage((e.spelling, e.letters) for e in examples))


def _usage(pairs: Iterable[tuple[str, str]]) -> Distributions:
    return usage_shares({key: Counter(values) for key, values in grouped(pairs).items()}, DOUBT)


def scoring_network(
    examples: Sequence[Example], recipe: Recipe, checkpoints: Path, to_score: Sequence[Example] = ()
) -> ScoringNetwork:
    """A network that learns from `examples`, and also has the characters of `to_score`."""
    with needs_extra("train", "Training a network (--networks 0 trains none)"):
        from yinyi.training.speller.export import export_network
        from yinyi.training.speller.fitting import fit_network, vocabulary_of
    vocabulary = vocabulary_of([*examples, *to_score])
    return ScoringNetwork(vocabulary, export_network(fit_network(examples, vocabulary, recipe, checkpoints)))


def fit_transducers(examples: Sequence[Example], regions: Iterable[str]) -> Speller:
    """A speller with no networks or weights yet. Each region is the style of some of the examples."""
    if not (cut_of := cut_examples(examples)):
        raise InputError("no pair has from one to six letters for each character, as a transliteration does")
    cuts = list(dict.fromkeys(cut_of.values()))
    characters = normalised(dict(Counter(character for cut in cuts for _, run in cut for character in run)))
    return Speller(
        regions={name: _region(name, cut_of, characters) for name in regions},
        from_end=_transducer(by_letter(mirrored(cuts))),
        networks=[],
        characters=characters,
        to_letters=Transducer.fit(swapped(cuts), order=4, singletons_up_to=3, smoothing=1.0),
        to_letters_weights=UNFITTED,
    )


def with_vote(speller: Speller, networks: Sequence[ScoringNetwork], held_out: Sequence[Example]) -> Speller:
    """Add the networks, and weigh all parts on examples that none of them has seen."""
    speller = replace(speller, networks=networks)
    regions = {}
    for name, region in speller.regions.items():
        spellings = grouped((example.letters, example.spelling) for example in held_out if example.style == name)
        pool, features = speller.spelling_features(list(spellings), name, POOL_SIZE)
        regions[name] = replace(region, weights=fit_weights(pool, features, list(spellings.values())))
    words = grouped((example.spelling, example.letters) for example in held_out if example.style in regions)
    weights = fit_weights(*speller.restoring_features(list(words), POOL_SIZE), list(words.values()))
    return replace(speller, regions=regions, to_letters_weights=weights)


def fit_weights(pool: Pool, features: Floats, answers: Sequence[Collection[str]]) -> Floats:
    """The weights of a log-linear vote. `answers` holds the right candidates of each word."""
    right = np.array([text in answers[owner] for text, owner in zip(pool.candidates, pool.owners, strict=True)], bool)
    return fit_choice(features, pool.owners, right, EVEN_VOTE_STRENGTH, prior=1 / features.shape[1], must_choose=True)


def usage_shares(counts: Mapping[str, Mapping[str, float]], doubt: float) -> Distributions:
    """Counts of spellings as probabilities. The model keeps the share that `doubt` more documents would have."""
    table = {}
    for key, row in counts.items():
        total = max(sum(row.values()) + doubt, sum(row.values()) / MOST_SHARE)
        if shares := {text: weight / total for text, weight in row.items() if weight / total >= LEAST_SHARE}:
            table[key] = shares
    return table


def grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)


def fit_view(cuts: Sequence[Cut], right_to_left: bool = False) -> View:
    return View(_transducer(mirrored(cuts) if right_to_left else cuts), right_to_left)


def _transducer(cuts: Sequence[Cut], singletons_up_to: int = SINGLETONS_UP_TO) -> Transducer:
    return Transducer.fit(cuts, ORDER, singletons_up_to, smoothing=1.0)


def _region(name: str, cut_of: Mapping[Example, Cut], characters: Iterable[str]) -> Region:
    examples = [example for example in cut_of if example.style == name]
    own = by_letter(dict.fromkeys(map(cut_of.__getitem__, examples)))
    if len(examples) >= SELF_SUFFICIENT * len(cut_of):
        transducer = _transducer(own)
    else:
        everyone = by_letter(dict.fromkeys(cut_of.values()))
        transducer = _transducer(everyone, SINGLETONS_UP_TO - 1).adapted(everyone, own, ADAPTATION)
    return Region(transducer, UNFITTED, *_script(examples, characters))


def _script(examples: Sequence[Example], characters: Iterable[str]) -> tuple[bool, dict[int, str]]:
    """Whether they are in Traditional characters, and the form of each: that most often written, or the script's."""
    counts = Counter(pair for example in examples for pair in zip(example.spelling, example.written, strict=True))
    telling = [(form != folded, count) for (folded, form), count in counts.items() if to_traditional(folded) != folded]
    is_traditional = sum(count if changed else -count for changed, count in telling) > 0
    forms = {character: to_traditional(character) for character in characters if is_traditional}
    # A form seen once may be a slip, or a quotation in the other script.
    forms |= {folded: form for (folded, form), count in reversed(counts.most_common()) if count > 1}
    return is_traditional, {ord(character): form for character, form in forms.items() if form != character}
