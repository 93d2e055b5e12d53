"""Fitting the parts of the loanword model, and the weights that join them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import multimode

from yinyi.alignment.transducer import Cut
from yinyi.generation.speller import english_sounds
from yinyi.korean.normalise.loanwords import (
    ORDINARY,
    POOL_SIZE,
    STANDARD,
    LoanwordModel,
    second_opinion,
)
from yinyi.korean.pronounce.phonemes import from_jamo
from yinyi.training.korean.loanword_pairs import align, regular
from yinyi.training.speller.assembly import UNFITTED, fit_view, fit_weights, grouped, scoring_network
from yinyi.training.speller.examples import Example, set_aside
from yinyi.training.speller.recipe import Recipe

HELD_OUT_ONE_IN = 20


def fit_loanwords(
    examples: Sequence[Example], ordinary: frozenset[str], recipe: Recipe | None, checkpoints: Path
) -> LoanwordModel:
    """It writes as the examples in style STANDARD do; others only add to what it knows. No recipe, no network."""
    examples = [
        each._replace(style=ORDINARY) if each.style == STANDARD and each.letters in ordinary else each
        for each in examples
    ]
    lessons = regular(examples)
    learnt, held_out = set_aside(lessons, HELD_OUT_ONE_IN)
    spellings = _standard_spellings(held_out)
    words, answers = list(spellings), list(spellings.values())

    model = _transducers(learnt, ordinary)
    model = replace(model, vote_weights=fit_weights(*model.candidates(words, POOL_SIZE), answers))
    if recipe:
        network = scoring_network(learnt, recipe, checkpoints, lessons)
        names = [word for word in words if word not in ordinary]
        votes = dict(zip(names, model.vote(names, POOL_SIZE), strict=True))
        weights = fit_weights(*second_opinion(network, votes), [spellings[name] for name in names])
        model = replace(model, network=network, network_weights=weights)

    # With the weights settled, the transducers can learn from the held-out words too.
    whole = _transducers(lessons, ordinary)
    model = replace(model, by_letter=whole.by_letter, by_sound=whole.by_sound)
    taught = set(lessons)
    return replace(model, established=_established(model, _standard_spellings(filter(taught.__contains__, examples))))


def _transducers(examples: Sequence[Example], ordinary: frozenset[str]) -> LoanwordModel:
    words, spellings = [each.letters for each in examples], [each.written for each in examples]
    letter_cuts, sound_cuts = align(words, spellings).cuts, align(english_sounds(words), spellings).cuts

    def only(cuts: Sequence[Cut], *styles: str) -> list[Cut]:
        return [cut for cut, each in zip(cuts, examples, strict=True) if each.style in styles]

    by_letter = [fit_view(letter_cuts, right_to_left=True), fit_view(only(letter_cuts, ORDINARY, STANDARD))]
    by_sound = [
        fit_view(only(sound_cuts, ORDINARY, STANDARD)),
        fit_view(only(sound_cuts, ORDINARY), right_to_left=True),
    ]
    return LoanwordModel(ordinary, by_letter, by_sound, UNFITTED, None, UNFITTED, established={})


def _standard_spellings(examples: Iterable[Example]) -> dict[str, list[str]]:
    """The commonest spelling of each word, and any that tie with it."""
    standard = grouped((each.letters, each.written) for each in examples if each.style in (ORDINARY, STANDARD))
    return {word: multimode(spellings) for word, spellings in standard.items()}


def _established(model: LoanwordModel, spellings: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The words that the model would not spell as it was taught to."""
    return {
        word: taught[0]
        for (word, taught), found in zip(spellings.items(), model.spell(list(spellings), 1), strict=True)
        if not found or found[0][0] not in map(from_jamo, taught)
    }
