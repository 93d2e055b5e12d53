"""What the Chinese rescoring learns from beside listed names: invented romanised ones, and false pairs."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.romanised import SPELT_BY_RULE, respellings
from yinyi.confusion_matrices.sound_model import SOUND_SYSTEMS
from yinyi.phonology.spellings import name_characters, spellings, surnames
from yinyi.training.rescoring import NO_PAIR, Example

SHUFFLES = 16
RESPELT = 0.15
"""The share of invented syllables that depart from the usual spellings."""
LIAISON = re.compile("^([a-z]{1,3}[^aeiou ])(?=[aeiou])")
"""Where a word could be two that share a character, as Los Angeles is."""


def invented_names(origin: str, count: int, draw: random.Random) -> Iterator[Example]:
    """Romanised names drawn from the spelling tables, since few real ones are free to learn from."""
    table = spellings(origin)
    shares = {character: share for character, share in name_characters(origin).items() if table.get(character)}
    characters, totals = list(shares), list(accumulate(shares.values()))
    families = {name: share for name, share in surnames(origin).items() if name in shares} or shares
    for family in draw.choices(list(families), list(families.values()), k=count):
        given = draw.choices(characters, cum_weights=totals, k=draw.choice((0, 1, 1, 2, 2, 2, 2, 3)))
        spelt = [draw.choices(*zip(*table[character].items(), strict=True))[0] for character in (family, *given)]
        if origin not in SPELT_BY_RULE:
            others = [respellings(each, origin) or [each] for each in spelt]
            spelt = [
                draw.choice(own) if draw.random() < RESPELT else each for each, own in zip(spelt, others, strict=True)
            ]
        first_join, join = draw.choice(((" ", " "), (" ", ""), ("", "")))
        yield Example(
            spelt[0] + first_join + join.join(spelt[1:]), family + "".join(given), SOUND_SYSTEMS.index(origin)
        )


def with_false_pairs(pairs: Sequence[Example], prose: str, draw: random.Random) -> list[Example]:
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
        made += [Example(latin, wrong, NO_PAIR) for wrong in false if (latin, wrong) not in true]
        if system == FOREIGN and draw.random() < 0.03:
            made.append(Example(LIAISON.sub(r"\1 ", latin), native, system))
        if draw.random() < 0.08:
            full = f"{latin} {other.latin}"
            made.append(Example(full, native + other.native, system))
            stranger = draw.choice(kin[system]).native
            made += [
                Example(full, wrong, NO_PAIR)
                for wrong in (native, other.native, native + stranger, stranger + other.native)
            ]
    return made
