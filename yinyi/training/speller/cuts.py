"""Cutting each example into the letters behind each character, and telling its region by those units."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from yinyi.alignment.em import Unit, learn_units
from yinyi.alignment.transducer import Cut
from yinyi.training.speller.examples import Example

# Up to six letters make a character (schmid-t), and rarely one letter makes two (x).
SHAPES = ((1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (1, 2))
SHAPE_WEIGHTS = (1, 1, 1, 1, 1, 1, 0.01)
PRIOR_COUNT = 8
"""How often a run of letters must be seen for a region's own choices to weigh as much as everyone's."""
LEAST_LOG_ODDS = 1.0


def cut_examples(examples: Sequence[Example]) -> dict[Example, Cut]:
    """The likeliest cut of each example that has one."""
    pairs = list(dict.fromkeys((example.letters, example.spelling) for example in examples))
    letters, spellings = zip(*pairs, strict=True)
    cuts = dict(zip(pairs, learn_units(letters, spellings, SHAPES, shape_weights=SHAPE_WEIGHTS).cuts, strict=True))
    return {example: cut for example in examples if (cut := cuts[example.letters, example.spelling])}


def by_letter(cuts: Iterable[Cut]) -> list[Cut]:
    """One unit a letter, with each character written at the last of its letters. Rare runs then share their data."""
    return [
        [unit for run, written in cut for unit in (*(((letter,), ()) for letter in run[:-1]), (run[-1:], written))]
        for cut in cuts
    ]


def with_regions(examples: Sequence[Example], unmarked: str, regions: Sequence[str]) -> list[Example]:
    """Those of the style `unmarked` that are plainly of one region get the style `region-like`, by naive Bayes."""
    cuts = cut_examples(examples)
    everyone = Counter(unit for cut in cuts.values() for unit in cut)
    models = {
        region: _log_shares(Counter(unit for each in cuts if each.style == region for unit in cuts[each]), everyone)
        for region in regions
    }

    def restyled(example: Example) -> Example:
        scores = sorted((sum(model[unit] for unit in cuts[example]), region) for region, model in models.items())
        (second, _), (best, region) = scores[-2:]
        return example._replace(style=f"{region}-like") if best - second >= LEAST_LOG_ODDS else example

    return [restyled(example) if example.style == unmarked else example for example in cuts]


def _log_shares(own: Counter[Unit], everyone: Counter[Unit]) -> Mapping[Unit, float]:
    """log P(characters | run of letters)"""
    own_runs, all_runs = by_run(own), by_run(everyone)
    return {
        unit: math.log((own[unit] + PRIOR_COUNT * count / all_runs[unit[0]]) / (own_runs[unit[0]] + PRIOR_COUNT))
        for unit, count in everyone.items()
    }


def by_run(counts: Counter[Unit]) -> Counter[tuple[str, ...]]:
    return Counter(run for run, _ in counts.elements())
