"""Re-estimating an origin's spellings from its names, with the tables as the prior."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from yinyi.alignment.em import learn_units
from yinyi.alignment.symbols import Run
from yinyi.phonology.spellings import NEGLIGIBLE, Spellings, surnames
from yinyi.phonology.weighted_table import Distributions
from yinyi.text.facts import mixture
from yinyi.text.folding import fold_script
from yinyi.training.readings.dictionaries import Table
from yinyi.training.readings.romanised_names import Name

SHAPES = [(size, 1) for size in range(1, 10)]
PRIOR_COUNT = 5.0


@dataclass(frozen=True)
class Trust:
    """The greatest share that counts may take from each prior. Low where the lists are spelt unlike running text."""

    readings: float
    sounds: float
    customs: float


TRUST = {
    "mandarin": Trust(0.7, 0.1, 0.05),
    "cantonese": Trust(0.8, 0.5, 0.5),
    "hokkien": Trust(0.4, 0.1, 0.1),
    "japanese": Trust(0.7, 0.3, 0.3),
    "korean": Trust(0.8, 0.6, 0.4),
    "vietnamese": Trust(0.8, 0.3, 0.3),
}


def re_estimated(prior: Spellings, current: Spellings, names: Sequence[Name], trust: Trust) -> Spellings:
    """One round of EM: cut the names by `current`, and share each spelling among the readings that can give it."""
    spelt, read, sounded = _counts(), _counts(), _counts()
    for (letters, (character,)), count in _expected_units(current, names).items():
        spelling = "".join(letters)
        spelt[character][spelling] += count
        sources = {
            reading: share * current.sounds[reading].get(spelling, 0.0)
            for reading, share in current.readings[character].items()
        }
        for reading, weight in sources.items():
            if weight:
                read[character][reading] += count * weight / sum(sources.values())
                sounded[reading][spelling] += count * weight / sum(sources.values())
    return Spellings(
        {c: _adapted(row, read[_counted_as(c, prior)], trust.readings) for c, row in prior.readings.items()},
        {reading: _adapted(row, sounded[reading], trust.sounds) for reading, row in prior.sounds.items()},
        _customs(prior.customs, spelt, trust.customs),
    )


def _expected_units(model: Spellings, names: Sequence[Name]) -> Mapping[tuple[Run, Run], float]:
    row = cache(model.__getitem__)
    return learn_units(
        [name.letters for name in names],
        [name.native for name in names],
        SHAPES,
        weights=[name.weight for name in names],
        seed=lambda letters, character: row(character[0]).get("".join(letters), 0.0),
        iterations=1,
    ).counts


def _counted_as(character: str, prior: Spellings) -> str:
    """Names are counted folded, which says nothing of a form that is read another way (乾 qian, folded to 干 gan)."""
    folded = fold_script(character)
    return folded if next(iter(prior.readings[folded])) == next(iter(prior.readings[character])) else character


def _counts() -> Table:
    return defaultdict(lambda: defaultdict(float))


def _share(counts: Mapping[str, float], limit: float) -> float:
    total = sum(counts.values())
    return limit * total / (total + PRIOR_COUNT)


def _adapted(prior: Mapping[str, float], counts: Mapping[str, float], limit: float) -> dict[str, float]:
    share = _share(counts, limit)
    return {key: p for key, p in mixture([(prior, 1 - share), (counts, share)]).items() if p >= NEGLIGIBLE}


def _customs(listed: Distributions, spelt: Table, limit: float) -> Table:
    customs = {}
    for character in listed.keys() | spelt.keys():
        # The test filter removes the commonest spellings of surnames (Chan, Kim) from the counts.
        if character in listed and character in surnames("mandarin"):
            spelt[character].clear()
        share, total = _share(spelt[character], limit), sum(spelt[character].values())
        row = defaultdict(float, {spelling: p * (1 - share) for spelling, p in listed.get(character, {}).items()})
        for spelling, count in spelt[character].items():
            row[spelling] += share * count / total
        customs[character] = {spelling: p for spelling, p in row.items() if p >= NEGLIGIBLE}
    return customs
