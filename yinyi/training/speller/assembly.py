"""From examples to a speller: its transducers, its networks, and the weights that join them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.transducer import Cut, Transducer, mirrored, swapped
from yinyi.errors import InputError
from yinyi.extras import needs_extra
from yinyi.generation.pool import Pool
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import POOL_SIZE, SHORT_LIST, THOROUGH, Region, Speller, View, english_sounds
from yinyi.phonology.weighted_table import Distributions
from yinyi.text.facts import normalised
from yinyi.text.folding import to_traditional
from yinyi.training.choice import Floats, fit_choice
from yinyi.training.speller.cuts import by_letter, cut_examples
from yinyi.training.speller.examples import Example
from yinyi.training.speller.recipe import Recipe

DOUBT = 0.4
ORDER, SINGLETONS_UP_TO = 8, 5
SELF_SUFFICIENT = 0.18
"""A region with a smaller share of the examples does better to adapt a transducer of them all."""
ADAPTATION, BY_EAR_ADAPTATION = 0.6, 1.0
LEAST_SHARE, MOST_SHARE = 0.05, 0.95
UNFITTED = np.zeros(0)
EVEN_VOTE_STRENGTH = 10.0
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


def fit_transducers(examples: Sequence[Example], regions: Iterable[str], by_ear: Collection[str] = ()) -> Speller:
    """A speller with no networks or weights yet. Each region is the style of some of the examples.

    The regions `by_ear` follow English pronunciation and not a table of letters, and get views for that.
    """
    if not (cut_of := cut_examples(examples)):
        raise InputError("no pair has from one to six letters for each character, as a transliteration does")
    cuts = list(dict.fromkeys(cut_of.values()))
    characters = normalised(dict(Counter(character for cut in cuts for _, run in cut for character in run)))
    from_end = _transducer(by_letter(mirrored(cuts)))
    everyone = cache(lambda: _transducer(by_letter(cuts), SINGLETONS_UP_TO - 1))

    def region(name: str) -> Region:
        own = [example for example in cut_of if example.style == name]
        own_cuts = list(dict.fromkeys(map(cut_of.__getitem__, own)))
        if len(own) >= SELF_SUFFICIENT * len(cut_of) and name not in by_ear:
            first = fit_view(by_letter(own_cuts))
        else:
            strength = BY_EAR_ADAPTATION if name in by_ear else ADAPTATION
            first = View(everyone().adapted(by_letter(cuts), by_letter(own_cuts), strength))
        others = _views_by_ear(own, own_cuts) if name in by_ear else [View(from_end, right_to_left=True)]
        return Region([first, *others], *_script(own, characters))

    to_letters = Transducer.fit(swapped(cuts), order=4, singletons_up_to=3, smoothing=1.0)
    return Speller({name: region(name) for name in regions}, from_end, [], characters, to_letters)


def with_vote(
    speller: Speller, networks: Sequence[ScoringNetwork], held_out: Sequence[Example], contrast: str = ""
) -> Speller:
    """Add the networks, and weigh and calibrate all parts on examples that none of them has seen.

    `contrast` is the region against whose habits those of the others are weighed.
    """
    contrasted = {name: replace(each, contrast=contrast * (name != contrast)) for name, each in speller.regions.items()}
    speller = replace(speller, regions=contrasted, networks=networks)
    regions = {}
    for name, region in speller.regions.items():
        spellings = grouped((example.letters, example.spelling) for example in held_out if example.style == name)
        words, answers = list(spellings), list(spellings.values())
        pool, features = speller.view_features(words, name, THOROUGH)
        view_weights = fit_weights(pool, features, answers)
        region = replace(region, view_weights=view_weights, weights=view_weights)
        if networks:
            close, rows = pool.contenders(pool.softmax(features @ view_weights), THOROUGH.contenders, 0)
            region = replace(
                region, weights=fit_weights(close, speller.with_decoders(close, features[rows], name), answers)
            )
        shares = replace(speller, regions={name: region}).spelling_shares(words, name, region.effort(SHORT_LIST))
        regions[name] = replace(region, calibration=_calibration(*shares, answers))
    sources = grouped((example.spelling, example.letters) for example in held_out if example.style in regions)
    pool, features = speller.restoring_features(list(sources), POOL_SIZE)
    weights = fit_weights(pool, features, list(sources.values()))
    calibration = _calibration(pool, pool.softmax(features @ weights), list(sources.values()))
    return replace(speller, regions=regions, to_letters_weights=weights, to_letters_calibration=calibration)


def relearnt(speller: Speller, examples: Sequence[Example], by_ear: Collection[str] = ()) -> Speller:
    """The speller with new transducers. Once the vote is weighed, they can learn from the held-out words too."""
    new = fit_transducers(examples, speller.regions, by_ear)
    regions = {
        name: replace(region, views=new.regions[name].views, forms=new.regions[name].forms)
        for name, region in speller.regions.items()
    }
    return replace(
        speller, regions=regions, from_end=new.from_end, characters=new.characters, to_letters=new.to_letters
    )


def fit_weights(pool: Pool, features: Floats, answers: Sequence[Collection[str]]) -> Floats:
    """The weights of a log-linear vote. `answers` holds the right candidates of each word."""
    right, even = _right(pool, answers), 1 / features.shape[1]
    return fit_choice(features, pool.owners, right, EVEN_VOTE_STRENGTH, prior=even, must_choose=True)


def _calibration(pool: Pool, shares: Floats, answers: Sequence[Collection[str]]) -> Floats:
    """The weights of a logistic regression: whether a word has a right candidate at all."""
    words, firsts = np.unique(pool.owners, return_index=True)
    has_right = np.isin(words, pool.owners[_right(pool, answers)])
    return fit_choice(pool.doubts(shares)[firsts], words, has_right) if len(words) else UNFITTED


def _right(pool: Pool, answers: Sequence[Collection[str]]) -> NDArray[np.bool_]:
    return np.array([text in answers[owner] for text, owner in zip(pool.candidates, pool.owners, strict=True)], bool)


def usage_shares(counts: Mapping[str, Mapping[str, float]], doubt: float) -> dict[str, dict[str, float]]:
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


def _views_by_ear(examples: Sequence[Example], cuts: Sequence[Cut]) -> list[View]:
    """Two that read from the end, and learn from one region alone: over letters, and over English phonemes."""
    sounds = english_sounds([example.letters for example in examples])
    heard = cut_examples([example._replace(letters=sound) for example, sound in zip(examples, sounds, strict=True)])
    return [
        View(_transducer(by_letter(mirrored(cuts))), right_to_left=True),
        View(_transducer(by_letter(mirrored(dict.fromkeys(heard.values())))), right_to_left=True, by_sound=True),
    ]


def _script(examples: Sequence[Example], characters: Iterable[str]) -> tuple[bool, dict[int, str]]:
    """Whether they are in Traditional characters, and the form of each: that most often written, or the script's."""
    counts = Counter(pair for example in examples for pair in zip(example.spelling, example.written, strict=True))
    telling = [(form != folded, count) for (folded, form), count in counts.items() if to_traditional(folded) != folded]
    is_traditional = sum(count if changed else -count for changed, count in telling) > 0
    forms = {character: to_traditional(character) for character in characters if is_traditional}
    # A form seen once may be a slip, or a quotation in the other script.
    forms |= {folded: form for (folded, form), count in reversed(counts.most_common()) if count > 1}
    return is_traditional, {ord(character): form for character, form in forms.items() if form != character}
