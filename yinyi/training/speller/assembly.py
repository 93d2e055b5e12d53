"""From examples to a speller: its transducers, and the weights that join them to its networks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from yinyi.alignment.em import learn_units
from yinyi.alignment.transducer import Cut, Transducer, mirrored, swapped
from yinyi.errors import InputError
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import POOL_SIZE, Region, Speller, View
from yinyi.phonology.facts import normalised
from yinyi.phonology.script_folding import to_traditional
from yinyi.training.speller.example import Example
from yinyi.training.speller.weights import fit_weights

# Up to six letters make a character (schmid-t), and rarely one letter makes two (x).
SHAPES = ((1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (1, 2))
SHAPE_WEIGHTS = (1, 1, 1, 1, 1, 1, 0.01)
UNFITTED = np.zeros(0)


def fit_transducers(examples: Sequence[Example], regions: Mapping[str, Sequence[Example]]) -> Speller:
    """A speller with no networks or weights yet. The examples of `regions` are among `examples`."""
    pairs = list(dict.fromkeys((example.letters, example.spelling) for example in examples))
    letters, spellings = zip(*pairs, strict=True)
    cut_of = dict(zip(pairs, learn_units(letters, spellings, SHAPES, shape_weights=SHAPE_WEIGHTS).cuts, strict=True))

    def cuts_of(chosen: Sequence[Example]) -> list[Cut]:
        if cuts := [cut for example in chosen if (cut := cut_of[example.letters, example.spelling])]:
            return cuts
        raise InputError("no pair has from one to six letters for each character, as a transliteration does")

    cuts = cuts_of(examples)
    characters = normalised(dict(Counter(character for cut in cuts for _, run in cut for character in run)))
    return Speller(
        regions={name: _region(own, cuts_of(own), characters) for name, own in regions.items()},
        views=[
            View(_by_letter(_character_last(mirrored(cuts))), right_to_left=True),
            View(_by_letter(mirrored(_character_last(mirrored(cuts))))),
            View(_by_letter(mirrored(_character_last(cuts))), right_to_left=True),
        ],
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
    words = grouped((example.spelling, example.letters) for example in held_out)
    weights = fit_weights(*speller.restoring_features(list(words), POOL_SIZE), list(words.values()))
    return replace(speller, regions=regions, to_letters_weights=weights)


def grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)


def _by_letter(cuts: Sequence[Cut]) -> Transducer:
    return Transducer.fit(cuts, order=8, singletons_up_to=5, smoothing=1.0)


def _character_last(cuts: Sequence[Cut]) -> list[Cut]:
    """One unit a letter, with each character written at the last of its letters. Rare runs then share their data."""
    return [
        [unit for run, written in cut for unit in (*(((letter,), ()) for letter in run[:-1]), (run[-1:], written))]
        for cut in cuts
    ]


def _region(own: Sequence[Example], cuts: Sequence[Cut], characters: Iterable[str]) -> Region:
    """A character's form is the one that the region most often writes, or else that of the region's script."""
    counts = Counter(pair for example in own for pair in zip(example.spelling, example.written, strict=True))
    telling = [(form != folded, count) for (folded, form), count in counts.items() if to_traditional(folded) != folded]
    is_traditional = sum(count if changed else -count for changed, count in telling) > 0
    forms = {character: to_traditional(character) for character in characters if is_traditional}
    # A lone sighting may be a slip, or a quotation in the other script.
    forms |= {folded: form for (folded, form), count in reversed(counts.most_common()) if count > 1}
    changes = {ord(character): form for character, form in forms.items() if form != character}
    return Region(_by_letter(_character_last(cuts)), UNFITTED, is_traditional, changes, established={})
