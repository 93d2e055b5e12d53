"""Fitting the weights of `mining.sound`, on true pairs against the false ones that are made from them."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices.romanised import SPELT_BY_RULE, respellings
from yinyi.mining.model import MinerModel
from yinyi.mining.sound import FOREIGN, SLOT_BITS, SOUND_SYSTEMS, new_workspace
from yinyi.mining.whole_pairs import terminated
from yinyi.phonology.spellings import name_characters, spellings, surnames
from yinyi.training.miner.sound_kernel import NO_PAIR, Examples, descend, describe_pairs

SHUFFLES = 16
RESPELT = 0.15
"""The share of invented syllables that depart from the usual spellings."""
EPOCHS = 3
SNAPSHOTS = 50
RATE = 0.12
CAUTION = 2.0
"""AdaGrad's starting sum of squares: it keeps a feature that is seen once from counting for much."""
LIAISON = re.compile("^([a-z]{1,3}[^aeiou ])(?=[aeiou])")
"""Where a word could be two that share a character, as Los Angeles is."""


class Pair(NamedTuple):
    latin: str
    native: str
    system: int


def invented_names(origin: str, count: int, draw: random.Random) -> Iterator[Pair]:
    """Romanised names drawn from the spelling tables, since few real ones are free to learn from."""
    table = spellings(origin)
    shares = {character: share for character, share in name_characters(origin).items() if table.get(character)}
    characters, totals = list(shares), list(accumulate(shares.values()))
    families = {name: share for name, share in surnames(origin).items() if name in shares} or shares
    for family in draw.choices(list(families), list(families.values()), k=count):
        given = draw.choices(characters, cum_weights=totals, k=draw.choice((0, 1, 1, 2, 2, 2, 2, 3)))
        spelt = [draw.choices(*zip(*table[character].items(), strict=True))[0] for character in (family, *given)]
        if origin not in SPELT_BY_RULE:
            spelt = [draw.choice(respellings(each) or [each]) if draw.random() < RESPELT else each for each in spelt]
        first_join, join = draw.choice(((" ", " "), (" ", ""), ("", "")))
        yield Pair(spelt[0] + first_join + join.join(spelt[1:]), family + "".join(given), SOUND_SYSTEMS.index(origin))


def with_false_pairs(pairs: Sequence[Pair], prose: str, draw: random.Random) -> list[Pair]:
    """The pairs, some run together as full names, and the kinds of false pair that a miner meets. `prose` is Han."""
    true = {pair[:2] for pair in pairs}
    kin = [[pair for pair in pairs if pair.system == system] for system in range(len(SOUND_SYSTEMS))]
    made = list(pairs)
    for latin, native, system in pairs:
        at, other = draw.randrange(len(prose) - 9), draw.choice(kin[system])
        false = [pair.native for pair in (*draw.choices(kin[system], k=SHUFFLES - 2), *draw.choices(pairs, k=2))]
        false += [prose[at : at + len(native)], prose[at + 1 : at + 1 + len(native)], prose[at + 4 : at + 6]]
        spot = draw.randrange(len(native))
        near_misses = (
            prose[at] + native,
            native + prose[at],
            native[1:],
            native[:spot] + other.native[-1] + native[spot + 1 :],
        )
        false += draw.sample(near_misses, 2)
        if len(native) > 2 and draw.random() < 0.1:
            false.append(native[:-1])
        made += [Pair(latin, wrong, NO_PAIR) for wrong in false if (latin, wrong) not in true]
        if system == FOREIGN and draw.random() < 0.03:
            made.append(Pair(LIAISON.sub(r"\1 ", latin), native, system))
        if draw.random() < 0.08:
            full = f"{latin} {other.latin}"
            made.append(Pair(full, native + other.native, system))
            stranger = draw.choice(kin[system]).native
            made += [
                Pair(full, wrong, NO_PAIR)
                for wrong in (native, other.native, native + stranger, stranger + other.native)
            ]
    return made


def describe_examples(model: MinerModel, pairs: Sequence[Pair]) -> Examples:
    room = 40 * len(pairs) + 10_000
    examples = Examples(
        np.empty(room, np.int32), np.empty(room, np.float32), np.zeros(room, np.int64), np.empty(room, bool)
    )
    latins, natives, systems = zip(*pairs, strict=True)
    count = describe_pairs(
        model.sound,
        model.characters,
        terminated(latins),
        terminated(natives),
        np.array(systems),
        new_workspace(),
        examples,
    )
    filled = examples.bounds[count]
    return Examples(
        examples.slots[:filled], examples.values[:filled], examples.bounds[: count + 1], examples.is_pair[:count]
    )


def fit_weights(folds: Iterable[Examples]) -> NDArray[np.float32]:
    slots, values, bounds, is_pair = zip(*folds, strict=True)
    sizes = np.concatenate([np.diff(each) for each in bounds])
    examples = Examples(
        np.concatenate(slots), np.concatenate(values), np.append(0, sizes.cumsum()), np.concatenate(is_pair)
    )
    weights, squares = np.zeros(1 << SLOT_BITS, np.float32), np.full(1 << SLOT_BITS, CAUTION, np.float32)
    for epoch in range(EPOCHS):
        # The weights of common features swing from step to step, so the result is their mean over the last epoch.
        mean = np.zeros_like(weights)
        for order in np.array_split(np.random.default_rng(epoch).permutation(len(sizes)), SNAPSHOTS):
            descend(examples, order, RATE, weights, squares)
            mean += weights / SNAPSHOTS
    return mean
