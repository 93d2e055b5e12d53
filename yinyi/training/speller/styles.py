"""Wikipedia's names come from every region, unmarked. Their choice of characters tells many of them apart."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from yinyi.alignment.em import Unit
from yinyi.training.speller.cuts import cut_examples
from yinyi.training.speller.example import Example

PRIOR_COUNT = 8
"""How many sightings of a run of letters it takes for a region's own choices to weigh as much as everyone's."""
LEAST_LOG_ODDS = 1.0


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
    own_runs, all_runs = _by_run(own), _by_run(everyone)
    return {
        unit: math.log((own[unit] + PRIOR_COUNT * count / all_runs[unit[0]]) / (own_runs[unit[0]] + PRIOR_COUNT))
        for unit, count in everyone.items()
    }


def _by_run(counts: Counter[Unit]) -> Counter[tuple[str, ...]]:
    return Counter(run for run, _ in counts.elements())
